import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import { insertFrom } from '../sql';
import { growingTasks, tasks } from '../sqlite/schema';

/** Sets the time until which the table of these tasks may gain rows. Null says that it is finished. */
export async function writeMayGrow(tx: Writer, ids: readonly string[], until: number | null): Promise<void> {
  if (ids.length === 0) return;
  const named = sql`from ${tasks} where ${tasks.id} in ${tx.list(ids)}`;
  await tx.run(sql`delete from ${growingTasks} where ${growingTasks.task_key} in (select ${tasks.key} ${named})`);
  if (until === null) return;
  await tx.run(insertFrom(growingTasks, { task_key: tasks.key, may_grow_until: sql`cast(${until} as bigint)` }, named));
}

export async function mayStillGrow(db: Reader, taskKey: number): Promise<boolean> {
  const { task_key, may_grow_until } = growingTasks;
  return Boolean(
    await db.get(
      sql`select 1 from ${growingTasks} where ${task_key} = ${taskKey} and ${may_grow_until} > ${Date.now()}`,
    ),
  );
}
