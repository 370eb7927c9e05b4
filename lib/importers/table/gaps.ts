import type { TableOptions } from '../format';
import { capitalised } from './advice';
import { type Column, type Columns, distinctRows } from './columns';
import { soundsLikeMetric } from './names';
import type { OpenTable } from './opened';
import { quote } from './table';

/** The likeliest come first. A row's index is a last resort, as it differs between systems. */
const LIKELY_NAMES = {
  system: [/model|system|engine|llm|provider|agent|variant/, /^(?:name|method|column_a|unnamed:_0)$/],
  dataset: [/bench|data|suite|corpus|eval|test_?set|^task$/],
  item: [/^(?!run|trial|model).*id$/, /question|sample|example|case|^input$|prompt/, /index|^idx$|^no\.?$/],
};
const LISTED_COLUMNS = 12;

function likelyColumn(role: keyof typeof LIKELY_NAMES, columns: Columns): Column | undefined {
  const isFree = ({ use }: Column) =>
    use === 'tag' || use === 'setting' || use === 'task' || role === 'item' || (use === 'ignored' && columns.isSummary);
  const free = columns.all.filter((column) => isFree(column) && !column.holdsObjects);
  const [column] = LIKELY_NAMES[role].flatMap((names) => free.filter(({ name }) => names.test(name.toLowerCase())));
  return column;
}

/** How to take `roles` from the columns that most likely hold them. */
export function likelyMend(columns: Columns, ...roles: (keyof typeof LIKELY_NAMES)[]): string {
  const mends = roles.map((role) => {
    const column = likelyColumn(role, columns);
    return column ? columns.advice.read([role, column.label]) : columns.advice.choose(role);
  });
  return mends.join(' and ');
}

/** The mapping that would date the tasks by a column that is read as a tag. */
export function unusedDate({ all, roles }: Columns): [string, string] | undefined {
  const column = all.find(({ use, name }) => use === 'tag' && /^(?:timestamp|created_at)$/.test(name));
  return column && !roles.has('date') ? ['date', column.label] : undefined;
}

/** What to do about two rows of one system and item, by the column that tells them apart if there is one. */
export function twiceMend({ columns, first }: OpenTable): string {
  const { all, long, isSummary, advice } = columns;
  if (long && !isSummary) return 'Give each metric a column of its own, so that a sample is one row.';
  const identity = all.filter(({ use }) =>
    /^(?:system|dataset|task|scoring|subset|item|repeat|setting|seed)$/.test(use),
  );
  const count = (...some: Column[]) => distinctRows(first.rows, some);
  const { length } = first.rows;
  const isParting = (column: Column) =>
    /^(?:tag|metric)$/.test(column.use) &&
    !soundsLikeMetric(column.name) &&
    2 * count(column) <= length &&
    count(...identity, column) === length;
  const parting = count(...identity) < length ? all.find(isParting) : undefined;
  if (!parting) return 'Tell the attempts apart with a repeat or task column.';
  const { name, label } = parting;
  return `They differ in ${quote(label)}. If that names a part of the dataset, ${advice.read(['subset', label])}; if a variant of the system, ${advice.read([`settings.${name}`, label])}.`;
}

function columnList({ all }: Columns): string {
  const labels = all.slice(0, LISTED_COLUMNS).map(({ label }) => quote(label));
  return `Its columns are ${labels.join(', ')}${all.length > LISTED_COLUMNS ? ' and more' : ''}.`;
}

/** What the table lacks before it can be imported, and how to supply it. */
export function gapIn(columns: Columns, options: TableOptions): string | null {
  const lacking = (['system', 'dataset'] as const).filter((role) => !columns.roles.has(role) && !options[role]);
  const misnamed = [...lacking, ...(columns.isSummary ? ['item'] : [])].find((role) => columns.unmatched.has(role));
  if (misnamed) {
    const source = columns.unmatched.get(misnamed)!;
    return `it has no column ${quote(source)}, which is mapped to ${misnamed}. ${columnList(columns)}`;
  }
  if (lacking.length === 0) return columns.doubt ?? null;
  const unknown = columns.all.filter(({ use, name }) => use === 'metric' && !soundsLikeMetric(name));
  const [role] = lacking;
  const wide =
    unknown.length > 1 ? ` If each ${role} has a column, ${columns.advice.layout(`column-per-${role!}`)}.` : '';
  return `it has no ${lacking.join(' or ')} column. ${capitalised(columns.advice.name(...lacking))}, or ${likelyMend(columns, ...lacking)}.${wide} ${columnList(columns)}`;
}
