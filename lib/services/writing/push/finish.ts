import type { Db } from '@/db/executor';
import { eachChunkHashes } from '@/db/queries/chunks';
import { learnMetricSets } from '@/db/queries/metrics';
import { eraseFigures, readRuns, updateRun } from '@/db/queries/runs';
import { readRecord, writeSeal } from '@/db/queries/tasks';
import { runLayouts, runMetrics } from '@/db/sqlite/schema';
import { Problem } from '@/lib/domain/errors';
import type { TaskRecord, TaskStatus } from '@/lib/domain/records';
import { taskDigest } from '@/lib/packing/digest';
import { deriveRun } from '@/lib/services/figures/derive-run';
import { readSortedRun, recordOfRun } from '@/lib/services/figures/stored';
import { requireTask } from '@/lib/services/reading/task/find';
import { learnItemSets } from '../ingest/publish';
import { isFinished, metricSetRow } from '../ingest/rows';
import type { FinishBody } from './schemas';

export interface Finished {
  task_id: string;
  report_id: string;
  status: TaskStatus;
  digest: string;
}

/** Seals the report. It also closes a stalled task, whether that was pushed or imported. */
export function finishTask(db: Db, id: string, { status, finished_at }: FinishBody): Promise<Finished> {
  return db.write(async (tx) => {
    const task = await requireTask(tx, id);
    const sealed = (digest: string) => ({ task_id: task.id, report_id: task.id, status, digest });
    if (task.status === status) return sealed(task.digest!);
    if (task.status !== 'running')
      throw new Problem('conflict', `Task ${id} is sealed as ${task.status} already.`, { field: 'status' });
    if (task.origin === 'import' && status === 'completed') {
      throw new Problem(
        'conflict',
        `Only its files can show that task ${id} completed. Close it as cancelled or failed.`,
        { field: 'status' },
      );
    }

    const record: TaskRecord = {
      ...(await readRecord(tx, task.key))!,
      status,
      finished_at: finished_at ? Date.parse(finished_at) : null,
    };
    const digests = new Map<string, string>();
    for (const run of await readRuns(tx, [task.key])) {
      const stated = recordOfRun(record, run.dataset);
      await eraseFigures(tx, run.key);
      const sorted = await readSortedRun(tx, run.key);
      const derived = await deriveRun(stated, sorted, eachChunkHashes(tx, run.key), (figures) =>
        tx.insert(runMetrics, [{ run_key: run.key, ...figures }]),
      );
      const set = metricSetRow(record, run.dataset, derived.metrics);
      await learnMetricSets(tx, [set]);
      await learnItemSets(tx, [derived]);
      await tx.insert(runLayouts, [{ run_key: run.key, ...derived.layout }]);
      await updateRun(tx, {
        ...run,
        ...derived.counts,
        metric_set_key: set.key,
        finished: Number(isFinished(record, stated)),
      });
      digests.set(run.dataset, derived.digest);
    }
    const digest = taskDigest(record, digests);
    await writeSeal(tx, { ...task, status, digest, finished_at: record.finished_at ?? Date.now() }, record);
    return sealed(digest);
  });
}
