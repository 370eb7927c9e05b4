import { type Clusters, clusterTotals } from './clusters';
import { t975 } from './quantiles';
import { type Interval, type Summary, wilson } from './summary';

/** A value with what is known of its noise, on the reported scale. */
export interface Estimate {
  value: number;
  se: number;
  /** Items. Null where only the standard error is stated. */
  n: number | null;
  /** What a pass is worth, where the value is a share of n independent 0/1 scores. */
  unit: number | null;
  /** Of the standard error: one less than the items or the clusters. Null for one that was stated. */
  degrees: number | null;
  /** How many, where the items come in clusters. */
  clusters?: number;
}

export function shareEstimate(value: number, n: number, unit: number): Estimate {
  return { value, se: Math.sqrt((value * (unit - value)) / Math.max(1, n - 1)), n, unit, degrees: null };
}

export function statedEstimate(value: number, se: number, n: number | null): Estimate {
  return { value, se, n, unit: null, degrees: null };
}

/** Null where the scores say nothing about their spread. */
export function scoresEstimate({ mean, se, n, binary }: Summary, scale: number): Estimate | null {
  if (binary) return shareEstimate(mean! * scale, n, scale);
  return se === null ? null : { value: mean! * scale, se: se * scale, n, unit: null, degrees: n - 1 };
}

/** Null for a single cluster, and for clusters that all have one mean, which would claim certainty. */
export function clusteredEstimate(values: Float64Array, clusters: Clusters, scale: number): Estimate | null {
  const { mean, se, n, sums } = clusterTotals(values, clusters);
  if (!(se > 1e-13 * Math.abs(mean))) return null;
  return { value: mean * scale, se: se * scale, n, unit: null, degrees: sums.length - 1, clusters: sums.length };
}

/** The 95% interval: Wilson's for a share, else Student's or the normal one. */
export function intervalOf({ value, se, n, unit, degrees }: Estimate): Interval {
  if (unit !== null) return wilson((value / unit) * n!, n!).map((end) => end * unit) as Interval;
  const half = t975(degrees) * se;
  return [value - half, value + half];
}

/** The estimate of `factor` times the value, plus `offset`. */
export function rescaled(estimate: Estimate, factor: number, offset = 0): Estimate {
  if (factor === 1 && offset === 0) return estimate;
  const { value, se, n, unit, degrees, clusters } = estimate;
  const isShare = unit !== null && factor > 0 && offset === 0;
  return {
    value: value * factor + offset,
    se: se * Math.abs(factor),
    n,
    unit: isShare ? unit * factor : null,
    degrees,
    clusters,
  };
}

export function totalItems(parts: readonly { n: number | null }[]): number | null {
  return parts.some(({ n }) => n === null) ? null : parts.reduce((sum, { n }) => sum + n!, 0);
}

/** The weighted mean of independent estimates, of which there is at least one. */
export function combineEstimates(parts: readonly { weight: number; estimate: Estimate }[]): Estimate {
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  const value = parts.reduce((sum, { weight, estimate }) => sum + weight * estimate.value, 0) / total;
  const variance = parts.reduce((sum, { weight, estimate }) => sum + (weight * estimate.se) ** 2, 0);
  return statedEstimate(value, Math.sqrt(variance) / total, totalItems(parts.map(({ estimate }) => estimate)));
}
