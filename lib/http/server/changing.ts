import pLimit from 'p-limit';
import type { Change } from '@/lib/services/changes/changes';
import { startPool, type WorkerPool } from '@/lib/services/workers/pool';
import { served } from '../served';

const WORKERS = { kept: 1, most: 5 };
/** The others wait their turn. That bounds memory, and leaves workers for the changes that people wait on. */
const LARGE_AT_ONCE = 2;

/** Makes the changes that routes hand over. No worker starts before the first. Returns what stops them. */
export function startChanging(): () => Promise<void> {
  const inTurn = pLimit(LARGE_AT_ONCE);
  let pool: WorkerPool<Change, unknown> | undefined;
  served.steelyardChange = (change, size) => {
    pool ??= startPool('change', WORKERS);
    return size === 'large' ? inTurn(pool.run, change) : pool.run(change);
  };
  return async () => pool?.close();
}
