import { sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import type { RunColumnRow } from '../rows';
import { rowsOf } from '../sql';
import { runColumns } from '../sqlite/schema';

/** One column of each of these runs that has it. */
export function readColumns(db: Reader, runKeys: readonly number[], name: string): Promise<RunColumnRow[]> {
  return db.all(
    rowsOf(runColumns, sql`where ${runColumns.run_key} in ${db.list(runKeys)} and ${runColumns.name} = ${name}`),
  );
}

export function readColumnsOfRun(db: Reader, runKey: number): Promise<RunColumnRow[]> {
  return db.all(rowsOf(runColumns, sql`where ${runColumns.run_key} = ${runKey}`));
}
