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

/** What was counted of that column at sealing, by run key. */
export async function readTallies(db: Reader, runKeys: readonly number[], name: string) {
  const fields = { ...pick(runColumns, 'run_key', 'labels'), tally: sql<string>`${runColumns.tally}` };
  const query = select(fields, sql`${named(db, runKeys, name)} and ${runColumns.tally} is not null`);
  return new Map((runKeys.length > 0 ? await db.all(query) : []).map((row) => [row.run_key, row]));
}

export function readColumnsOfRun(db: Reader, runKey: number): Promise<RunColumnRow[]> {
  return db.all(rowsOf(runColumns, sql`where ${runColumns.run_key} = ${runKey}`));
}
