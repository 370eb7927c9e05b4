import { sql } from 'drizzle-orm';
import type { TaskRecord } from '@/lib/domain/records';
import type { Reader, Writer } from '../executor';
import type { RunRow, TaskRow } from '../rows';
import { readRereadAs } from './old-readings';
import { eraseRunContents, refreshRepeated } from './runs';

export function readTask(db: Reader, id: string): Promise<TaskRow | undefined> {
  return db.get(sql`select * from tasks where id = ${id}`);
}

export function readTasks(db: Reader, ids: readonly string[]): Promise<TaskRow[]> {
  return db.all(sql`select * from tasks where id in ${db.list(ids)}`);
}

/** Every version of these sources, oldest first. */
export function readTasksOfSources(db: Reader, sourceKeys: readonly string[]): Promise<TaskRow[]> {
  return db.all(sql`select * from tasks where source_key in ${db.list(sourceKeys)} order by key`);
}

export function readSupersededBy(db: Reader, id: string): Promise<TaskRow[]> {
  return db.all(sql`select * from tasks where superseded_by = ${id} order by key`);
}

/** Every task, oldest first, a page at a time. */
export async function* eachTask(db: Reader): AsyncGenerator<TaskRow> {
  for (let after = 0; ; ) {
    const page = await db.all<TaskRow>(sql`select * from tasks where key > ${after} order by key limit 1000`);
    if (page.length === 0) return;
    yield* page;
    after = page.at(-1)!.key;
  }
}

export async function readRecord(db: Reader, taskKey: number): Promise<TaskRecord | undefined> {
  const row = await db.get<{ record: string }>(sql`select record from task_records where task_key = ${taskKey}`);
  return row && JSON.parse(row.record);
}

export async function markHeard(tx: Writer, taskKey: number, at: number): Promise<void> {
  await tx.run(sql`update tasks set heard_at = ${at} where key = ${taskKey}`);
}

export async function writeSourceKey(tx: Writer, taskKey: number, sourceKey: string | null): Promise<void> {
  await tx.run(sql`update tasks set source_key = ${sourceKey} where key = ${taskKey}`);
}

export async function writeSeal(tx: Writer, task: TaskRow, record: TaskRecord): Promise<void> {
  await tx.run(sql`
    update tasks set status = ${task.status}, finished_at = ${task.finished_at}, digest = ${task.digest}
    where key = ${task.key}`);
  await tx.run(sql`update task_records set record = ${JSON.stringify(record)} where task_key = ${task.key}`);
}

/** Sets whether a task is archived or superseded, and so whether its runs count. */
export async function writeStanding(tx: Writer, { key, archived, superseded_by }: TaskRow): Promise<void> {
  await tx.run(sql`update tasks set archived = ${archived}, superseded_by = ${superseded_by} where key = ${key}`);
  const counted = Number(!archived && superseded_by === null);
  const runs = await tx.all<RunRow>(
    sql`update runs set counted = ${counted} where task_key = ${key} returning arm_key`,
  );
  await refreshRepeated(tx, runs);
}

/** Removes a task whole. What it superseded passes to its own successor, or counts again if it has none. */
export async function eraseTask(tx: Writer, task: TaskRow): Promise<void> {
  const runs = await tx.all<RunRow>(sql`delete from runs where task_key = ${task.key} returning *`);
  await eraseRunContents(
    tx,
    runs.map((run) => run.key),
  );
  await tx.run(sql`delete from task_records where task_key = ${task.key}`);
  await tx.run(sql`delete from old_readings where task_key = ${task.key}`);
  await tx.run(sql`delete from tasks where key = ${task.key}`);
  await tx.run(sql`
    delete from item_sets where key in ${tx.list(runs.flatMap((run) => run.item_set_key ?? []))}
    and not exists (select 1 from runs where item_set_key = item_sets.key)`);
  await refreshRepeated(tx, runs);
  for (const older of await readSupersededBy(tx, task.id)) {
    // A task that was read again as several stays superseded while any of them is there.
    const [part] = await readTasks(tx, (await readRereadAs(tx, older.key)) ?? []);
    await writeStanding(tx, { ...older, superseded_by: task.superseded_by ?? part?.id ?? null });
  }
}

export async function countGateChecksOn(db: Reader, taskId: string): Promise<number> {
  const row = await db.get<{ count: number }>(
    sql`select count(*) as count from gate_check_reports where report_id = ${taskId}`,
  );
  return row!.count;
}
