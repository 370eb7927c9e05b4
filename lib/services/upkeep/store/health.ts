import type { Db } from '@/db/executor';
import { ping } from '@/db/queries/state';
import { messageOf, Problem } from '@/lib/domain/errors';

/** Anyone may ask, so the cause, which names the store's address, goes only to the log. */
export async function health(db: Db): Promise<{ status: 'ok' }> {
  try {
    await ping(db);
    return { status: 'ok' };
  } catch (error) {
    console.error(messageOf(error));
    throw new Problem('unavailable', "Steelyard cannot reach its store just now. The server's log has the cause.");
  }
}
