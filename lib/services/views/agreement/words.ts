import { DEFAULT_MIN_KAPPA, LEAST_LABELS, nextRound, wholeRounds } from '@/lib/domain/validation';
import { isGrowing, type Labels } from '@/lib/services/reading/judges/labels';
import { columnFormat, formatCount, formatInterval, formatPercent, plural } from '@/lib/view/format';
import { formatCoefficient, validationClause } from '@/lib/view/validation-text';
import { REVIEWS } from './query';
import type { Ratings } from './ratings';
import type { OpenJudge } from './subject';
import type { JudgeAgreement } from './types';

type Figures = Omit<JudgeAgreement, 'reasons' | 'notes'>;

function headline({ n, total, basis, against, agreement, graded, kappa, ci, rank_correlation }: Figures): string {
  if (n === 0) return `No sample that the judge scored has a label in ${against} yet.`;
  const samples = {
    complete: `all ${plural(n, 'sample')}`,
    random: `${plural(n, 'sample')} drawn at random from ${formatCount(total)}`,
    chosen: `a chosen ${formatCount(n)} of ${plural(total, 'sample')}`,
  }[basis];
  const [name, value, interval] = graded
    ? ['a rank correlation', rank_correlation?.value, rank_correlation?.ci]
    : ['a kappa', kappa, ci];
  const both = `On ${samples}, the judge and ${against === REVIEWS ? 'the reviewers' : against}`;
  const equal = `agree on ${formatPercent(agreement)}`;
  if (!interval) return `${both} ${equal}. The scores vary too little for ${name}.`;
  const figure = `${name} of ${formatCoefficient(value)} ${formatInterval(interval, formatCoefficient)}`;
  return graded ? `${both} have ${figure}.` : `${both} ${equal}, with ${figure}.`;
}

export function reasonsOf(figures: Figures, isPeople: boolean): string[] {
  const { judge, corrected, validation, against } = figures;
  const sentences = [headline(figures)];
  if (validation.validated !== null) sentences.push(`The judge is ${validationClause(validation)}.`);
  if (corrected) {
    const format = columnFormat([corrected.value, corrected.judge_mean], judge);
    const interval = corrected.ci ? ` ${formatInterval(corrected.ci, format)}` : '';
    sentences.push(
      `${isPeople ? 'People' : against} would have given the whole run ${format(corrected.value)}${interval}, where the judge gave ${format(corrected.judge_mean)}.`,
    );
  }
  return sentences;
}

function whyChosen({ judge }: OpenJudge, labels: Labels, ratings: Ratings | null): string {
  if (isGrowing(judge) || (ratings && isGrowing(ratings))) return 'The task is still running';
  if (ratings && !ratings.isOfSameOutputs)
    return `${ratings.run.task_id} is not recorded as a scoring of the same outputs, and its samples were paired by their ids alone`;
  if (ratings) return 'The ratings cover a part of the run that was not drawn by the random queue';
  return labels.isTooSifted
    ? 'Over a tenth of the samples were called bad items'
    : 'These samples were chosen, not drawn at random';
}

/** What stands between these labels and the judge's validation. */
function hindrance(own: OpenJudge, labels: Labels, ratings: Ratings | null): string | false {
  const { id, kind } = own.reading;
  const definition = own.definitions.metrics.get(id);
  const n = labels.indexes.length;
  if (n === 0) return false;
  if (labels.basis === 'chosen')
    return `${whyChosen(own, labels, ratings)}, so these labels neither validate nor correct the judge.`;
  if (ratings?.reading.kind === 'llm_judge')
    return `${ratings.reading.id} is a judge's opinion too, so it validates nothing.`;
  if (ratings && definition?.human_ratings !== ratings.reading.id)
    return `If ${ratings.reading.id} holds people's ratings, say so with "human_ratings: ${ratings.reading.id}" in the description of ${id}. Until then it validates nothing.`;
  if (kind !== 'llm_judge')
    return `Nothing says that a judge gave ${id}. Describe it with "kind: llm_judge" for these labels to validate one.`;
  if (!own.judge.run.counted) return 'This task is archived or superseded, so its labels validate nothing.';
  if (labels.basis === 'complete')
    return n < LEAST_LABELS && !own.reading.agreement && `Validation takes at least ${LEAST_LABELS} labels.`;
  return (
    wholeRounds(n) < n &&
    `Validation goes by whole rounds, and counts ${formatCount(wholeRounds(n))} of these labels until there are ${formatCount(nextRound(n))}. The bar is ${definition?.min_kappa ?? DEFAULT_MIN_KAPPA}.`
  );
}

export function notesOf(own: OpenJudge, labels: Labels, ratings: Ratings | null): string[] {
  const { run, detail } = own.judge;
  const { basis, setAside, leftOut, isThresholded, isMirrored } = labels;
  const unscored = run.samples - detail.scored;
  const isGrouped =
    run.samples > run.recorded! || (detail.cluster ?? own.definitions.datasets.get(run.dataset)?.cluster);
  const why =
    basis === 'random'
      ? 'Only the queue counts, up to its first sample without a label.'
      : `${own.reading.id} is graded, so a label needs a score, or the metric a threshold.`;
  return [
    hindrance(own, labels, ratings),
    leftOut > 0 && `Left out: ${plural(leftOut, 'other marked sample')}. ${why}`,
    setAside > 0 && `Left out: ${plural(setAside, 'bad item')}.`,
    unscored > 0 && `The judge gave no score to ${plural(unscored, 'sample')}, which no figure here covers.`,
    isThresholded === true &&
      "The labels are verdicts, so the judge's grades are read by the metric's threshold, and not corrected.",
    isMirrored === true && `${ratings!.reading.id} runs the other way, and was turned round.`,
    Boolean(isGrouped) &&
      basis !== 'chosen' &&
      'The intervals take the samples as independent. With repeats or clusters they may be too narrow.',
  ].filter((note) => note !== false);
}
