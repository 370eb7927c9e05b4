import type { Reader, Writer } from '@/db/executor';
import { eachChunkHashes } from '@/db/queries/chunks';
import { eraseDerived, eraseItemSets, readRuns, refreshRepeated } from '@/db/queries/runs';
import { readRunRules } from '@/db/queries/systems';
import { eachTask, readRecord } from '@/db/queries/tasks';
import type { RunMetricRow, RunRow, TaskRow } from '@/db/rows';
import { runMetrics, runs } from '@/db/sqlite/schema';
import { isProblem, messageOf } from '@/lib/domain/errors';
import type { TaskRecord } from '@/lib/domain/records';
import { taskDigest } from '@/lib/packing/digest';
import { deriveRun } from './derive-run';
import { NOT_FIGURED, runRow } from './rows';
import { rebuildGrams } from './search-index';
import { readSortedRun, recordOfRun } from './stored';
import { type FiguredRun, writeRuns } from './write-runs';

/**
 * Works out what follows from a task's record and stored samples, and hands each row of figures to `keep`.
 * `onProgress` is called often in the stretches that give no row.
 */
export async function deriveTask(
  db: Reader,
  task: TaskRow,
  record: TaskRecord,
  stored: readonly RunRow[],
  keep: (row: RunMetricRow) => Promise<void>,
  onProgress?: () => Promise<void>,
) {
  async function* lineHashes(runKey: number) {
    await onProgress?.();
    for await (const hashes of eachChunkHashes(db, runKey)) {
      yield hashes;
      await onProgress?.();
    }
  }
  const figured: FiguredRun[] = [];
  for (const { key, dataset } of stored) {
    const run = recordOfRun(record, dataset);
    const derived = await deriveRun(run, await readSortedRun(db, key), lineHashes(key), (figures) =>
      keep({ run_key: key, ...figures }),
    );
    figured.push({ key, task, record, run, derived });
    await onProgress?.();
  }
  const digest = taskDigest(record, new Map(figured.map(({ run, derived }) => [run.dataset, derived.digest])));
  return { figured, digest };
}

/** Makes all that derives from a task's record and stored samples afresh, and returns their digest. */
export async function rebuildTask(tx: Writer, task: TaskRow, record: TaskRecord): Promise<string> {
  const stored = await readRuns(tx, [task.key]);
  await eraseDerived(tx, stored);
  const { figured, digest } = await deriveTask(tx, task, record, stored, (row) => tx.insert(runMetrics, [row]));
  await writeRuns(tx, figured);
  return digest;
}

/** A task that is being pushed has no figures yet, only the rows of its runs. */
async function rebuildOpenTask(tx: Writer, task: TaskRow, record: TaskRecord): Promise<void> {
  const stored = await readRuns(tx, [task.key]);
  const rules = await readRunRules(tx);
  const rows = stored.map(({ key, dataset, samples, metric_set_key }) =>
    runRow(task, record, recordOfRun(record, dataset), { ...NOT_FIGURED, key, samples, metric_set_key }, rules),
  );
  await eraseDerived(tx, stored);
  await tx.insert(runs, rows);
  await refreshRepeated(tx, rows);
}

/** Makes everything that derives from the record afresh, a task at a time. No id or digest changes. */
export async function rebuildStore(tx: Writer): Promise<void> {
  await eraseItemSets(tx);
  for await (const task of eachTask(tx)) {
    const rebuild = task.origin === 'push' && task.status === 'running' ? rebuildOpenTask : rebuildTask;
    try {
      for (const run of await readRuns(tx, [task.key])) await rebuildGrams(tx, run);
      await rebuild(tx, task, (await readRecord(tx, task.key))!);
    } catch (error) {
      throw isProblem(error) ? error : new Error(`task ${task.id} cannot be read (${messageOf(error)})`);
    }
  }
}
