import type { Reader } from '@/db/executor';
import { readFigures, readRuns } from '@/db/queries/runs';
import { eachTask, readRecord } from '@/db/queries/tasks';
import type { RunRow, TaskRow } from '@/db/rows';
import { isProblem, messageOf } from '@/lib/domain/errors';
import type { TaskRecord } from '@/lib/domain/records';
import { type ChunkScores, hashLines } from '@/lib/packing/chunk';
import { taskDigest } from '@/lib/packing/digest';
import { SortedRun } from '@/lib/packing/sorted-run';
import { deriveRun } from '@/lib/services/figures/derive-run';
import { recordOfRun } from '@/lib/services/figures/stored';
import { eachChunk } from '@/lib/services/reading/samples/read';
import { requireTask } from '@/lib/services/reading/task/find';

export interface Verification {
  ok: boolean;
  /** Sealed reports that were checked. A running task has no digest yet. */
  verified: number;
  faults: { id: string; reason: string }[];
}

const sameBytes = (a: Buffer | null, b: Buffer | null) => (a && b ? a.equals(b) : a === b);

/** Hashes the stored text afresh, and checks that the figures that reports show still follow from it. */
async function digestOfRun(db: Reader, run: RunRow, record: TaskRecord): Promise<string> {
  const chunks: ChunkScores[] = [];
  const hashes: Buffer[] = [];
  for await (const [{ samples, head, scores }, chunk] of eachChunk(db, run)) {
    chunks.push({ samples, head, scores });
    hashes.push(hashLines(chunk.lines));
  }
  const derived = await deriveRun(recordOfRun(record, run.dataset), new SortedRun(chunks), hashes, async (figures) => {
    const stored = await readFigures(db, run.key, figures.metric);
    const sameScores =
      stored && sameBytes(stored.scores, figures.scores) && sameBytes(stored.item_scores, figures.item_scores);
    if (!sameScores || stored.value !== figures.value || stored.n !== figures.n) {
      throw new Error(`the stored figures of ${figures.metric} on ${run.dataset} do not follow from the samples`);
    }
  });
  const { recorded, errored } = derived.counts;
  if (run.recorded !== recorded || run.errored !== errored)
    throw new Error(`the stored coverage of ${run.dataset} does not follow from the samples`);
  return derived.digest;
}

async function faultOf(db: Reader, task: TaskRow): Promise<string | null> {
  try {
    const record = await readRecord(db, task.key);
    if (record?.status !== task.status || record.system !== task.system) return 'the task does not match its record';
    const digests = new Map<string, string>();
    for (const run of await readRuns(db, [task.key])) digests.set(run.dataset, await digestOfRun(db, run, record));
    const digest = taskDigest(record, digests);
    return digest === task.digest ? null : `its digest is ${task.digest}, but what is stored gives ${digest}`;
  } catch (error) {
    if (!isProblem(error)) return messageOf(error);
    if (error.code === 'conflict') return 'some of its samples are missing';
    throw error;
  }
}

/** Checks these reports, or all. */
export async function verify(db: Reader, ids: string[] = []): Promise<Verification> {
  const faults: Verification['faults'] = [];
  let verified = 0;
  for await (const task of ids.length > 0 ? await Promise.all(ids.map((id) => requireTask(db, id))) : eachTask(db)) {
    if (task.status === 'running') continue;
    verified++;
    const reason = await faultOf(db, task);
    if (reason) faults.push({ id: task.id, reason });
  }
  return { ok: faults.length === 0, verified, faults };
}
