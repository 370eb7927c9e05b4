import type { Reader } from '@/db/executor';
import { readPreviousTask } from '@/db/queries/task-list';
import { readSupersededBy } from '@/db/queries/tasks';
import type { Broken } from '@/lib/domain/broken';
import { type Validation, validationOf } from '@/lib/domain/validation';
import type { SubsetValue } from '@/lib/services/figures/types';
import { coverageShare, fullSize } from '@/lib/services/reading/report/coverage';
import { outlineOf } from '@/lib/services/reading/report/report';
import type { Coverage, Report, ReportMetric } from '@/lib/services/reading/report/types';
import { countOutcomes, judgedRuns, type Need, needOf } from '@/lib/services/reading/samples/selection';
import type { OpenTask } from '@/lib/services/reading/task/open-task';
import { withSubsetValues } from '@/lib/services/reading/task/subset-values';
import { explain } from '../findings/explain';
import type { Explanation } from '../findings/types';
import { gatesOfReport } from '../gates/history';

export interface ViewedMetric extends ReportMetric, Validation {
  /** Its n as a share of the dataset, as far as this task records its size. */
  coverage: number | null;
  /** How many subsets have a value. */
  subsets: number;
}

export interface ViewedDataset extends Coverage {
  /** The items that a value should cover. */
  size: number | null;
  metrics: ViewedMetric[];
  headline: ViewedMetric | null;
  broken: Broken | null;
  /** Samples. `failed` is null where nothing says which scores fail. */
  failures: { failed: number | null; errored: number; unscored: number; needs: Need | null };
}

export interface ReportView {
  /** Without its subsets. */
  report: Report;
  /** All of the task's, or the one that the reader chose. */
  datasets: ViewedDataset[];
  explanation: Explanation;
  gates: Awaited<ReturnType<typeof gatesOfReport>>;
  previous: { id: string; dataset: string } | null;
  supersedes: string[];
}

/** The subsets of one metric on one dataset. */
export async function subsetsOf(db: Reader, { runs }: OpenTask, dataset: string, id: string): Promise<SubsetValue[]> {
  const open = runs.find(({ run }) => run.dataset === dataset);
  const metric = open?.metrics.get(id);
  if (metric) for await (const [, values] of withSubsetValues(db, open!, [metric])) return values;
  return [];
}

/** The report, arranged for reading, with what surrounds it: failures, gate checks and related tasks. */
export async function reportView(db: Reader, opened: OpenTask, dataset?: string): Promise<ReportView> {
  const { task } = opened;
  const shown = judgedRuns(opened, { dataset });
  const report = await outlineOf(db, opened);
  const byDataset = new Map(report.coverage.map((row) => [row.dataset, { row, metrics: [] as ViewedMetric[] }]));
  for (const entry of report.metrics)
    byDataset.get(entry.dataset)!.metrics.push({ ...entry, validated: null, coverage: null, subsets: 0 });

  const datasets: ViewedDataset[] = [];
  for (const judged of shown) {
    const { open, rule } = judged;
    const { row, metrics } = byDataset.get(open.run.dataset)!;
    const size = fullSize(open);
    for (const metric of metrics) {
      const { reading, detail } = open.metrics.get(metric.id)!;
      Object.assign(metric, validationOf(reading));
      metric.subsets = detail.subsets ?? 0;
      metric.coverage = coverageShare(metric.n, size);
    }
    const { failed, errored, unscored } = await countOutcomes(judged);
    const headline = metrics.find(({ id }) => id === open.primary) ?? null;
    datasets.push({
      ...row,
      size,
      metrics,
      headline,
      broken: open.run.broken,
      failures: { failed: rule && failed, errored, unscored, needs: needOf(judged) },
    });
  }

  const names = datasets.map((row) => row.dataset);
  return {
    report,
    datasets,
    explanation: await explain(db, opened, { dataset }),
    gates: await gatesOfReport(db, task.id, [...byDataset.keys()]),
    previous: (await readPreviousTask(db, task, names)) ?? null,
    supersedes: (await readSupersededBy(db, task.id)).map(({ id }) => id),
  };
}
