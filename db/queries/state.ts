import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import { returning, upsert } from '../sql';
import { storeState } from '../sqlite/schema';

/** Reserves `count` keys and returns the first. Tasks, runs and gate checks share one series. */
export async function takeKeys(tx: Writer, count: number): Promise<number> {
  const { last_key } = storeState;
  const raise = upsert(storeState, { id: 1, last_key: count, demo: 0 }, ['id'], {
    last_key: sql`${last_key} + ${count}`,
  });
  return (await tx.get(returning(raise, { last_key })))!.last_key - count + 1;
}

export async function isDemoStore(db: Reader): Promise<boolean> {
  return (await db.get(sql`select 1 from ${storeState} where ${storeState.demo} = 1`)) !== undefined;
}

export async function markDemoStore(tx: Writer): Promise<void> {
  await tx.run(upsert(storeState, { id: 1, last_key: 0, demo: 1 }, ['id'], { demo: 1 }));
}

/** Throws the problem `unavailable` unless the store answers. */
export async function ping(db: Reader): Promise<void> {
  await db.get(sql`select 1 from steelyard_migrations`);
}
