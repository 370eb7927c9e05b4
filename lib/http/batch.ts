import type { Db } from '@/db/executor';
import { LIMITS } from '@/lib/domain/limits';
import { refuseDemoStore } from '@/lib/services/writing/ingest/demo-guard';
import { type Sending, withBody } from './body';
import { change, freeTask, sizeOfBody } from './change';

export const SMALL_BATCH_BYTES = 256 * 1024;

/** Stores a request's batch of samples. */
export async function receiveBatch(db: Db, id: string, request: Sending) {
  await refuseDemoStore(db);
  return withBody(request, LIMITS.batchBytes, async (body) => {
    const size = sizeOfBody(body, SMALL_BATCH_BYTES);
    const pushed = size === 'small' && (await change('pushAtOnce', size, id, body));
    if (pushed) return pushed;
    await freeTask(db, id);
    return change('push', size === 'large' ? size : 'medium', id, body);
  });
}
