import type { Reader } from '@/db/executor';
import { readStanding } from '@/db/queries/revisions';
import { STALLED_AFTER_MS } from '@/lib/domain/stalled';

/** In every zone, a day begins on a quarter of an hour. */
const QUARTER_MS = 15 * 60_000;

/**
 * Text that changes whenever any answer may. Besides the store, answers depend on the clock in two ways: a period
 * follows today's date, and a running task that is not heard from becomes stalled.
 */
export async function standingOf(db: Reader): Promise<string> {
  const now = Date.now();
  const { total, silent } = await readStanding(db, now - STALLED_AFTER_MS);
  return `${total} ${silent} ${Math.floor(now / QUARTER_MS)}`;
}
