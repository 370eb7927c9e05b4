import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readMetricSets, readMetrics } from '@/db/queries/metrics';
import { readRuns } from '@/db/queries/runs';
import { readRecord } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { judgeOf } from '@/lib/domain/arm';
import { type MetricReading, primaryMetric, readMetric } from '@/lib/domain/metric-reading';
import type { RunRecord, TaskRecord } from '@/lib/domain/records';
import { type RunFigures, readRunFigures, recordOfRun } from '@/lib/services/figures/stored';
import type { MetricDetail } from '@/lib/services/figures/types';
import type { Interval } from '@/lib/stats/summary';
import { readValidate } from '../judges/validation';
import { applyDefinedIntervals } from './defined-intervals';
import { requireTask } from './find';

export interface OpenMetric {
  reading: MetricReading;
  summary: RunFigures['summaries'][number];
  detail: MetricDetail;
  /** What the definitions make of a subset's stored interval. */
  subsetInterval?(stored: Interval | null): Interval | null;
}

export interface OpenRun extends RunFigures {
  /** By id, in the source's order. */
  metrics: Map<string, OpenMetric>;
  primary: string | null;
  record: RunRecord;
  /** Where the task was opened within a set: 1 for each sample of its items, in the order of the scores. */
  within?: Uint8Array;
}

/** A task's record and figures, with the project's present reading of each metric. No sample text is read. */
export interface OpenTask {
  task: TaskRow;
  record: TaskRecord;
  runs: OpenRun[];
}

/** As `openTask`, but a judge is validated only where that is stated. A mark changes the rest, and need not wait for it. */
export async function openUnvalidated(db: Reader, id: string): Promise<OpenTask> {
  const task = await requireTask(db, id);
  const rows = await readRuns(db, [task.key]);
  const record = await readRecord(db, task.key);
  const figures = record && (await readRunFigures(db, rows, record));
  if (!figures) {
    // It was replaced or deleted between two reads.
    if ((await requireTask(db, id)).key !== task.key) return openUnvalidated(db, id);
    throw new Error(`The stored figures of task ${id} are incomplete. Run "steelyard verify".`);
  }

  const definitions = await readDefinitions(db);
  const sets = await readMetricSets(
    db,
    rows.map((run) => run.metric_set_key),
  );
  const sources = await readMetrics(db, [...new Set([...sets.values()].flat())]);
  const described = new Map(record.metrics?.map((metric) => [metric.id, metric]));
  const runs = figures.map((own): OpenRun => {
    const { run } = own;
    const summaries = new Map(own.summaries.map((summary) => [summary.metric, summary]));
    const metrics = new Map<string, OpenMetric>();
    for (const metric of new Set([...sets.get(run.metric_set_key)!, ...summaries.keys()])) {
      const summary = summaries.get(metric);
      if (!summary) continue;
      const stated = described.get(metric);
      const known = sources.get(metric);
      const reading = readMetric(metric, {
        definition: definitions.metrics.get(metric),
        // The store's direction where sources agree, as in every view; this task's aggregation, as that differs by dataset.
        source: known && !known.mixed ? { ...known, aggregation: stated?.aggregation } : stated,
        judged: judgeOf(run.judged_metrics, metric),
      });
      metrics.set(metric, { reading, summary, detail: JSON.parse(summary.detail) });
    }
    const deciding = [...definitions.goals.values()]
      .filter((goal) => goal.datasets.includes(run.dataset))
      .map((goal) => goal.decides);
    const readings = [...metrics.values()].map(({ reading }) => reading);
    const primary = primaryMetric(readings, [...deciding, run.primary_metric]);
    return { ...own, metrics, primary, record: recordOfRun(record, run.dataset) };
  });
  for (const open of runs) await applyDefinedIntervals(db, open, definitions);
  return { task, record, runs };
}

export async function openTask(db: Reader, id: string): Promise<OpenTask> {
  const opened = await openUnvalidated(db, id);
  const judged = opened.runs.flatMap(({ run, metrics }) =>
    [...metrics.values()].filter(({ reading }) => reading.validated !== null).map((metric) => ({ run, metric })),
  );
  const validate = judged.length > 0 && (await readValidate(db, await readDefinitions(db, ['metrics'])));
  if (validate) for (const { run, metric } of judged) metric.reading = validate(metric.reading, [run]);
  return opened;
}
