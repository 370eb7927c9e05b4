import type { ReportedValue } from '@/lib/domain/records';
import { combineEstimates, type Estimate, intervalOf, scoresEstimate, shareEstimate } from '@/lib/stats/estimate';
import type { Interval, Summary } from '@/lib/stats/summary';
import { estimateFromStated } from './stated';

export interface Figure {
  value: number | null;
  n: number | null;
  ci: Interval | null;
  estimate: Estimate | null;
  scale: number;
  usable: boolean;
  note?: string;
}

export const THOSE_ALONE = 'Failures and changed items cover those alone.';

const short = (value: number) => Number(value.toPrecision(6));

export function fromScores(summary: Summary, scale: number): Figure {
  const { mean, n, ci } = summary;
  const estimate = scoresEstimate(summary, scale);
  const value = mean === null ? null : mean * scale;
  return { value, n, ci: ci && [ci[0] * scale, ci[1] * scale], estimate, scale, usable: value !== null };
}

export const withInterval = (estimate: Estimate | null) => ({ estimate, ci: estimate && intervalOf(estimate) });

/** One unit of the last decimal, as sources round their parts before the whole; else single precision. */
function toleranceOf({ value, decimals }: ReportedValue): number {
  return decimals === undefined ? Math.abs(value!) * 1e-6 + 1e-12 : 1.000001 * 10 ** -decimals;
}

/**
 * The source's figure is the value. The scores lend it an interval only if they reproduce it; else what is stated does.
 * `items` is how many items have a sample at all, and `countable` whether n counts independent items.
 */
export function reconcile(reported: ReportedValue, scores: Summary, items: number, countable: boolean): Figure {
  const n = reported.n ?? null;
  const value = Number.isFinite(reported.value) && n !== 0 ? reported.value : null;
  const usual = reported.scale ?? 1;
  const unusable = (note?: string, isCount = countable): Figure => ({
    value,
    n,
    ...withInterval(value === null ? null : estimateFromStated(reported, isCount)),
    scale: usual,
    usable: false,
    note,
  });
  if (value === null) return unusable(reported.caveat);
  if (scores.mean === null) return unusable(reported.caveat ?? 'The source has no per-item scores for this metric.');
  if (n !== null && n > items) {
    return unusable(`Only ${items} of the ${n} items behind this value have a sample. ${THOSE_ALONE}`);
  }
  const scale = [usual, usual === 1 ? 100 : 1].find(
    (factor) => Math.abs(scores.mean! * factor - value) <= toleranceOf(reported),
  );
  if (scale !== undefined) return { ...fromScores(scores, scale), value };
  return unusable(
    reported.caveat ??
      `${scores.n === 1 ? 'The one per-item score is' : `The ${scores.n} per-item scores average`} ${short(scores.mean)}, which does not give the reported ${short(value)}.`,
    // Where every item has a score and they give another value, it is no share of those items.
    countable && scores.n < (n ?? items),
  );
}

function pooledEstimate(parts: readonly Figure[], value: number, n: number): Estimate | null {
  if (parts.some(({ estimate }) => !estimate)) return null;
  const [unit, ...others] = new Set(parts.map(({ estimate }) => estimate!.unit));
  if (unit && others.length === 0) return shareEstimate(value, n, unit);
  return combineEstimates(parts.map((part) => ({ weight: part.n!, estimate: part.estimate! })));
}

/** A dataset's value where the source reports only its subsets and their scores cannot be pooled. */
export function weightedMean(parts: readonly Figure[]): Figure {
  const measured = parts.filter((part) => part.value !== null);
  const n = measured.reduce((sum, part) => sum + (part.n ?? Number.NaN), 0);
  const unusable = { ci: null, estimate: null, scale: measured[0]?.scale ?? 1, usable: false };
  if (!(n > 0)) return { ...unusable, value: null, n: null, note: 'The source reports this metric for subsets only.' };
  const value = measured.reduce((sum, part) => sum + part.value! * part.n!, 0) / n;
  return {
    ...unusable,
    ...withInterval(pooledEstimate(measured, value, n)),
    value,
    n,
    note: 'The mean of the reported subsets, weighted by their items.',
  };
}
