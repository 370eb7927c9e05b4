import type { Writer } from '@/db/executor';
import { learnMetricSets, learnMetrics } from '@/db/queries/metrics';
import { readItemSetKeys, refreshRepeated } from '@/db/queries/runs';
import { takeKeys } from '@/db/queries/state';
import { eraseTask, writeSourceKey, writeStanding } from '@/db/queries/tasks';
import type { MetricRow, MetricSetRow, RunLayoutRow, RunRow, TaskRow } from '@/db/rows';
import { itemSets, runLayouts, runs, taskRecords, tasks } from '@/db/sqlite/schema';
import type { DerivedRun } from '@/lib/services/figures/derive-run';
import type { Placement } from './placement';
import { metricRows, metricSetRow, runRow, taskColumns } from './rows';
import type { Staging } from './staging';

export async function learnItemSets(tx: Writer, derived: readonly DerivedRun[]): Promise<void> {
  const wanted = new Map(
    derived.flatMap((run) => (run.counts.item_set_key === null ? [] : [[run.counts.item_set_key, run]])),
  );
  for (const key of await readItemSetKeys(tx, [...wanted.keys()])) wanted.delete(key);
  await tx.insert(itemSets, await Promise.all([...wanted.values()].map((run) => run.itemSet())));
}

/** Makes new tasks visible, whole, in the caller's transaction. `filesTime` dates those that state no time. */
export async function publish(
  tx: Writer,
  fresh: readonly Placement[],
  staging: Staging,
  filesTime: number,
): Promise<void> {
  const prepared = fresh.flatMap(({ task }) => task.runs);
  const runKeys = await staging.keep(
    tx,
    prepared.map((run) => run.staged),
  );
  if (fresh.length === 0) return;

  const firstKey = await takeKeys(tx, fresh.length);
  const taskRows: TaskRow[] = [];
  const runRows: RunRow[] = [];
  const layouts: RunLayoutRow[] = [];
  const sets = new Map<number, MetricSetRow>();
  const metrics = new Map<string, MetricRow>();
  for (const { task, id, source_key, replaces, follows, supersedes, superseded_by } of fresh) {
    if (follows) await writeSourceKey(tx, follows.key, source_key);
    if (replaces) await eraseTask(tx, replaces);
    for (const older of supersedes) await writeStanding(tx, { ...older, superseded_by: id });
    const row: TaskRow = {
      ...taskColumns(task.record, task.fallbackTime ?? filesTime),
      ...{ key: firstKey + taskRows.length, id, source_key, origin: 'import', digest: task.digest },
      archived: replaces?.archived ?? Number(task.restored?.archived ?? false),
      superseded_by,
    };
    if (row.status === 'running' && !task.restored) row.heard_at = Math.round(filesTime);
    row.finished_at ??= task.restored?.finishedAt ?? null;
    taskRows.push(row);
    for (const { record, staged, derived } of task.runs) {
      const key = runKeys.get(staged)!;
      const set = metricSetRow(task.record, record.dataset, derived.metrics);
      sets.set(set.key, set);
      runRows.push(runRow(row, task.record, record, { key, ...derived.counts, metric_set_key: set.key }));
      layouts.push({ run_key: key, ...derived.layout });
    }
    const ids = task.runs.flatMap(({ derived }) => derived.metrics);
    for (const metric of metricRows(task.record, ids)) metrics.set(`${metric.direction} ${metric.id}`, metric);
  }

  await learnMetrics(tx, [...metrics.values()]);
  await learnMetricSets(tx, [...sets.values()]);
  await learnItemSets(
    tx,
    prepared.map((run) => run.derived),
  );
  await tx.insert(tasks, taskRows);
  await tx.insert(
    taskRecords,
    fresh.map(({ task }, at) => ({ task_key: firstKey + at, record: JSON.stringify(task.record) })),
  );
  await tx.insert(runs, runRows);
  await tx.insert(runLayouts, layouts);
  await refreshRepeated(tx, runRows);
}
