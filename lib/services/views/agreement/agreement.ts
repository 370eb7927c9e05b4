import type { Reader } from '@/db/executor';
import { knownRange } from '@/lib/domain/range';
import { verdictScores } from '@/lib/domain/review';
import { validationOf } from '@/lib/domain/validation';
import { cellsOfLabels, type Labels, labelsFromRatings, labelsFromReviews } from '@/lib/services/reading/judges/labels';
import type { ScoredRun } from '@/lib/services/reading/judges/scored-run';
import { previewOf } from '@/lib/services/reading/samples/page';
import { openTask } from '@/lib/services/reading/task/open-task';
import { samplesAt } from '@/lib/services/reading/texts/read';
import { type Cell, rankCorrelationOf, sizeOf } from '@/lib/stats/agreement';
import { correctJudge } from '@/lib/stats/corrected-judge';
import { type Interval, summarise } from '@/lib/stats/summary';
import { confusionOf } from './confusion';
import { type AgreementQuery, REVIEWS } from './query';
import { findRatings, type Ratings } from './ratings';
import { judgesIn, type OpenJudge, openJudge } from './subject';
import type { Disagreement, JudgeAgreement } from './types';
import { notesOf, reasonsOf } from './words';

export const DISAGREEMENTS_PER_PAGE = 25;

async function labelsOf(db: Reader, judge: ScoredRun, ratings: Ratings | null, all?: boolean): Promise<Labels> {
  if (!ratings) return labelsFromReviews(db, judge, all);
  const labels = await labelsFromRatings(db, judge, ratings);
  return ratings.isOfSameOutputs ? labels : { ...labels, basis: 'chosen' };
}

/** On the scale that the judge's value is reported on, unless people graded on one of their own. */
function correctedBy({ judge, definitions }: OpenJudge, labels: Labels, cells: Cell[], ratings: Ratings | null) {
  if (labels.basis === 'chosen' || labels.isThresholded || labels.indexes.length < 2) return null;
  const ends = labels.isGraded ? null : verdictScores(judge);
  const { reading, scale } = ratings && labels.isGraded ? ratings : judge;
  const { mean, n } = summarise(judge.scores);
  const { value, se, ci } = correctJudge(mean!, n, cells, ends ? ends.pass + ends.fail : undefined);
  const stated = definitions.metrics.get(reading.id)?.range;
  const range: Interval | null = ends
    ? [0, (ends.pass + ends.fail) * scale]
    : (stated ?? knownRange(reading.id, { value: value * scale, scale, binary: false }));
  const inRange = (own: number) => Math.min(Math.max(own * scale, range?.[0] ?? -Infinity), range?.[1] ?? Infinity);
  return {
    value: inRange(value),
    se: se * scale,
    ci: ci && (ci.map(inRange) as Interval),
    judge_mean: mean! * judge.scale,
  };
}

async function disagreementsOf(db: Reader, judge: ScoredRun, labels: Labels, offset: number): Promise<Disagreement[]> {
  const gapAt = (index: number) => Math.abs(labels.pairAt(index).reduce((a, b) => a - b));
  const page = labels.indexes
    .filter((index) => gapAt(index) > 0)
    .map((index) => ({ index, gap: gapAt(index) }))
    .sort((a, b) => b.gap - a.gap || a.index - b.index)
    .slice(offset, offset + DISAGREEMENTS_PER_PAGE);
  const found: Disagreement[] = [];
  const positions = page.map(({ index }) => judge.positionOf(index));
  for await (const { position, sample } of samplesAt(db, judge.run.key, positions)) {
    const { index } = page[found.length]!;
    const { item, subset, repeat, input, output, explanations } = sample;
    const [score, human] = labels.pairAt(index);
    const { author = null, note = null } = labels.markAt?.(index) ?? {};
    found.push({
      ...{ item, subset, repeat, position, judge: score, human, author, note },
      ...{ input: previewOf(input), output: previewOf(output) },
      reasoning: Object.hasOwn(explanations, judge.reading.id) ? explanations[judge.reading.id]! : null,
    });
  }
  return found;
}

/** How one run's scores from a judge agree with people's, and what people would have given the whole run. */
export async function judgeAgreement(db: Reader, query: AgreementQuery): Promise<JudgeAgreement> {
  const opened = await openTask(db, query.report);
  const own = await openJudge(db, opened, query);
  const { judge, subject } = own;
  const { ratings, choices } = await findRatings(db, own, query);
  const labels = await labelsOf(db, judge, ratings, query.all_marks);
  const cells = cellsOfLabels(labels);
  const n = labels.indexes.length;
  const equal = sizeOf(cells.filter(([score, label]) => score === label));
  const ends = labels.isGraded ? null : labels.isThresholded ? { pass: 1, fail: 0 } : verdictScores(judge);
  const { classes, table, kappa } = confusionOf(cells, ends);
  const { markAt } = labels;
  const figures = {
    ...subject,
    ...{
      against: ratings?.reading.id ?? REVIEWS,
      against_report: (ratings ?? judge).run.task_id,
      basis: labels.basis,
      n,
    },
    ...{
      agreement: n > 0 ? equal / n : null,
      graded: labels.isGraded,
      kappa: kappa?.value ?? null,
      ci: kappa?.ci ?? null,
    },
    rank_correlation: labels.isGraded ? rankCorrelationOf(cells) : null,
    ...{ classes, table, corrected: correctedBy(own, labels, cells, ratings), validation: validationOf(own.reading) },
    authors: markAt ? [...new Set(labels.indexes.map((index) => markAt(index).author))] : [],
    disagreements_total: n - equal,
    disagreements: await disagreementsOf(db, judge, labels, query.offset ?? 0),
    choices: {
      datasets: opened.runs.filter(({ metrics }) => metrics.has(subject.judge)).map(({ run }) => run.dataset),
      judges: [...new Set([...judgesIn(own.open).map(({ reading }) => reading.id), subject.judge])],
      against: choices,
    },
  };
  const isPeople = !ratings || own.definitions.metrics.get(subject.judge)?.human_ratings === ratings.reading.id;
  return { ...figures, reasons: reasonsOf(figures, isPeople), notes: notesOf(own, labels, ratings) };
}
