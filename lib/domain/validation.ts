/** When a judge counts as validated. */
import type { Interval } from '@/lib/stats/summary';

export const DEFAULT_MIN_KAPPA = 0.6;
export const LEAST_LABELS = 30;

/** How a judge agrees with the random or complete labels of every run that it scored. */
export interface Agreement {
  statistic: 'kappa' | 'rank_correlation';
  value: number;
  ci: Interval;
  n: number;
  bar: number;
  /** The interval's lower end is over the bar. */
  passes: boolean;
  /** Where most of the labels are. */
  report: string;
  dataset: string;
  metric: string;
}

export interface Validation {
  /** It passes its bar, or is stated to be validated. Null where the scores are no judge's. */
  validated: boolean | null;
  agreement?: Agreement;
}

/**
 * Random labels validate in rounds of 30, 60, 120 and so on. Were each label a new chance to pass, stopping at a lucky
 * one would validate many a judge that is under the bar.
 */
export const wholeRounds = (labels: number) =>
  labels < LEAST_LABELS ? 0 : LEAST_LABELS * 2 ** Math.floor(Math.log2(labels / LEAST_LABELS));

export const nextRound = (labels: number) => Math.max(LEAST_LABELS, 2 * wholeRounds(labels));

/** Scores from several judges stand as the least trusted of them does. */
export function weakest(judges: readonly Validation[]): Validation {
  const trust = ({ validated, agreement }: Validation) => (agreement?.passes ? 2 : Number(validated));
  const lowerEnd = ({ agreement }: Validation) => agreement?.ci[0] ?? 1;
  const [least] = judges.toSorted((a, b) => trust(a) - trust(b) || lowerEnd(a) - lowerEnd(b));
  return validationOf(least ?? { validated: null });
}

export const validationOf = ({ validated, agreement }: Validation): Validation => ({
  validated,
  ...(agreement && { agreement }),
});
