/** A task's values as its reviewers would have them, beside the recorded ones. */
import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { countReviews, readRunsWithReviews } from '@/db/queries/reviews';
import { failureRule, outcomeOf } from '@/lib/domain/outcome';
import { isJudgement } from '@/lib/domain/review';
import { missingVector, unpackVector } from '@/lib/packing/vector';
import { summarise } from '@/lib/stats/summary';
import { columnFormat, plural } from '@/lib/view/format';
import { type Correction, correctedScores, itemMeans } from '../arms/within';
import type { OpenMetric, OpenTask } from '../task/open-task';
import { badItemsOf, correctionOf, type ReviewedRun, readReviewedRuns, reviewedRun } from './corrections';

export const ONLY_FAILURES =
  'Only failures were reviewed. Wrong passes stay unseen, so the corrected value is likely too good.';

export const correctedValueSchema = z.object({
  dataset: z.string(),
  metric: z.string(),
  value: z.number().nullable().describe("Null where the recorded value is no mean of the samples' scores."),
  n: z.number().nullable().describe('The items behind it.'),
  recorded: z.number().nullable(),
  reviewed: z.number().describe('Samples with a verdict or score on this metric.'),
  changed: z.number().describe('Those whose reviewers agree on another score than the recorded one.'),
  disputed: z.number().describe('Those whose reviewers disagree. They keep their recorded score.'),
  bad_items: z.number().describe('Items left out, whichever task of the dataset they were called bad in.'),
  only_failures: z.boolean(),
  judged: z
    .boolean()
    .describe("The scores are a judge's, so `agreement` can estimate people's value for the whole run."),
  notes: z.array(z.string()),
});
export type CorrectedValue = z.infer<typeof correctedValueSchema>;

/** How far a run was reviewed on a metric. `recorded` are its samples' scores. */
export function extentOfReview(
  { samples }: ReviewedRun,
  { reading, detail, summary }: OpenMetric,
  recorded: Float64Array,
) {
  const judged = [...samples].filter(([, { marks }]) =>
    marks.some((mark) => mark.metric === reading.id && isJudgement(mark)),
  );
  const said = judged.map(([index, { agreed }]) => ({ recorded: recorded[index]!, agreed: agreed.get(reading.id) }));
  const rule = failureRule(reading, { binary: detail.ones !== undefined, scale: summary.scale });
  const passes = (score: number) => outcomeOf(score, false, rule) === 'passed';
  return {
    reviewed: said.length,
    changed: said.filter(({ recorded, agreed }) => typeof agreed === 'number' && agreed !== recorded).length,
    disputed: said.filter(({ agreed }) => agreed === undefined).length,
    unscored: said.filter(({ agreed }) => agreed === 'pass' || agreed === 'fail').length,
    only_failures: said.length > 0 && !said.some((one) => passes(one.recorded)) && recorded.some(passes),
  };
}

export async function recordedScores({ open }: ReviewedRun, metric: string): Promise<Float64Array> {
  const packed = await open.scores(metric);
  return packed ? unpackVector(packed) : missingVector(open.run.samples);
}

async function correctedValue(
  reviewed: ReviewedRun,
  metric: OpenMetric,
  correction: Correction | null,
): Promise<CorrectedValue> {
  const { summary, reading } = metric;
  const scores = await recordedScores(reviewed, reading.id);
  const { unscored, ...extent } = extentOfReview(reviewed, metric, scores);
  const before = summary.usable ? null : summarise(itemMeans(scores, reviewed.itemOf)).mean;
  const { mean, n } = summarise(correction ? correctedScores(scores, correction, reading.id, 'items') : scores);
  const corrected = correction ? { value: mean === null ? null : mean * summary.scale, n } : summary;
  const [from, to] = [before, mean].map(columnFormat([before, mean], reading.id));
  const ofSamples = correction && before !== null ? ` Their own mean goes from ${from} to ${to}.` : '';
  const notes = [
    !summary.usable && `The recorded value is no mean of the samples' scores, so it cannot be corrected.${ofSamples}`,
    summary.usable === 1 && extent.only_failures && ONLY_FAILURES,
    unscored > 0 &&
      `A pass or fail stands for no score of this metric, so ${plural(unscored, 'sample keeps its', 'samples keep their')} own. Give a score instead.`,
  ];
  return {
    ...{ dataset: reviewed.open.run.dataset, metric: reading.id, judged: reading.kind === 'llm_judge' },
    ...(summary.usable ? { value: corrected.value, n: corrected.n } : { value: null, n: null }),
    ...{ recorded: summary.value, ...extent, bad_items: correction?.bad.size ?? 0 },
    notes: notes.filter((note) => note !== false),
  };
}

/** For each dataset with a review or a bad item: its primary metric, and every other that was marked. */
export async function correctedValues(db: Reader, { task, runs }: OpenTask): Promise<CorrectedValue[]> {
  const withReviews = await readRunsWithReviews(
    db,
    runs.map(({ run }) => run.dataset),
    'bad_item',
  );
  const others = await readReviewedRuns(
    db,
    withReviews.filter((run) => run.task_key !== task.key),
  );
  const hasOwn = (await countReviews(db, task.key)) > 0;
  const values: CorrectedValue[] = [];
  for (const open of runs) {
    const sources = others.filter((other) => other.open.run.dataset === open.run.dataset);
    if (!hasOwn && sources.length === 0) continue;
    const own = await reviewedRun(db, open);
    const marks = [...own.samples.values()].flatMap((sample) => sample.marks);
    const bad = (await badItemsOf(db, [own, ...sources], [open.run])).ofRun(open.run);
    if (marks.length + bad.size === 0) continue;
    const correction = correctionOf(own, bad, own.itemOf);
    for (const id of new Set([open.primary, ...marks.map((mark) => mark.metric)])) {
      const metric = open.metrics.get(id ?? '');
      if (metric) values.push(await correctedValue(own, metric, correction));
    }
  }
  return values;
}
