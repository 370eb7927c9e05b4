/** Erasing a run's contents a part at a time. */
import { type Column, type SQL, sql } from 'drizzle-orm';
import { getTableConfig, type SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Reader, Writer } from '../executor';
import { pick, select } from '../sql';
import { pushedSamples } from '../sqlite/schema';

export type RunTable = SQLiteTable & { run_key: Column };

/** Erases up to `most` of the rows that `where` finds, and returns how many. */
export function eraseSome(tx: Writer, table: SQLiteTable, where: SQL, most: number): Promise<number> {
  const { columns, primaryKeys } = getTableConfig(table);
  const key = sql.join(primaryKeys[0]?.columns ?? columns.filter((column) => column.primary), sql`, `);
  return tx.run(sql`delete from ${table} where (${key}) in (select ${key} from ${table} where ${where} limit ${most})`);
}

export const ofRuns = (db: Reader, table: RunTable, runKeys: readonly number[]) =>
  sql`${table.run_key} in ${db.list(runKeys)}`;

export const fromPosition = (table: RunTable & { position: Column }, runKey: number, position: number) =>
  sql`${table.run_key} = ${runKey} and ${table.position} >= ${position}`;

export async function hasRows(db: Reader, table: SQLiteTable, where: SQL): Promise<boolean> {
  return (await db.get(sql`select 1 from ${table} where ${where} limit 1`)) !== undefined;
}

/**
 * Of the `most` pushed samples whose keys follow `after`, forgets those from `position` on. Returns the last key that
 * it looked at. No index leads from a position to its key.
 */
export async function forgetPushed(tx: Writer, runKey: number, position: number, after: string, most: number) {
  const { run_key, sample } = pushedSamples;
  const following = sql`${run_key} = ${runKey} and ${sample} > ${after}`;
  const rows = await tx.all(
    select(
      pick(pushedSamples, 'sample'),
      sql`from ${pushedSamples} where ${following} order by ${sample} limit ${most}`,
    ),
  );
  const last = rows.at(-1)?.sample;
  if (last === undefined) return;
  await tx.run(
    sql`delete from ${pushedSamples} where ${following} and ${sample} <= ${last} and ${pushedSamples.position} >= ${position}`,
  );
  return last;
}
