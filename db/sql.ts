/**
 * Statements whose names and row types come from the schema, so that a renamed column fails the type check. The SQLite
 * schema stands for both engines: their tables and columns have the same names.
 */
import { Column, type GetColumnData, getTableName, is, type SQL, sql, type Table } from 'drizzle-orm';

type Fields = Record<string, Column | SQL>;
type RowOf<F extends Fields> = {
  [Name in keyof F]: F[Name] extends Column ? GetColumnData<F[Name]> : F[Name] extends SQL<infer Value> ? Value : never;
};
type Changes<T extends Table> = { [Name in keyof T['$inferSelect']]?: T['$inferSelect'][Name] | SQL };

const commas = (parts: SQL[]) => sql.join(parts, sql`, `);
const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** Columns are written out as one text, since drizzle takes longer to join many pieces than a small query takes to run. */
function listOf(fields: Fields): SQL {
  const parts: (string | SQL)[] = [];
  for (const [name, field] of Object.entries(fields)) {
    const part = is(field, Column)
      ? `${quoted(getTableName(field.table))}.${quoted(field.name)} as ${quoted(name)}`
      : sql`${field} as ${sql.identifier(name)}`;
    if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts[parts.length - 1] += `, ${part}`;
    else parts.push(part);
  }
  return commas(parts.map((part) => (typeof part === 'string' ? sql.raw(part) : part)));
}

const namesOf = (names: string[]) => commas(names.map((name) => sql`${sql.identifier(name)}`));
const assignments = (changes: object) =>
  commas(Object.entries(changes).map(([name, value]) => sql`${sql.identifier(name)} = ${value}`));

/** Whole rows of a table. `rest` is what follows `from table`. */
export function rowsOf<T extends Table>(table: T, rest: SQL = sql``): SQL<T['$inferSelect']> {
  return sql`select ${table}.* from ${table} ${rest}`;
}

/** `rest` starts at `from`. */
export function select<F extends Fields>(fields: F, rest: SQL): SQL<RowOf<F>> {
  return sql`select ${listOf(fields)} ${rest}`;
}

/** `with tables query`. */
export function withTables<Row>(tables: SQL, query: SQL<Row>): SQL<Row> {
  return sql`with ${tables} ${query}`;
}

/** Some of a table's columns, as fields to select. */
export function pick<T extends Table, Name extends keyof T['$inferSelect'] & keyof T>(table: T, ...names: Name[]) {
  return Object.fromEntries(names.map((name) => [name, table[name]])) as Pick<T, Name>;
}

export function update<T extends Table>(table: T, changes: Changes<T>, where: SQL): SQL {
  return sql`update ${table} set ${assignments(changes)} where ${where}`;
}

/** Inserts `row`, or makes `changes` to the row that has its `key`. */
export function upsert<T extends Table>(
  table: T,
  row: T['$inferSelect'],
  key: (keyof T['$inferSelect'] & string)[],
  changes: Changes<T>,
): SQL {
  return sql`
    insert into ${table} (${namesOf(Object.keys(row))}) values ${Object.values(row)}
    on conflict (${namesOf(key)}) do update set ${assignments(changes)}`;
}

/** Inserts a row for each that `rest` finds. `rest` starts at `from`. */
export function insertFrom<T extends Table>(
  table: T,
  fields: Record<keyof T['$inferSelect'], Column | SQL>,
  rest: SQL,
): SQL {
  return sql`insert into ${table} (${namesOf(Object.keys(fields))}) ${select(fields, rest)}`;
}

export function returning<F extends Fields>(statement: SQL, fields: F): SQL<RowOf<F>> {
  return sql`${statement} returning ${listOf(fields)}`;
}

/** Epoch milliseconds, `start <= time < end`; null is open. */
export interface Bounds {
  start: number | null;
  end: number | null;
}

export const within = (time: Column, { start, end }: Bounds) =>
  sql`${time} >= ${start ?? Number.MIN_SAFE_INTEGER} and ${time} < ${end ?? Number.MAX_SAFE_INTEGER}`;
