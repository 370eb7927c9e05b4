import type { SQL } from 'drizzle-orm';
import type { Db, Reader } from '@/db/executor';
import { eraseSome, forgetPushed, fromPosition, hasRows, ofRuns, type RunTable } from '@/db/queries/erasing';
import { RUN_CONTENTS } from '@/db/queries/runs';
import { discardStaged, readDeletedRunKeys } from '@/db/queries/staging';
import type { RunRow } from '@/db/rows';
import { chunkGrams, chunks, pushedSamples, runMetrics } from '@/db/sqlite/schema';
import { inSteps, type Step, spaced } from './pace';

export const LEAST_PUSHED_ROWS = 500;
/** A row of the other tables may be megabytes. */
const LEAST_BULKY_ROWS = 4;

async function eraseAll(db: Reader, step: Step, table: RunTable, where: SQL): Promise<void> {
  if (!(await hasRows(db, table, where))) return;
  const least = table === pushedSamples ? LEAST_PUSHED_ROWS : LEAST_BULKY_ROWS;
  await inSteps(step, least, async (tx, rows) => (await eraseSome(tx, table, where, rows)) === rows);
}

/** Erases what is left of deleted tasks, which nobody sees. Their marks go last, so a later call ends one that is cut short. */
export async function finishDeletions(db: Db): Promise<void> {
  const runKeys = await readDeletedRunKeys(db);
  if (runKeys.length === 0) return;
  const step = spaced(db.write);
  for (const table of RUN_CONTENTS) await eraseAll(db, step, table, ofRuns(db, table, runKeys));
  await db.scrub?.();
  await step((tx) => discardStaged(tx, runKeys));
}

/** Erases what a large write that failed or was killed left beside runs that are being pushed. */
export async function eraseLeftovers(db: Reader, step: Step, runs: readonly RunRow[]): Promise<void> {
  const open = runs.filter((run) => run.recorded === null);
  const openKeys = open.map((run) => run.key);
  await eraseAll(db, step, runMetrics, ofRuns(db, runMetrics, openKeys));
  for (const { key, samples } of open) {
    // Chunks are the first to be written and the last to go, so they show whether there is anything to do.
    if (!(await hasRows(db, chunks, fromPosition(chunks, key, samples)))) continue;
    let after: string | undefined = '';
    await inSteps(step, LEAST_PUSHED_ROWS, async (tx, rows) => {
      after = await forgetPushed(tx, key, samples, after!, rows);
      return after !== undefined;
    });
    for (const table of [chunkGrams, chunks]) await eraseAll(db, step, table, fromPosition(table, key, samples));
  }
}
