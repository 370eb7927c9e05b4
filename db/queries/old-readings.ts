import { getTableColumns, sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import type { TaskRow } from '../rows';
import { insertFrom, rowsOf, select, upsert } from '../sql';
import { oldReadings, tasks } from '../sqlite/schema';

/** A task as the importers of store format 1 read it, with the tasks that its files have been read as since. */
export type OldReading = TaskRow & { reread_as: string[] };

export async function markOldReadings(tx: Writer): Promise<void> {
  await tx.run(
    insertFrom(
      oldReadings,
      { task_key: tasks.key, reread_as: sql`'[]'` },
      sql`from ${tasks} where ${tasks.origin} = 'import'`,
    ),
  );
}

/** Null for a task that is no old reading. */
export async function readRereadAs(db: Reader, taskKey: number): Promise<string[] | null> {
  const row = await db.get(rowsOf(oldReadings, sql`where ${oldReadings.task_key} = ${taskKey}`));
  return row ? JSON.parse(row.reread_as) : null;
}

export async function writeRereadAs(tx: Writer, taskKey: number, ids: readonly string[]): Promise<void> {
  const reread_as = JSON.stringify(ids);
  await tx.run(upsert(oldReadings, { task_key: taskKey, reread_as }, ['task_key'], { reread_as }));
}

/** The old readings that have one of these ids or source keys, or that began at one of these times. */
export async function readOldReadings(db: Reader, keys: string[], starts: number[]): Promise<OldReading[]> {
  if (keys.length === 0 || !(await db.get(sql`select 1 from ${oldReadings} limit 1`))) return [];
  const rows = await db.all(
    select(
      { ...getTableColumns(tasks), reread_as: oldReadings.reread_as },
      sql`from ${tasks} join ${oldReadings} on ${oldReadings.task_key} = ${tasks.key}
      where ${tasks.id} in ${db.list(keys)} or ${tasks.source_key} in ${db.list(keys)}
        or (${tasks.archived} in (0, 1) and ${tasks.started_at} in ${db.list(starts)})
      order by ${tasks.key}`,
    ),
  );
  return rows.map((row) => ({ ...row, reread_as: JSON.parse(row.reread_as) }));
}
