import { name as nameSchema } from '@/lib/domain/names';
import type { Json, JsonObject, Sample, Turn } from '@/lib/domain/records';
import { isObject, parseJson } from '../parsing/json';
import { questionKey } from '../recording/settings';
import { capitalised } from './advice';
import { type Column, type Columns, kindOf } from './columns';
import { addConversation, addText, turnsIn } from './conversation';
import { isMissing, readBoolean, readNumber } from './numbers';
import { type LearntScores, ScoreReader } from './scores';
import { detached, quote, type Row, rowProblem, type Table } from './table';

/** One row, read. What is not part of the sample says which task and run it belongs to; '' is absent. */
export interface Entry {
  system: string;
  dataset: string;
  task: string;
  scoring: string;
  date: string;
  n: number | null;
  /** What its columns of settings hold, and its columns of seeds. */
  settings?: JsonObject;
  seed?: string;
  sample: Sample;
}

const NO_ERROR = /^(?:none|false|no|0(?:[.,]0+)?)$/i;
const FRACTION = /^-?\d*[.,]0*[1-9]\d*$/;

/** Assigning to `__proto__` would drop the value. */
function put<Value>(record: Record<string, Value>, key: string, value: Value): void {
  if (key === '__proto__')
    Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
  else record[key] = value;
}

const textOf = (value: Json) => (typeof value === 'string' ? value.trim() : JSON.stringify(value));

/** A seed of 4 is one tag, whether it was saved as 4 or as 4.0, and so is TRUE or true. */
function settingOf(value: Json): Json {
  if (typeof value !== 'string') return value;
  const number = readNumber(value, '');
  if (number && number.grouped === undefined && Math.abs(number.value) <= Number.MAX_SAFE_INTEGER) return number.value;
  const flag = readBoolean(value);
  return flag === undefined ? detached(value.trim()) : Boolean(flag);
}

function allNumbers(scores: JsonObject): scores is Record<string, number> {
  for (const key in scores) if (typeof scores[key] !== 'number') return false;
  return true;
}

/** The one path from a row of any format to a sample. */
export class RowReader {
  readonly scores: ScoreReader;
  /** The columns of the last JSON record, in its order, which the next one nearly always shares. */
  private readonly lastOrder: Column[] = [];
  private readonly nestedColumns = new Map<string, Column>();
  private readonly names = new Map<string, string>();
  /** V8 makes a slow dictionary of an object that is given many keys one by one, unless a live one has that shape. */
  private firstScores?: object;
  /** The current row's own `scores` object, which the sample may share but must not change. */
  private rowScores?: JsonObject;
  /** The current row's cells that fill what its other cells leave open. */
  private question?: Json;
  private conversation?: Turn[];

  constructor(
    private readonly table: Table,
    private readonly columns: Columns,
    learnt?: LearntScores,
  ) {
    this.scores = new ScoreReader(table, columns, learnt);
  }

  read(row: Row, number: number): Entry {
    const sample: Sample = { item: '', scores: {} };
    const entry: Entry = { system: '', dataset: '', task: '', scoring: '', date: '', n: null, sample };
    this.rowScores = this.question = this.conversation = undefined;
    if (Array.isArray(row)) {
      const { all } = this.columns;
      for (let at = 0; at < all.length; at++) this.take(entry, all[at]!, row[at], number);
    } else {
      let at = 0;
      for (const key in row) {
        if (this.lastOrder[at]?.key !== key) this.lastOrder[at] = this.columns.at(key);
        this.take(entry, this.lastOrder[at++]!, row[key], number);
      }
    }
    this.firstScores ??= Object.fromEntries(Object.entries(sample.scores));
    this.columns.markers.observe(sample.scores);
    if (this.columns.seconds) this.addLatency(sample, this.columns.seconds);
    if (this.conversation) addConversation(sample, this.conversation);
    if (this.question !== undefined) this.addQuestion(sample, this.question);
    return entry;
  }

  private take(entry: Entry, column: Column, value: Json | undefined, row: number): void {
    if (value === null || value === undefined || value === '') return;
    const { sample } = entry;
    if (column.use === 'empty' && !this.columns.markers.drops(column.label, value))
      column.use = kindOf(column.name, [value]);
    switch (column.use) {
      case 'metric':
        this.addScore(sample, column, value, row);
        break;
      case 'verdict':
        this.addVerdict(sample, column, value, row);
        break;
      case 'scores':
        this.addScores(sample, column, this.objectOf(column, value, row), row);
        break;
      case 'input':
      case 'expected':
      case 'output':
        addText(sample, column.use, value);
        if (column.use === 'input' && /^question$/i.test(column.label)) sample.question = questionKey(textOf(value));
        break;
      case 'question':
        if (!isMissing(value)) this.question = value;
        break;
      case 'turns':
        this.conversation = turnsIn(value) ?? undefined;
        if (!this.conversation) addTag(sample, column.name, value);
        break;
      case 'explanation':
        explain(sample, column.explains!, value);
        break;
      case 'explanations':
        for (const [metric, text] of Object.entries(this.objectOf(column, value, row))) explain(sample, metric, text);
        break;
      case 'setting':
      case 'seed': {
        const setting = settingOf(value);
        if (!addTag(sample, column.name, setting)) break;
        if (column.use === 'setting') {
          entry.settings ??= {};
          put(entry.settings, column.name, setting);
        } else entry.seed = detached(`${entry.seed ?? ''} ${textOf(setting)}`);
        break;
      }
      case 'item':
        sample.item = detached(this.idOf(column, value, row));
        break;
      case 'system':
      case 'dataset':
      case 'task':
      case 'scoring':
        entry[column.use] = this.nameOf(column, value, row);
        break;
      case 'subset': {
        const subset = this.nameOf(column, value, row);
        if (subset) sample.subset = subset;
        break;
      }
      case 'date':
        if (!isMissing(value)) entry.date = textOf(value);
        break;
      case 'repeat':
        if (!isMissing(value)) sample.repeat = this.countOf(column, Number(textOf(value)), value, row);
        break;
      case 'n': {
        const count = this.scores.read(column, value, row);
        entry.n = count === null ? null : this.countOf(column, count, value, row);
        break;
      }
      case 'error':
        if (isMissing(value) || NO_ERROR.test(textOf(value))) break;
        sample.error = textOf(value);
        if (FRACTION.test(sample.error)) {
          const cause = `${quote(value)} looks like a score, but this column marks samples that did not run. ${capitalised(this.columns.advice.read(['scores.error', column.label]))}.`;
          throw rowProblem(this.table.name, row, cause, column.label);
        }
        break;
      case 'tag':
        if (addTag(sample, column.name, column.isNumeric ? settingOf(value) : value) && !column.stated)
          this.scores.noteTag(column, value, row);
        break;
      case 'tags':
        if (!isObject(value) && !String(value).startsWith('{')) addTag(sample, column.name, value);
        else for (const [name, tag] of Object.entries(this.objectOf(column, value, row))) addTag(sample, name, tag);
        break;
    }
  }

  /** The question is shown as the input, unless the row has one. */
  private addQuestion(sample: Sample, question: Json): void {
    if (this.columns.isSummary || sample.input !== undefined) addTag(sample, 'question', question);
    else addText(sample, 'input', question);
    sample.question = questionKey(textOf(question));
  }

  private addVerdict(sample: Sample, column: Column, value: Json, row: number): void {
    if (this.columns.markers.drops(column.label, value) || !addTag(sample, column.name, value)) return;
    const { metric, scoreOf } = column.verdict!;
    const score = scoreOf(textOf(value));
    if (score === undefined) {
      const cause = `${quote(value)} does not say whether it is a pass. ${capitalised(this.columns.advice.pass())}.`;
      throw rowProblem(this.table.name, row, cause, column.label);
    }
    sample.scores = { ...sample.scores, [metric!]: score };
  }

  /** A table that names its system and dataset keeps the column's own metric too, as goals may refer to it. */
  private addLatency(sample: Sample, { name }: Column): void {
    const { [name]: seconds, ...others } = sample.scores;
    if (typeof seconds !== 'number') return;
    sample.scores = {
      ...(this.columns.isStated ? sample.scores : others),
      latency_ms: Number((seconds * 1000).toPrecision(15)),
    };
  }

  private addScore(sample: Sample, column: Column, value: Json | undefined, row: number): void {
    const score = this.scores.read(column, value, row);
    if (score === null) return;
    if (this.rowScores && Object.hasOwn(sample.scores, column.name)) {
      throw rowProblem(this.table.name, row, `the score ${quote(column.name)} is given twice.`, column.label);
    }
    if (sample.scores === this.rowScores) sample.scores = { ...sample.scores };
    put(sample.scores, column.name, score);
  }

  private addScores(sample: Sample, parent: Column, scores: JsonObject, row: number): void {
    this.rowScores = scores;
    if (allNumbers(scores) && this.columns.markers.isEmpty && isEmpty(sample.scores)) {
      sample.scores = scores;
      return;
    }
    for (const name in scores) {
      let column = this.nestedColumns.get(name);
      if (!column) {
        column = { key: name, label: `${parent.label}.${name}`, name, use: 'metric', stated: true };
        this.nestedColumns.set(name, column);
      }
      this.addScore(sample, column, scores[name], row);
    }
  }

  private objectOf(column: Column, value: Json, row: number): JsonObject {
    if (isObject(value)) return value;
    if (isMissing(value)) return {};
    const place = `${this.table.name}, row ${row}, column ${quote(column.label)}`;
    const parsed = typeof value === 'string' ? parseJson(value, place) : value;
    if (isObject(parsed)) return parsed;
    throw rowProblem(this.table.name, row, `expected an object, but found ${quote(value)}.`, column.label);
  }

  private idOf(column: Column, value: Json, row: number): string {
    if (typeof value === 'string') return value.trim();
    if (typeof value === 'object') {
      throw rowProblem(this.table.name, row, `expected text, but found ${quote(value)}.`, column.label);
    }
    // A sheet has rounded such a number already. JSON gives one as text if it would lose a digit.
    if (typeof value === 'number' && Math.abs(value) > (this.table.header ? Number.MAX_SAFE_INTEGER : 1e20)) {
      throw rowProblem(
        this.table.name,
        row,
        'this id has more digits than a number keeps. Write it as text.',
        column.label,
      );
    }
    return String(value);
  }

  /** The same few names fill every row, so each is cleaned once and then shared. */
  private nameOf(column: Column, value: Json, row: number): string {
    const written = typeof value === 'string' ? value : this.idOf(column, value, row);
    let name = this.names.get(written);
    if (name === undefined) {
      name = isMissing(written) ? '' : detached(written.normalize().replaceAll('\u00a0', ' ').trim());
      const fault = name && nameSchema.safeParse(name).error?.issues[0];
      if (fault) throw rowProblem(this.table.name, row, `${quote(name)} ${fault.message}.`, column.label);
      this.names.set(detached(written), name);
    }
    return name;
  }

  private countOf(column: Column, count: number, value: Json, row: number): number {
    if (Number.isSafeInteger(count) && count >= 0) return count;
    throw rowProblem(this.table.name, row, `${quote(value)} is not a whole number from 0 up.`, column.label);
  }
}

function isEmpty(record: object): boolean {
  for (const _ in record) return false;
  return true;
}

function explain(sample: Sample, metric: string, text: Json): void {
  if (isMissing(text)) return;
  sample.explanations ??= {};
  put(sample.explanations, metric, textOf(text));
}

function addTag(sample: Sample, name: string, value: Json): boolean {
  if (isMissing(value)) return false;
  sample.tags ??= {};
  put(sample.tags, name, textOf(value));
  return true;
}
