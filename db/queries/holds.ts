import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import { rowsOf, upsert } from '../sql';
import { taskHolds } from '../sqlite/schema';

/** When the hold on this task lapses, or lapsed. Undefined where there is none. */
export async function readHold(db: Reader, taskKey: number): Promise<number | undefined> {
  return (await db.get(rowsOf(taskHolds, sql`where ${taskHolds.task_key} = ${taskKey}`)))?.lapses_at;
}

export async function writeHold(tx: Writer, task_key: number, lapses_at: number): Promise<void> {
  await tx.run(upsert(taskHolds, { task_key, lapses_at }, ['task_key'], { lapses_at }));
}

export async function eraseHold(tx: Writer, taskKey: number): Promise<void> {
  await tx.run(sql`delete from ${taskHolds} where ${taskHolds.task_key} = ${taskKey}`);
}
