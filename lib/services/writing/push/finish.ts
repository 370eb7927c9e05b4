import { z } from 'zod';
import type { Db, Reader, Writer } from '@/db/executor';
import { eraseRunRows, readRuns } from '@/db/queries/runs';
import { readRecord, writeSeal } from '@/db/queries/tasks';
import type { RunMetricRow, TaskRow } from '@/db/rows';
import { runMetrics } from '@/db/sqlite/schema';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { reportedValue } from '@/lib/domain/record-schema';
import type { TaskRecord } from '@/lib/domain/records';
import { redactName } from '@/lib/domain/redact';
import { validate } from '@/lib/domain/validate';
import { canonicalJson } from '@/lib/packing/digest';
import { deriveTask, rebuildTask } from '@/lib/services/figures/rebuild';
import { writeRuns } from '@/lib/services/figures/write-runs';
import { requireTask } from '@/lib/services/reading/task/find';
import { holding, writeTask } from '../steps/hold';
import type { Finished } from './answers';
import type { FinishBody } from './schemas';

const STEP_BYTES = 2 ** 21;
/** A row with no scores takes about as long to write as this much more. */
const ROW_BYTES = 2000;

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

/** The record that the task is to be sealed with. Null where it has been sealed so already. */
async function finalRecord(db: Reader, task: TaskRow, { status, finished_at, reported }: FinishBody) {
  const { id } = task;
  const started = (await readRecord(db, task.key))!;
  const stated = withReported(started, reported);
  if (canonicalJson(stated) !== canonicalJson(started) && (task.status !== 'running' || task.origin !== 'push')) {
    const cause = task.origin === 'push' ? 'is sealed already' : 'was imported from files';
    throw new Problem('conflict', `Task ${id} ${cause}, so it takes no other values.`, { field: 'reported' });
  }
  if (task.status === status) return null;
  if (task.status !== 'running')
    throw new Problem('conflict', `Task ${id} is sealed as ${task.status} already.`, { field: 'status' });
  if (task.origin === 'import' && status === 'completed') {
    throw new Problem(
      'conflict',
      `Only its files can show that task ${id} completed. Close it as cancelled or failed.`,
      { field: 'status' },
    );
  }
  return { ...stated, status, finished_at: finished_at ? Date.parse(finished_at) : null };
}

const answerFor = ({ id, status, digest }: TaskRow): Finished => ({
  task_id: id,
  report_id: id,
  status,
  digest: digest!,
});

async function seal(tx: Writer, task: TaskRow, record: TaskRecord, digest: string): Promise<Finished> {
  const sealed = { ...task, status: record.status, digest, finished_at: record.finished_at ?? Date.now() };
  await writeSeal(tx, sealed, record);
  return answerFor(sealed);
}

/** Seals the report. It also closes a stalled task, whether that was pushed or imported. */
export function finishTask(db: Db, id: string, body: FinishBody): Promise<Finished> {
  return writeTask(db, id, async (tx, task) => {
    const record = await finalRecord(tx, task, body);
    return record ? seal(tx, task, record, await rebuildTask(tx, task, record)) : answerFor(task);
  });
}

/** The same for a task of any size: its figures are worked out while the store is free, and written in steps. */
export function finishInSteps(db: Db, id: string, body: FinishBody): Promise<Finished> {
  return holding(db, id, async ({ task, step, lastStep, keep }) => {
    const record = await finalRecord(db, task, body);
    if (!record) return answerFor(task);
    const unwritten: RunMetricRow[] = [];
    let bytes = 0;
    const write = (tx: Writer) => tx.insert(runMetrics, unwritten.splice(0));
    const stored = await readRuns(db, [task.key]);
    const addRow = async (row: RunMetricRow) => {
      // An imported run has these very figures already.
      if (task.origin === 'import') return keep();
      unwritten.push(row);
      bytes += ROW_BYTES + (row.scores?.length ?? 0) + (row.item_scores?.length ?? 0) + (row.subsets?.length ?? 0);
      if (bytes < STEP_BYTES) return keep();
      bytes = 0;
      await step(write);
    };
    const { figured, digest } = await deriveTask(db, task, record, stored, addRow, keep);
    for (const { derived } of figured) {
      const itemSet = await derived.itemSet();
      derived.itemSet = async () => itemSet;
      await keep();
    }
    return lastStep(async (tx) => {
      // It may have been archived, or its system renamed, meanwhile.
      const now = await requireTask(tx, task.id);
      await write(tx);
      await eraseRunRows(tx, await readRuns(tx, [task.key]));
      await writeRuns(
        tx,
        figured.map((run) => ({ ...run, task: now })),
      );
      return seal(tx, now, record, digest);
    });
  });
}
