import { sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import { gathered } from '../gathered';
import type { RunColumnRow } from '../rows';
import { pick, rowsOf, select } from '../sql';
import { runColumns } from '../sqlite/schema';

const named = (db: Reader, runKeys: readonly number[], name: string) =>
  sql`from ${runColumns} where ${runColumns.run_key} in ${db.list(runKeys)} and ${runColumns.name} = ${name}`;

/** One column of each of these runs that has it, by run key. */
export const readColumns = gathered((db, runKeys, name: string) =>
  db.all(select(pick(runColumns, 'run_key', 'labels', 'packed'), named(db, runKeys, name))),
);

const TALLY = { ...pick(runColumns, 'run_key', 'name', 'labels'), tally: sql<string>`${runColumns.tally}` };
const isTallied = sql`and ${runColumns.tally} is not null`;

/** What was counted of that column at sealing, by run key. */
export const readTallies = gathered((db, runKeys, name: string) =>
  db.all(select(TALLY, sql`${named(db, runKeys, name)} ${isTallied}`)),
);

/** By the column's name. */
export async function readTalliesOfRun(db: Reader, runKey: number) {
  const rows = await db.all(
    select(TALLY, sql`from ${runColumns} where ${runColumns.run_key} = ${runKey} ${isTallied}`),
  );
  return new Map(rows.map((row) => [row.name, row]));
}

export function readColumnsOfRun(db: Reader, runKey: number): Promise<RunColumnRow[]> {
  return db.all(rowsOf(runColumns, sql`where ${runColumns.run_key} = ${runKey}`));
}
