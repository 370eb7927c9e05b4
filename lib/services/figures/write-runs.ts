import type { Writer } from '@/db/executor';
import { learnMetricSets, learnMetrics } from '@/db/queries/metrics';
import { readItemSetKeys, refreshRepeated } from '@/db/queries/runs';
import { readRunRules } from '@/db/queries/systems';
import type { MetricRow, TaskRow } from '@/db/rows';
import { itemSets, runColumns, runLayouts, runs } from '@/db/sqlite/schema';
import { groupBy } from '@/lib/domain/group-by';
import type { RunRecord, TaskRecord } from '@/lib/domain/records';
import type { RunRules } from '@/lib/domain/systems';
import type { DerivedRun } from './derive-run';
import { type Priced, priceRun } from './pricing';
import { metricRows, metricSetRow, runRow } from './rows';
import { brokenBy } from './symptoms';

/** A run whose figures have been made, with the task that it belongs to. */
export interface FiguredRun {
  key: number;
  task: TaskRow;
  record: TaskRecord;
  run: RunRecord;
  derived: DerivedRun;
}

/** The rows that follow from a run, beside its figures and its item set. `verify` compares the store with these. */
export function rowsOfRun({ key, task, record, run, derived }: FiguredRun, rules: RunRules, priced: Priced) {
  const metricSet = metricSetRow(record, run.dataset, priced.metrics);
  const broken = brokenBy(derived.symptom, derived.means, record, run);
  return {
    metricSet,
    run: runRow(
      task,
      record,
      run,
      { key, ...derived.counts, metric_set_key: metricSet.key, broken, cost_estimated: Number(priced.estimated) },
      rules,
    ),
    layout: { run_key: key, ...derived.layout },
    columns: derived.columns.map((column) => ({ run_key: key, ...column })),
  };
}

async function learnItemSets(tx: Writer, figured: readonly FiguredRun[]): Promise<void> {
  const wanted = new Map(
    figured.flatMap(({ derived }) =>
      derived.counts.item_set_key === null ? [] : [[derived.counts.item_set_key, derived]],
    ),
  );
  for (const key of await readItemSetKeys(tx, [...wanted.keys()])) wanted.delete(key);
  await tx.insert(itemSets, await Promise.all([...wanted.values()].map((derived) => derived.itemSet())));
}

/** An import, the seal of a pushed task and an upgrade all store what derives from a run through here. */
export async function writeRuns(tx: Writer, figured: readonly FiguredRun[]): Promise<void> {
  const rules = await readRunRules(tx);
  const priced = new Map<number, Priced>();
  for (const { key, task, run, derived } of figured) {
    const recorded = { metrics: derived.metrics, estimated: false };
    priced.set(key, await priceRun(tx, key, run, recorded, rules.systems.get(task.system)?.price));
  }
  const rows = figured.map((run) => rowsOfRun(run, rules, priced.get(run.key)!));
  const runRows = rows.map(({ run }) => run);
  const metrics = new Map<string, MetricRow>();
  for (const [record, own] of groupBy(figured, ({ record }) => record)) {
    const ids = own.flatMap(({ key }) => priced.get(key)!.metrics);
    for (const metric of metricRows(record, ids)) metrics.set(`${metric.direction} ${metric.id}`, metric);
  }
  await learnMetrics(tx, [...metrics.values()]);
  await learnMetricSets(tx, [...new Map(rows.map(({ metricSet }) => [metricSet.key, metricSet])).values()]);
  await learnItemSets(tx, figured);
  await tx.insert(runs, runRows);
  await tx.insert(
    runLayouts,
    rows.map(({ layout }) => layout),
  );
  await tx.insert(
    runColumns,
    rows.flatMap(({ columns }) => columns),
  );
  await refreshRepeated(tx, runRows);
}
