import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import type { Json, JsonObject } from '@/lib/domain/records';
import type { ImportOptions } from '../format';
import { isObject } from '../parsing/json';
import { type Advice, adviceFor } from './advice';
import { explainedBy } from './companions';
import { turnsIn } from './conversation';
import { Markers } from './markers';
import {
  columnLetters,
  columnName,
  namesNoMeasure,
  namesRepeat,
  namesSetting,
  ROLE_OF_HEADER,
  roleOf,
  soundsLikeMetric,
} from './names';
import { isMissing, isMissingScore, readBoolean, readNumber, readVerdict } from './numbers';
import { detached, type Note, quote, type Row, type Table } from './table';
import type { Itemising, Verdict } from './uses';
import { type ColumnUse, isRole, PREFIXES, type Role } from './uses';

export interface Column {
  /** Where a row holds it. */
  key: string | number;
  /** As the file has it. */
  label: string;
  /** As a metric or a tag. */
  name: string;
  use: ColumnUse;
  /** Its use was stated, not worked out from its values. */
  stated: boolean;
  /** The user chose its use. */
  isMapped?: boolean;
  /** Its values are numbers by nature, such as a seed's. */
  isNumeric?: boolean;
  /** The metric that an explanation is about. */
  explains?: string;
  holdsObjects?: boolean;
  /** Set where it holds words that may be verdicts. */
  verdict?: Verdict;
}

const MAX_COLUMNS = 4 * LIMITS.metricsPerTask;
const CONVERSATION_NAME = /^(?:messages|turns|conversation|transcript|trajectory)$/;
/** An arm has more rows than this, unless its items come again in another. */
const FEWEST_ROWS_OF_AN_ARM = 3;
const TEXT_ROLES = ['question', 'input', 'expected', 'output'];
const HEADER_ORDER = [...ROLE_OF_HEADER.keys()];

export const cellOf = (row: Row, column: Column): Json | undefined =>
  Object.hasOwn(row, column.key) ? (row as JsonObject)[column.key] : undefined;

export const namesCount = (name: string) => /^(?:n|(?:n|num)_(?:items|samples|total|questions|examples))$/.test(name);

/** How many of the rows differ in these columns. */
export const distinctRows = (rows: Row[], columns: (Column | undefined)[]) =>
  new Set(rows.map((row) => JSON.stringify(columns.map((column) => column && cellOf(row, column))))).size;

export function isScore(value: Json, column: string): boolean {
  if (typeof value !== 'string') return typeof value !== 'object';
  return readNumber(value, column) !== null || readBoolean(value) !== undefined;
}

/** A column of which at least half is numbers is a metric, so that a slip in it is an error and makes no tag of it. */
export function kindOf(name: string, cells: (Json | undefined)[]): 'metric' | 'tag' | 'empty' {
  const values = cells.filter((cell): cell is Json => !isMissingScore(cell));
  if (values.length === 0) return 'empty';
  const scores = values.filter((value) => isScore(value, name)).length;
  const verdicts = values.filter((value) => typeof value === 'string' && readVerdict(value) !== undefined).length;
  if (2 * scores >= values.length || scores + verdicts === values.length) return 'metric';
  if (!soundsLikeMetric(name) || /reason|explanation|rationale|comment|answer|label|type|name/.test(name)) return 'tag';
  const hasFigures = values.some((value) => typeof value === 'string' && /^\s*[$€£¥]?\d/.test(value));
  return hasFigures || scores > 0 || 2 * verdicts >= values.length ? 'metric' : 'tag';
}

function statedUse(target: string): Pick<Column, 'use' | 'name' | 'explains'> {
  const [, prefix, name = target] = /^(scores|tags|settings|explanations|ignore)\.(.+)$/s.exec(target) ?? [];
  if (prefix === 'explanations') return { use: 'explanation', name: target, explains: name };
  const [use] = Object.entries(PREFIXES).find(([, known]) => known === prefix) ?? [];
  if (use) return { use: use as ColumnUse, name };
  if (target === 'scores' || target === 'tags') return { use: target, name };
  return { use: roleOf(target) ?? 'metric', name };
}

/** Decides how each column is read: from `--map`, else from its name, else from its values in the first rows. */
export class Columns {
  readonly all: Column[] = [];
  readonly roles = new Map<Role, Column>();
  /** The entries of `--map` whose column the table has not shown. */
  readonly unmatched: Map<string, string>;
  /** Columns of numbers that are tags because of their names. */
  readonly numericTags: Column[] = [];
  readonly markers: Markers;
  readonly advice: Advice;
  /** Its headers or the user name its system and its dataset. */
  isStated: boolean;
  /** What was guessed, and the columns that got a role by a guess. */
  readonly guesses: Note[] = [];
  readonly guessed: { label: string; name: string; role: Role }[] = [];
  /** Why it cannot be read until the user chooses. */
  doubt?: string;
  /** How samples get their ids, where no column has them. */
  itemising?: Itemising;
  /** The column that gives the latency. */
  seconds?: Column;
  /** The one model that its first rows name, under a header that is not Steelyard's. */
  onlyModel?: string;
  private readonly byKey = new Map<string | number, Column>();
  private readonly byName = new Map<string, Column>();

  constructor(
    private readonly table: Table,
    first: Row[],
    options: ImportOptions,
  ) {
    this.markers = new Markers(options.missing);
    this.advice = adviceFor(options);
    this.unmatched = new Map(Object.entries(options.map ?? {}));
    const keys = table.header?.keys() ?? new Set(first.flatMap((row) => Object.keys(row)));
    for (const key of keys) this.create(key);
    const rank = ({ name }: Column) => HEADER_ORDER.indexOf(name.toLowerCase());
    for (const column of this.all.toSorted((a, b) => rank(a) - rank(b))) {
      this.decide(
        column,
        first.map((row) => cellOf(row, column)),
      );
    }
    const item = this.roles.get('item');
    if (item && first.length > 0 && first.every((row) => (cellOf(row, item) ?? '') === '')) {
      this.roles.delete('item');
      item.use = 'ignored';
    }
    this.isStated = (['system', 'dataset'] as const).every((role) => this.roles.has(role) || options[role]);
  }

  guess(column: Column, role: Role): void {
    if (isRole(column.use)) this.roles.delete(column.use);
    this.roles.set(role, column);
    column.use = role;
    this.guessed.push({ label: column.label, name: column.name, role });
  }

  /** Gives the uses that depend on whether rows are samples, once that is known. */
  settle(first: Row[]): void {
    // A summary has no samples to hold texts, so there they are tags after all.
    for (const guess of this.guessed.filter(({ role }) => this.isSummary && TEXT_ROLES.includes(role))) {
      Object.assign(this.roles.get(guess.role) ?? {}, { use: 'tag' });
      this.roles.delete(guess.role);
      this.guessed.splice(this.guessed.indexOf(guess), 1);
    }
    const figures = this.all.filter(({ use, stated }) => this.isSummary && use === 'metric' && !stated);
    const count = figures.find(({ name }) => namesCount(name));
    if (count) count.use = 'n';
    // A leaderboard's other counts, such as `n_wins`, are the parts of a rate and no results of their own.
    for (const column of count && !this.isStated ? figures : [])
      if (column !== count && /^n_/.test(column.name)) Object.assign(column, { use: 'tag', stated: true });
    if (!this.isSummary) this.findExplanations(first);
    for (const column of this.all) {
      if (column.isMapped || (column.use !== 'setting' && column.use !== 'seed')) continue;
      if ((column.use === 'seed' && this.roles.has('repeat')) || this.variesByItem(column, first)) column.use = 'tag';
    }
  }

  /** Without items, each row holds a system's values on a whole dataset. */
  get isSummary(): boolean {
    return !this.roles.has('item') && !this.itemising;
  }

  /** In a long table, one column names the metric whose figure another holds. */
  get long(): { metric: Column; value: Column } | null {
    const metric = this.all.find(
      ({ use, name, stated }) => use === 'tag' && !stated && /^metric(?:_name)?$/.test(name),
    );
    const value = this.all.find(({ use, name }) => use === 'metric' && /^(?:value|score|result|mean)$/.test(name));
    return metric && value ? { metric, value } : null;
  }

  /** The column at `key`. A JSON record may bring a new one at any time. */
  at(key: string): Column {
    return this.byKey.get(key) ?? this.decide(this.create(key), []);
  }

  private findExplanations(first: Row[]): void {
    const nested = this.all
      .filter(({ use }) => use === 'scores')
      .flatMap((column) => first.map((row) => cellOf(row, column)));
    const metrics = new Set([
      ...this.all.flatMap(({ use, name, verdict }) => (use === 'metric' ? name : (verdict?.metric ?? []))),
      ...nested.flatMap((scores) => (isObject(scores) ? Object.keys(scores) : [])),
    ]);
    for (const column of this.all.filter(({ use, stated }) => (use === 'tag' || use === 'empty') && !stated)) {
      const explains = explainedBy(column.name, [...metrics]);
      if (explains === undefined) continue;
      Object.assign(column, { use: 'explanation', explains });
      metrics.delete(explains);
    }
  }

  /** A `step` that counts the rows, or a seed drawn for each item, says nothing of a run. */
  private variesByItem(column: Column, first: Row[]): boolean {
    if (this.isSummary) return false;
    const keys = (...columns: (Column | undefined)[]) => distinctRows(first, columns);
    const run = (['system', 'dataset', 'task', 'scoring'] as const).map((role) => this.roles.get(role));
    const sample = [...run, ...(['subset', 'item', 'repeat'] as const).map((role) => this.roles.get(role))];
    if (this.itemising) sample.push(this.roles.get('question') ?? this.roles.get('input'));
    const arms = keys(...run, column);
    const isFine = first.length < FEWEST_ROWS_OF_AN_ARM * arms && arms > 2 * keys(...run);
    // Seeds that tell an item's attempts apart are repeats, however many there are.
    return isFine && keys(...sample) === keys(...sample, column);
  }

  private create(key: string | number): Column {
    if (this.all.length === MAX_COLUMNS) {
      throw new Problem('too_large', `${this.table.name} has more columns than the limit of ${MAX_COLUMNS}`);
    }
    const header = typeof key === 'number' ? detached(this.table.header![key]!) : key;
    const label = header || (typeof key === 'number' ? `column ${columnLetters(key)}` : '');
    if (label.length > LIMITS.nameLength) {
      const cause = `is longer than the limit of ${LIMITS.nameLength} characters`;
      throw new Problem('too_large', `${this.table.name}: the column name ${quote(label)} ${cause}`);
    }
    // An unnamed column is most often a data frame's row index.
    const unnamed = /^(?:unnamed: \d+|__index_level_\d__)?$/i.test(header.trim());
    const column: Column = { key, label, name: columnName(label), use: unnamed ? 'ignored' : 'empty', stated: false };
    this.applyMap(column);
    this.all.push(column);
    this.byKey.set(key, column);
    return column;
  }

  private applyMap(column: Column): void {
    for (const [target, source] of this.unmatched) {
      if (source !== column.label && (columnName(source) !== column.name || this.table.header?.includes(source)))
        continue;
      Object.assign(column, statedUse(target), { stated: true, isMapped: true });
      if (isRole(column.use)) this.roles.set(column.use, column);
      this.unmatched.delete(target);
      return;
    }
  }

  private decide(column: Column, cells: (Json | undefined)[]): Column {
    if (column.use === 'ignored' || isRole(column.use)) return column;
    column.holdsObjects = cells.some((cell) => typeof cell === 'object' && cell !== null);
    const role = column.stated ? undefined : roleOf(column.name);
    if (role && !this.roles.has(role)) {
      this.roles.set(role, column);
      column.use = role;
    } else if (role) {
      Object.assign(column, { use: 'tag', stated: true });
    } else if (!column.stated) {
      this.decideByContent(column, cells);
    }
    const twin = this.byName.get(column.name);
    if (twin) {
      const cause = `the columns ${quote(twin.label)} and ${quote(column.label)} have the same name. Rename one of them.`;
      throw new Problem('invalid', `${this.table.name}: ${cause}`);
    }
    this.byName.set(column.name, column);
    return column;
  }

  private decideByContent(column: Column, cells: (Json | undefined)[]): void {
    const { name } = column;
    const holdsObject = (cell: Json | undefined) => isObject(cell) || (typeof cell === 'string' && cell[0] === '{');
    const kind = kindOf(
      name,
      cells.filter((cell) => !this.markers.has(cell)),
    );
    if (
      (name === 'scores' || name === 'tags' || name === 'explanations') &&
      (cells.some(holdsObject) || cells.every(isMissing))
    )
      column.use = name;
    else if (CONVERSATION_NAME.test(name) && cells.some(turnsIn)) column.use = 'turns';
    else if (/^(?:scores|tags|settings|explanations)\../.test(name))
      Object.assign(column, statedUse(name), { stated: true });
    else if (!namesNoMeasure(name)) column.use = kind;
    else {
      if (kind === 'metric') this.numericTags.push(column);
      const use = namesRepeat(name) ? 'seed' : namesSetting(name) ? 'setting' : 'tag';
      Object.assign(column, { use, stated: true, isNumeric: use !== 'tag' || /^(?:limit|batch_size)$/.test(name) });
    }
  }
}
