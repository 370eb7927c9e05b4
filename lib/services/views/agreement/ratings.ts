/** Finds the metric that a judge is held against, in its own run or in another scoring of the same outputs. */
import type { Reader } from '@/db/executor';
import { readMetricSets } from '@/db/queries/metrics';
import { readRuns } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { isAmount, parseMetricId } from '@/lib/domain/metric-id';
import { nearestHint } from '@/lib/domain/nearest';
import { sameOutputs } from '@/lib/services/reading/judges/same-outputs';
import { readScoredRun, type ScoredRun } from '@/lib/services/reading/judges/scored-run';
import { requireTask } from '@/lib/services/reading/task/find';
import { type AgreementQuery, REVIEWS } from './query';
import type { OpenJudge } from './subject';

export interface Ratings extends ScoredRun {
  /** Its task is the judge's own, or is recorded as a scoring of the same outputs. */
  isOfSameOutputs: boolean;
}

async function runOf(db: Reader, id: string, dataset: string): Promise<RunRow> {
  const run = (await readRuns(db, [(await requireTask(db, id)).key])).find((own) => own.dataset === dataset);
  if (run) return run;
  throw new Problem('invalid', `against_report: ${id} has no results on ${dataset}.`, { field: 'against_report' });
}

/** `ratings` is null where the judge is held against reviews. `choices` are what `against` could be. */
export async function findRatings(db: Reader, { judge, definitions }: OpenJudge, query: AgreementQuery) {
  const scorings = await sameOutputs(db)(judge.run);
  const runs = query.against_report ? [await runOf(db, query.against_report, judge.run.dataset)] : scorings;
  const sets = await readMetricSets(
    db,
    runs.map((run) => run.metric_set_key),
  );
  const offered = runs
    .flatMap((run) => sets.get(run.metric_set_key)!.map((metric) => ({ run, metric })))
    .filter(({ run, metric }) => !isAmount(metric) && (run.key !== judge.run.key || metric !== judge.reading.id));
  const choices = [...new Set([REVIEWS, ...offered.map(({ metric }) => metric)])];
  const defined = definitions.metrics.get(judge.reading.id)?.human_ratings;
  const against = query.against ?? (defined !== undefined && choices.includes(defined) ? defined : REVIEWS);
  if (against === REVIEWS) return { ratings: null, choices };
  const exact = offered.filter(({ metric }) => metric === against);
  const named = exact.length > 0 ? exact : offered.filter(({ metric }) => parseMetricId(metric).name === against);
  for (const { run, metric } of named) {
    const scored = await readScoredRun(db, run, metric, definitions);
    const isOfSameOutputs = scorings.some(({ key }) => key === run.key);
    if (scored) return { ratings: { ...scored, isOfSameOutputs } satisfies Ratings, choices };
  }
  const where = query.against_report ?? 'this task or another scoring of its outputs';
  const cause = `there is no other metric "${against}" with per-sample scores in ${where}.`;
  throw new Problem('invalid', `against: ${cause}${nearestHint(against, choices)}`, { field: 'against' });
}
