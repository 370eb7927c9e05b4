import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import type { TaskRow } from '../rows';

/** A task as the importers of store format 1 read it, with the tasks that its files have been read as since. */
export type OldReading = TaskRow & { reread_as: string[] };

export async function markOldReadings(tx: Writer): Promise<void> {
  await tx.run(sql`insert into old_readings (task_key, reread_as) select key, '[]' from tasks where origin = 'import'`);
}

/** Null for a task that is no old reading. */
export async function readRereadAs(db: Reader, taskKey: number): Promise<string[] | null> {
  const row = await db.get<{ reread_as: string }>(sql`select reread_as from old_readings where task_key = ${taskKey}`);
  return row ? JSON.parse(row.reread_as) : null;
}

export async function writeRereadAs(tx: Writer, taskKey: number, ids: readonly string[]): Promise<void> {
  await tx.run(sql`
    insert into old_readings (task_key, reread_as) values (${taskKey}, ${JSON.stringify(ids)})
    on conflict (task_key) do update set reread_as = excluded.reread_as`);
}

/** The old readings that have one of these ids or source keys, or that began at one of these times. */
export async function readOldReadings(db: Reader, keys: string[], starts: number[]): Promise<OldReading[]> {
  if (keys.length === 0 || !(await db.get(sql`select 1 from old_readings limit 1`))) return [];
  const rows = await db.all<TaskRow & { reread_as: string }>(sql`
    select tasks.*, reread_as from tasks join old_readings on task_key = tasks.key
    where id in ${db.list(keys)} or source_key in ${db.list(keys)} or (archived in (0, 1) and started_at in ${db.list(starts)})
    order by tasks.key`);
  return rows.map((row) => ({ ...row, reread_as: JSON.parse(row.reread_as) }));
}
