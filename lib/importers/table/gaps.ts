import type { TableOptions } from '../format';
import { capitalised } from './advice';
import type { Column, Columns } from './columns';
import { soundsLikeMetric } from './names';
import { quote } from './table';
import type { Role } from './uses';

/** The likeliest come first. A row's index is a last resort, as it differs between systems. */
const LIKELY_NAMES = {
  system: [/model|system|engine|llm|provider|agent|variant/, /^(?:name|method|column_a|unnamed:_0)$/],
  dataset: [/bench|data|suite|corpus|eval|test_?set|^task$/],
  item: [/^(?!run|trial|model).*id$/, /question|sample|example|case|^input$|prompt/, /index|^idx$|^no\.?$/],
};
const USUAL_NAMES = {
  input: /^(?:prompt|query)$/,
  expected: /^(?:gold|target|reference|ground_truth|(?:expected|correct|gold)_(?:answer|output))$/,
  output: /^(?:prediction|pred|response|completion|model_(?:answer|output|response))$/,
  date: /^(?:timestamp|created_at)$/,
};
const WIDE_MEND = ' If each system has a column, give each its own rows instead (melt in pandas, pivot_longer in R).';
const LISTED_COLUMNS = 12;

function likelyColumn(role: keyof typeof LIKELY_NAMES, columns: Columns): Column | undefined {
  const isFree = ({ use }: Column) =>
    use === 'tag' || use === 'setting' || use === 'task' || role === 'item' || (use === 'ignored' && columns.isSummary);
  const free = columns.all.filter(isFree);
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

/** The mappings that would make a sample's texts and date of columns that are read as tags. */
export function unusedRoles({ all, roles, isSummary }: Columns): [string, string][] {
  return Object.entries(USUAL_NAMES).flatMap(([role, names]): [string, string][] => {
    const column = all.find(({ use, name }) => use === 'tag' && names.test(name));
    return column && !roles.has(role as Role) && (!isSummary || role === 'date') ? [[role, column.label]] : [];
  });
}

/** What to do about two rows of one system and item, where the columns show why there are two. */
export function twiceMend({ long, isSummary }: Columns): string | undefined {
  return long && !isSummary ? 'Give each metric a column of its own, so that a sample is one row.' : undefined;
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
  if (lacking.length === 0) return null;
  const unknown = columns.all.filter(({ use, name }) => use === 'metric' && !soundsLikeMetric(name));
  const isWide = lacking.includes('system') && unknown.length > 1;
  return `it has no ${lacking.join(' or ')} column. ${capitalised(columns.advice.name(...lacking))}, or ${likelyMend(columns, ...lacking)}.${isWide ? WIDE_MEND : ''} ${columnList(columns)}`;
}
