import { type SQL, sql } from 'drizzle-orm';
import { Problem } from '@/lib/domain/errors';
import type { Reader, Writer } from '../executor';
import { pick, returning, rowsOf, update } from '../sql';
import { stagedRuns } from '../sqlite/schema';
import { eraseRunContents } from './runs';

const ABANDONED_AFTER_MS = 3_600_000;
/** In place of a time, for the runs of a deleted task. */
const DELETED = -1;

function requireAll(found: number, wanted: number): void {
  if (found < wanted)
    throw new Problem('conflict', 'The import stood still for over an hour and was dropped. Run it again.');
}

export function stageDeleted(tx: Writer, runKeys: readonly number[]): Promise<void> {
  return tx.insert(
    stagedRuns,
    runKeys.map((run_key) => ({ run_key, heard_at: DELETED })),
  );
}

export async function readDeletedRunKeys(db: Reader): Promise<number[]> {
  const rows = await db.all(rowsOf(stagedRuns, sql`where ${stagedRuns.heard_at} = ${DELETED}`));
  return rows.map((row) => row.run_key);
}

export async function touchStaged(tx: Writer, runKeys: readonly number[]): Promise<void> {
  const found = await tx.run(
    update(stagedRuns, { heard_at: Date.now() }, sql`${stagedRuns.run_key} in ${tx.list(runKeys)}`),
  );
  requireAll(found, runKeys.length);
}

export async function unstage(tx: Writer, runKeys: readonly number[]): Promise<void> {
  if (runKeys.length === 0) return;
  requireAll(
    await tx.run(sql`delete from ${stagedRuns} where ${stagedRuns.run_key} in ${tx.list(runKeys)}`),
    runKeys.length,
  );
}

async function discard(tx: Writer, which: SQL): Promise<void> {
  const rows = await tx.all(returning(sql`delete from ${stagedRuns} where ${which}`, pick(stagedRuns, 'run_key')));
  await eraseRunContents(
    tx,
    rows.map((row) => row.run_key),
  );
}

/** Leaves alone any of these that were published after all, as when a commit's answer was lost. */
export async function discardStaged(tx: Writer, runKeys: readonly number[]): Promise<void> {
  if (runKeys.length > 0) await discard(tx, sql`${stagedRuns.run_key} in ${tx.list(runKeys)}`);
}

/** Frees what killed imports left behind. Nobody could see it. */
export function sweepStaged(tx: Writer): Promise<void> {
  return discard(tx, sql`${stagedRuns.heard_at} between 0 and ${Date.now() - ABANDONED_AFTER_MS}`);
}
