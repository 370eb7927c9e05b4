import { count, getTableColumns, sql } from 'drizzle-orm';
import type { TaskRecord } from '@/lib/domain/records';
import type { Reader, Writer } from '../executor';
import type { TaskRow } from '../rows';
import { pick, returning, rowsOf, select, update } from '../sql';
import {
  gateCheckReports,
  itemSets,
  oldReadings,
  reviews,
  runs,
  taskParts,
  taskRecords,
  tasks,
} from '../sqlite/schema';
import { eraseHold } from './holds';
import { readRereadAs } from './old-readings';
import { eraseRunContents, refreshRepeated } from './runs';

export function readTask(db: Reader, id: string): Promise<TaskRow | undefined> {
  return db.get(rowsOf(tasks, sql`where ${tasks.id} = ${id}`));
}

export function readTasks(db: Reader, ids: readonly string[]): Promise<TaskRow[]> {
  return db.all(rowsOf(tasks, sql`where ${tasks.id} in ${db.list(ids)}`));
}

/** Every version of these sources, oldest first. */
export function readTasksOfSources(db: Reader, sourceKeys: readonly string[]): Promise<TaskRow[]> {
  return db.all(rowsOf(tasks, sql`where ${tasks.source_key} in ${db.list(sourceKeys)} order by ${tasks.key}`));
}

/** The tasks that hold these sources as parts, oldest first. */
export function readWholesOf(db: Reader, sourceKeys: readonly string[]): Promise<(TaskRow & { part_key: string })[]> {
  return db.all(
    select(
      { ...getTableColumns(tasks), part_key: taskParts.source_key },
      sql`from ${taskParts} join ${tasks} on ${tasks.key} = ${taskParts.task_key}
      where ${taskParts.source_key} in ${db.list(sourceKeys)} order by ${tasks.key}`,
    ),
  );
}

export function readSupersededBy(db: Reader, id: string): Promise<TaskRow[]> {
  return db.all(rowsOf(tasks, sql`where ${tasks.superseded_by} = ${id} order by ${tasks.key}`));
}

/** Every task, oldest first, a page at a time. */
export async function* eachTask(db: Reader): AsyncGenerator<TaskRow> {
  for (let after = 0; ; ) {
    const page = await db.all(rowsOf(tasks, sql`where ${tasks.key} > ${after} order by ${tasks.key} limit 1000`));
    if (page.length === 0) return;
    yield* page;
    after = page.at(-1)!.key;
  }
}

export async function readRecord(db: Reader, taskKey: number): Promise<TaskRecord | undefined> {
  const row = await db.get(rowsOf(taskRecords, sql`where ${taskRecords.task_key} = ${taskKey}`));
  return row && JSON.parse(row.record);
}

export async function markHeard(tx: Writer, taskKey: number, at: number): Promise<void> {
  await tx.run(update(tasks, { heard_at: at }, sql`${tasks.key} = ${taskKey}`));
}

export async function writeSourceKey(tx: Writer, taskKey: number, sourceKey: string | null): Promise<void> {
  await tx.run(update(tasks, { source_key: sourceKey }, sql`${tasks.key} = ${taskKey}`));
}

export async function writeSeal(tx: Writer, task: TaskRow, record: TaskRecord): Promise<void> {
  const { key, status, finished_at, digest } = task;
  await tx.run(update(tasks, { status, finished_at, digest }, sql`${tasks.key} = ${key}`));
  await tx.run(update(taskRecords, { record: JSON.stringify(record) }, sql`${taskRecords.task_key} = ${key}`));
}

/** Sets whether a task is archived or superseded, and so whether its runs count. */
export async function writeStanding(tx: Writer, { key, archived, superseded_by }: TaskRow): Promise<void> {
  await tx.run(update(tasks, { archived, superseded_by }, sql`${tasks.key} = ${key}`));
  const counted = Number(!archived && superseded_by === null);
  const changed = await tx.all(
    returning(update(runs, { counted }, sql`${runs.task_key} = ${key}`), pick(runs, 'arm_key')),
  );
  await refreshRepeated(tx, changed);
}

/**
 * Removes a task whole, and gives its runs' keys to `eraseContents`. What it superseded passes to its own successor, or
 * counts again if it has none.
 */
export async function eraseTask(tx: Writer, task: TaskRow, eraseContents = eraseRunContents): Promise<void> {
  const erased = await tx.all(
    returning(
      sql`delete from ${runs} where ${runs.task_key} = ${task.key}`,
      pick(runs, 'key', 'arm_key', 'item_set_key'),
    ),
  );
  await eraseHold(tx, task.key);
  await eraseContents(
    tx,
    erased.map((run) => run.key),
  );
  await tx.run(sql`delete from ${taskRecords} where ${taskRecords.task_key} = ${task.key}`);
  await tx.run(sql`delete from ${taskParts} where ${taskParts.task_key} = ${task.key}`);
  await tx.run(sql`delete from ${oldReadings} where ${oldReadings.task_key} = ${task.key}`);
  await tx.run(sql`delete from ${reviews} where ${reviews.task_key} = ${task.key}`);
  await tx.run(sql`delete from ${tasks} where ${tasks.key} = ${task.key}`);
  await tx.run(sql`
    delete from ${itemSets} where ${itemSets.key} in ${tx.list(erased.flatMap((run) => run.item_set_key ?? []))}
    and not exists (select 1 from ${runs} where ${runs.item_set_key} = ${itemSets.key})`);
  await refreshRepeated(tx, erased);
  for (const older of await readSupersededBy(tx, task.id)) {
    // A task that was read again as several stays superseded while any of them is there.
    const [part] = await readTasks(tx, (await readRereadAs(tx, older.key)) ?? []);
    await writeStanding(tx, { ...older, superseded_by: task.superseded_by ?? part?.id ?? null });
  }
}

export async function countGateChecksOn(db: Reader, taskId: string): Promise<number> {
  const resting = sql`from ${gateCheckReports} where ${gateCheckReports.report_id} = ${taskId}`;
  return (await db.get(select({ count: count() }, resting)))!.count;
}
