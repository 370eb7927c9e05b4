import { z } from 'zod';
import type { Db } from '@/db/executor';
import { readRecord, writeSeal } from '@/db/queries/tasks';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { reportedValue } from '@/lib/domain/record-schema';
import type { TaskRecord } from '@/lib/domain/records';
import { redactName } from '@/lib/domain/redact';
import { validate } from '@/lib/domain/validate';
import { canonicalJson } from '@/lib/packing/digest';
import { rebuildTask } from '@/lib/services/figures/rebuild';
import { requireTask } from '@/lib/services/reading/task/find';
import type { Finished } from './answers';
import type { FinishBody } from './schemas';

function withReported(record: TaskRecord, reported: FinishBody['reported']): TaskRecord {
  const byDataset = groupBy(reported ?? [], ({ dataset }) => redactName(dataset));
  const datasets = record.runs.map((run) => run.dataset);
  for (const dataset of byDataset.keys()) {
    if (datasets.includes(dataset)) continue;
    const cause = `${JSON.stringify(dataset)} is not one of the task's (${datasets.join(', ')})`;
    throw new Problem('invalid', `reported: dataset: ${cause}`, { field: 'reported' });
  }
  const runs = record.runs.map((run) => ({
    ...run,
    reported:
      byDataset.get(run.dataset)?.map(({ metric, subset, value, n, stderr }) => ({
        metric: redactName(metric),
        subset: subset && redactName(subset),
        value,
        n,
        stderr,
      })) ?? run.reported,
  }));
  validate(
    z.array(reportedValue),
    runs.flatMap((run) => run.reported ?? []),
    'reported',
  );
  return { ...record, runs };
}

/** Seals the report. It also closes a stalled task, whether that was pushed or imported. */
export function finishTask(db: Db, id: string, { status, finished_at, reported }: FinishBody): Promise<Finished> {
  return db.write(async (tx) => {
    const task = await requireTask(tx, id);
    const sealed = (digest: string) => ({ task_id: task.id, report_id: task.id, status, digest });
    const started = (await readRecord(tx, task.key))!;
    const stated = withReported(started, reported);
    if (canonicalJson(stated) !== canonicalJson(started) && (task.status !== 'running' || task.origin !== 'push')) {
      const cause = task.origin === 'push' ? 'is sealed already' : 'was imported from files';
      throw new Problem('conflict', `Task ${id} ${cause}, so it takes no other values.`, { field: 'reported' });
    }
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
      ...stated,
      status,
      finished_at: finished_at ? Date.parse(finished_at) : null,
    };
    const digest = await rebuildTask(tx, task, record);
    await writeSeal(tx, { ...task, status, digest, finished_at: record.finished_at ?? Date.now() }, record);
    return sealed(digest);
  });
}
