import type { Reader } from '@/db/executor';
import { readPreviousTask } from '@/db/queries/task-list';
import { readSupersededBy } from '@/db/queries/tasks';
import type { Broken } from '@/lib/domain/broken';
import { type Validation, validationOf } from '@/lib/domain/validation';
import { coverageShare, fullSize } from '@/lib/services/reading/report/coverage';
import { reportOf } from '@/lib/services/reading/report/report';
import type { Coverage, Report, ReportMetric } from '@/lib/services/reading/report/types';
import { countOutcomes, judgedRuns, type Need, needOf } from '@/lib/services/reading/samples/selection';
import type { OpenTask } from '@/lib/services/reading/task/open-task';
import { explain } from '../findings/explain';
import type { Explanation } from '../findings/types';
import { gatesOfReport } from '../gates/history';

export interface ViewedMetric extends ReportMetric, Validation {
  /** Its n as a share of the dataset, as far as this task records its size. */
  coverage: number | null;
  subsets: ReportMetric[];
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
  report: Report;
  /** All of the task's, or the one that the reader chose. */
  datasets: ViewedDataset[];
  explanation: Explanation;
  gates: Awaited<ReturnType<typeof gatesOfReport>>;
  previous: { id: string; dataset: string } | null;
  supersedes: string[];
}

/** The report, arranged for reading, with what surrounds it: failures, gate checks and related tasks. */
export async function reportView(db: Reader, opened: OpenTask, dataset?: string): Promise<ReportView> {
  const { task } = opened;
  const shown = judgedRuns(opened, { dataset });
  const report = await reportOf(db, opened);
  const byDataset = new Map(report.coverage.map((row) => [row.dataset, { row, metrics: [] as ViewedMetric[] }]));
  // A metric's subsets follow its own value.
  for (const entry of report.metrics) {
    const { metrics } = byDataset.get(entry.dataset)!;
    if (entry.subset === null) metrics.push({ ...entry, validated: null, coverage: null, subsets: [] });
    else metrics.at(-1)!.subsets.push(entry);
  }

  const datasets: ViewedDataset[] = [];
  for (const judged of shown) {
    const { open, rule } = judged;
    const { row, metrics } = byDataset.get(open.run.dataset)!;
    const size = fullSize(open);
    for (const metric of metrics) {
      Object.assign(metric, validationOf(open.metrics.get(metric.id)!.reading));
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
