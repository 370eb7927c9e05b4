import type { Agreement, Validation } from '@/lib/domain/validation';
import { formatCount, formatInterval } from './format';

export const STATISTIC_NAMES = { kappa: 'kappa', rank_correlation: 'rank correlation' };

export const formatCoefficient = (value: number | null | undefined) => value?.toFixed(2) ?? '';

/** `kappa 0.78, n 120`. */
export const citation = ({ statistic, value, n }: Agreement) =>
  `${STATISTIC_NAMES[statistic]} ${formatCoefficient(value)}, n ${formatCount(n)}`;

/** A few words, for a badge or a cell. */
export function validationMark({ validated, agreement }: Partial<Validation>): string {
  if (!agreement) return validated ? 'stated, not measured' : 'not validated';
  const standing = agreement.passes ? 'validated' : validated ? 'stated, not borne out' : 'not validated';
  return `${standing}: ${citation(agreement)}`;
}

/** What follows "The judge is". */
export function validationClause({ validated, agreement }: Partial<Validation>): string {
  if (!agreement)
    return validated ? 'taken as validated (stated, not measured)' : 'not validated against human ratings';
  const { statistic, value, ci, n, bar, passes } = agreement;
  const standing = passes ? 'validated' : validated ? 'stated to be validated, but not borne out' : 'not validated';
  const figure = `${STATISTIC_NAMES[statistic]} ${formatCoefficient(value)} ${formatInterval(ci, formatCoefficient)}`;
  return `${standing} against human ratings (${figure}, n ${formatCount(n)}; the lower end ${passes ? 'passes' : 'does not pass'} the bar of ${bar})`;
}
