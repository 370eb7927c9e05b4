/** Turns a table with a column for each system, or for each dataset, into one with a row for each. */
import { groupBy } from '@/lib/domain/group-by';
import { isAmount } from '@/lib/domain/metric-id';
import type { Json, JsonObject } from '@/lib/domain/records';
import type { TableOptions } from '../../format';
import { listing } from '../../recording/notes';
import { type Column, cellOf, isScore, namesCount } from '../columns';
import { columnName } from '../names';
import { isMissing, isMissingScore, readVerdict } from '../numbers';
import type { OpenTable } from '../opened';
import { quote, type Reshaping, rowProblem } from '../table';
import { isTotalRow } from '../totals';
import { isRole } from '../uses';
import { isBinary, numbersOf, textsOf } from './cells';
import { plainVerdict } from './verdicts';
import { benchmarkIn, looksLikeModel, namesQuality } from './vocabulary';

/** One column of a system or a dataset: `gpt-4_response` is the `response` of `gpt-4`. */
interface Field {
  column: Column;
  owner: string;
  name: string;
}

const TEXT = 'response|output|answer|prediction|pred|completion';
const FIELD = `${TEXT}|(?:is_)?correct|score|acc_norm|acc|accuracy|f1|em|pass@\\d+|label|verdict|grade|rating|reason|explanation|stderr|latency(?:_m?s)?|cost(?:_usd)?|tokens`;
const FIELD_LAST = new RegExp(`^(?<owner>.+?)[-_ .:/|]+\\(?(?<field>${FIELD})\\)?$`, 'i');
const FIELD_FIRST = new RegExp(`^(?<field>${FIELD})[-_ .:/|]+(?<owner>.+)$`, 'i');
const IS_TEXT = new RegExp(`^(?:${TEXT})$`, 'i');
const FEWEST_UNKNOWN_DATASETS = 5;
const FALLING =
  /↓|(?<![a-z])(?:ppl|perplexity|wiki(?:text)?|c4|ptb|loss|[wc]er|errors?|librispeech|toxi\w+|hallucinat\w+)(?![a-z])/i;
const NO_SYSTEM = /^(?:gold|true|correct|expected|reference|ground.truth|judge|human)$/i;
const NO_DATASET =
  /(?<![a-z])(?:avg|average|mean|overall|total|rank|params?|parameters|size|layers|heads|price|usd|cached?|cost|latency|speed|tokens|context|length|likes|downloads|votes|co2|year)(?![a-z])/i;

function fieldOf(open: OpenTable, column: Column): Field {
  const { owner, field } = (FIELD_LAST.exec(column.label) ?? FIELD_FIRST.exec(column.label))?.groups ?? {};
  if (owner && field) return { column, owner, name: IS_TEXT.test(field) ? 'output' : columnName(field) };
  const isVerdict = () => textsOf(open, column).some((text) => plainVerdict(text) !== undefined);
  return { column, owner: column.label, name: column.use !== 'tag' ? 'score' : isVerdict() ? 'verdict' : 'output' };
}

const hasItems = ({ columns }: OpenTable) =>
  (['item', 'question', 'output'] as const).some((role) => columns.roles.has(role));

const isScored = (fields: Field[]) =>
  fields.some(({ column, name }) => column.use === 'metric' || /^(?:label|verdict|grade|correct)$/.test(name));

function systemsOf(open: OpenTable, groups: Field[][], isAsked: boolean): Field[][] {
  const able = groups.filter(([first]) => !NO_SYSTEM.test(first!.owner));
  if (isAsked) return able;
  // Beside one output, columns that are named after models hold the grades of judges.
  if (open.columns.roles.has('output')) return [];
  const sure = able.filter(
    (fields) => looksLikeModel(fields[0]!.owner) || fields.some(({ name }) => name === 'output'),
  );
  const shapeOf = (fields: Field[]) => String(fields.map(({ name, column }) => [name, isBinary(open, column)]).sort());
  const shapes = new Set(sure.map(shapeOf));
  const isAlike = (fields: Field[]) =>
    shapes.has(shapeOf(fields)) && !namesQuality(columnName(fields[0]!.owner)) && !NO_DATASET.test(fields[0]!.owner);
  return sure.length > 1 ? able.filter((fields) => sure.includes(fields) || isAlike(fields)) : [];
}

function datasetsOf(open: OpenTable, groups: Field[][], isAsked: boolean): Field[][] {
  const able = groups.filter((fields) => {
    const { owner } = fields[0]!;
    const isMeasure = NO_DATASET.test(owner) || namesQuality(columnName(owner)) || namesCount(columnName(owner));
    return fields.some(({ column }) => column.use === 'metric') && (benchmarkIn(owner) || !isMeasure);
  });
  const arePercentages = (fields: Field[]) =>
    numbersOf(open, fields[0]!.column).every((value) => value >= 0 && value <= 100);
  // Benchmarks of unknown names show by their number and their common scale. A price list has `input` and `output`.
  const isLeaderboard =
    able.length >= FEWEST_UNKNOWN_DATASETS &&
    able.length >= 0.75 * groups.length &&
    !open.columns.roles.has('input') &&
    open.columns.roles.has('system') &&
    able.every(arePercentages);
  return isAsked || isLeaderboard || able.some(([first]) => benchmarkIn(first!.owner)) ? able : [];
}

function groupsOf(open: OpenTable, options: TableOptions): ['system' | 'dataset', Field[][]] {
  const { columns } = open;
  const { layout } = options;
  const free = columns.all.filter(
    ({ use, stated, holdsObjects }) => /^(?:metric|tag|empty)$/.test(use) && !stated && !holdsObjects,
  );
  const groups = [
    ...groupBy(
      free.map((column) => fieldOf(open, column)),
      ({ owner }) => owner,
    ).values(),
  ].filter(isScored);
  const lacks = (role: 'system' | 'dataset') => !columns.roles.has(role) && !options[role];
  if (layout === 'column-per-dataset')
    return ['dataset', columns.roles.has('dataset') ? [] : datasetsOf(open, groups, true)];
  if (layout === 'column-per-system')
    return ['system', columns.roles.has('system') ? [] : systemsOf(open, groups, true)];
  const systems = lacks('system') ? systemsOf(open, groups, false) : [];
  return systems.length > 0
    ? ['system', systems]
    : ['dataset', lacks('dataset') && !hasItems(open) ? datasetsOf(open, groups, false) : []];
}

/** The key of a column that every new row shares. A number there says nothing of one system or dataset, so it is a tag. */
function sharedKey({ use, name, label, isMapped }: Column): string {
  if (isMapped) return label;
  if (isRole(use)) return use;
  return use === 'metric' && !isAmount(name) && !namesCount(name) ? `tags.${name}` : label;
}

export function unfoldWide(open: OpenTable, options: TableOptions): Reshaping | null {
  const { table, columns } = open;
  if (options.layout ? !options.layout.startsWith('column') : columns.isStated) return null;
  const [role, groups] = groupsOf(open, options);
  if (groups.length === 0) return null;
  const fields = groups.flat();
  const bare = fields.filter(({ name, column }) => name === 'score' && !/score/i.test(column.label));
  const dataset = columns.roles.get('dataset');
  const isLeaderboard = role === 'dataset' || (dataset && !columns.long && !hasItems(open));
  // A plain `score` has no direction, so nothing leads on it until the project says which way is better.
  const mayFall = ({ owner }: Field) =>
    [owner, ...(dataset ? textsOf(open, dataset) : [])].some((name) => FALLING.test(name));
  const rising = isLeaderboard ? bare.filter((field) => !mayFall(field)) : [];
  for (const field of rising) field.name = 'benchmark_score';
  if (!isLeaderboard && bare.every(({ column }) => column.use === 'empty' || isBinary(open, column)))
    for (const field of bare) field.name = 'correct';
  const shared = columns.all
    .filter(
      (column) => !fields.some((field) => field.column === column) && (column.use !== 'ignored' || column.isMapped),
    )
    .map((column) => [sharedKey(column), column] as const);
  const numeric = fields.filter(({ column }) => column.use === 'metric').map(({ column }) => column);
  for (const { column } of fields) column.use = `${role}s`;
  const known = new Set(columns.all.map(({ key }) => key));
  const isReadable = (cell: Json | undefined, { name }: Column) =>
    isMissingScore(cell) ||
    columns.markers.has(cell) ||
    isScore(cell!, name) ||
    readVerdict(String(cell)) !== undefined;
  const owners = listing(groups.map(([first]) => quote(first!.owner)));
  const figures = shared
    .filter(([key, { use }]) => use === 'metric' && key.startsWith('tags.'))
    .map(([, { label }]) => quote(label));
  const asTags = figures.length > 0 ? ` Other numbers are tags: ${listing(figures)}.` : '';
  const direction =
    rising.length > 0 ? ' Its figures are benchmark_score, for which higher is taken to be better.' : '';
  const totals = open.first.rows.some((row) => isTotalRow(row, columns)) ? ' Rows of totals are passed over.' : '';
  return {
    isWide: true,
    note: {
      fact: `it has a column for each ${role}: ${owners}.${direction}${asTags}${totals}`,
      mend: options.layout
        ? undefined
        : `If they are metrics, ${columns.advice.layout(role === 'system' ? 'samples' : 'summary')}.`,
    },
    check(row, number) {
      if (isTotalRow(row, columns)) return;
      const late = table.header ? undefined : Object.keys(row).find((key) => !known.has(key));
      if (late) throw rowProblem(table.name, number, 'the first rows lack this column. Give it to every row.', late);
      const wrong = numeric.find((column) => !isReadable(cellOf(row, column), column));
      if (wrong)
        throw rowProblem(
          table.name,
          number,
          `${quote(cellOf(row, wrong))} is not a number. Correct it or leave it blank.`,
          wrong.label,
        );
    },
    rowsOf(row) {
      if (isTotalRow(row, columns)) return [];
      const common = shared.map(([key, column]) => [key, cellOf(row, column) ?? null]);
      return groups.flatMap((own): JsonObject[] => {
        const cells = own.map(({ name, column }) => [name, cellOf(row, column) ?? null] as const);
        if (cells.every(([, cell]) => isMissing(cell))) return [];
        return [Object.fromEntries([[role, own[0]!.owner], ...common, ...cells])];
      });
    },
  };
}
