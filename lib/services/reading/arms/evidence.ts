import { type Contrast, contrast, type Known } from '@/lib/stats/contrast';
import { shareEstimate } from '@/lib/stats/estimate';
import { summarise } from '@/lib/stats/summary';
import { alongCommonItems, pairByItem } from './item-scores';
import type { Measure } from './measure';

/** What a value can be tested by. */
export type Basis = Pick<Measure, 'estimate' | 'scores'>;

/** Null for a value alone. */
export const basisOf = (measure: Basis): Basis | null => (measure.estimate || measure.scores ? measure : null);

/** B against A, by the strongest evidence that the two allow. Null where they cannot be tested. */
export function contrastOf(a: Basis, b: Basis): Contrast | null {
  return contrast(a.estimate, b.estimate, a.scores && b.scores && pairByItem(a.scores, b.scores));
}

/** An arm's figures as those of any other arm can meet them without being aligned. */
export function commonSide(basis: Basis): Known | undefined {
  const scores = basis.scores && alongCommonItems(basis.scores);
  return scores === basis.scores ? basis : scores ? { estimate: basis.estimate, scores } : undefined;
}

/** The share of an arm's attempts above a threshold. It pairs where each item has one attempt; repeats add no items. */
export function shareAbove(threshold: number, attempts: Float64Array, { scores, n, runs }: Measure): Basis | null {
  const values = attempts.map((value) => (Number.isNaN(value) ? value : Number(value > threshold)));
  const { mean } = summarise(values);
  if (mean === null || !n) return null;
  const pairs = scores && runs.length === 1 && scores.values.length === values.length;
  return {
    estimate: shareEstimate(mean, n, 1),
    scores: pairs ? { ...scores, values, scale: 1, continuous: false } : null,
  };
}
