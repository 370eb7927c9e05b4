import type { Reader } from '@/db/executor';
import { readValues } from '@/db/queries/figures';
import { readRuns } from '@/db/queries/runs';
import type { RunRow, TaskRow } from '@/db/rows';
import { isDirected } from '@/lib/domain/decision/order';
import type { GateCondition } from '@/lib/domain/definitions';
import { findTask, taskState } from '@/lib/services/reading/task/find';
import type { OpenMetric, OpenRun } from '@/lib/services/reading/task/open-task';
import { standingBaseline } from '@/lib/services/reading/task/rereadings';
import { MIN_ITEMS_FOR_TIE, NO_WORSE_LEVEL } from '@/lib/stats/no-worse';
import { formatCount, formatPercent, plural } from '@/lib/view/format';
import { noWorseThan } from '../compare/no-worse';
import type { BaselineFigures, Finding } from './types';

export function whyNoStandard({ status, superseded_by }: TaskRow): string | null {
  if (status !== 'completed') return `is ${status}, not completed`;
  return superseded_by === null ? null : `is superseded by ${superseded_by}`;
}

/** The baseline's run on the dataset, or why it is no standard to meet. */
async function baselineRun(
  db: Reader,
  task: TaskRow,
  dataset: string,
  { summary }: OpenMetric,
): Promise<RunRow | string> {
  const fault = whyNoStandard(task);
  if (fault) return fault;
  const run = (await readRuns(db, [task.key])).find((run) => run.dataset === dataset);
  if (!run) return `has no run on ${dataset}`;
  if (!run.finished) return `did not finish ${dataset}`;
  if (!(await readValues(db, [run.key], summary.metric)).has(run.key)) return `has no value for ${summary.metric}`;
  return run;
}

/** Passes where a test shows the report to be within the margin. "Not significantly worse" is not enough. */
export async function againstBaseline(
  db: Reader,
  { run }: OpenRun,
  metric: OpenMetric,
  condition: GateCondition,
  minCoverage: number,
): Promise<Finding & { baseline?: BaselineFigures }> {
  const named = await findTask(db, condition.no_worse_than!);
  if (!named) return { passed: false, reason: `There is no baseline report ${condition.no_worse_than}.` };
  const task = await standingBaseline(db, named, run.dataset);
  const baseline: BaselineFigures = {
    report_id: task.id,
    digest: taskState(task).digest,
    ...{ evidence: null, shared: null, difference: null, ci: null, p_noninferior: null },
  };
  const unmet = (reason: string) => ({ passed: false, reason, baseline });

  const { id, better } = metric.reading;
  if (!isDirected(better)) {
    return unmet(`${id} has no direction, so nothing is worse. Describe it with "better: higher" or "lower".`);
  }
  const standard = await baselineRun(db, task, run.dataset, metric);
  if (typeof standard === 'string') return unmet(`The baseline ${task.id} ${standard}.`);
  if (!run.finished) return unmet('It is not tested against the baseline until it is finished.');

  const test = await noWorseThan(db, { baseline: standard, run, metric: id, better, margin: condition.margin! });
  const { evidence, shared, difference, ci, p_noninferior } = test;
  Object.assign(baseline, { evidence, shared, difference, ci, p_noninferior });
  if (!shared) {
    const [own, theirs] = [metric.summary.n, test.baselineItems];
    if (own && theirs && theirs / own < minCoverage) {
      const items = `${plural(theirs, 'item')} against its ${formatCount(own)}`;
      return unmet(`The baseline has only ${items}, under the ${formatPercent(minCoverage)} required.`);
    }
    return { passed: test.shown, reason: test.reason, baseline };
  }
  const larger = shared + Math.max(test.only_a!, test.only_b!);
  if (shared / larger < minCoverage) {
    const items = `${formatCount(shared)} of ${formatCount(larger)} scored items`;
    return unmet(`It shares only ${items} with the baseline, under the ${formatPercent(minCoverage)} required.`);
  }
  // Identical scores need no test, but a handful of them is no evidence.
  if (test.shown && shared < MIN_ITEMS_FOR_TIE && (p_noninferior ?? 1) > NO_WORSE_LEVEL) {
    return unmet(`It shares ${plural(shared, 'item')} with the baseline: too few items to call a tie.`);
  }
  return { passed: test.shown, reason: test.reason, baseline };
}
