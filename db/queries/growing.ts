import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';

/** Sets the time until which the table of these tasks may gain rows. Null says that it is finished. */
export async function writeMayGrow(tx: Writer, ids: readonly string[], until: number | null): Promise<void> {
  if (ids.length === 0) return;
  await tx.run(sql`delete from growing_tasks where task_key in (select key from tasks where id in ${tx.list(ids)})`);
  if (until === null) return;
  await tx.run(sql`
    insert into growing_tasks (task_key, may_grow_until)
    select key, cast(${until} as bigint) from tasks where id in ${tx.list(ids)}`);
}

export async function mayStillGrow(db: Reader, taskKey: number): Promise<boolean> {
  return Boolean(
    await db.get(sql`select 1 from growing_tasks where task_key = ${taskKey} and may_grow_until > ${Date.now()}`),
  );
}
