/** Each value's cluster, counted from 1. A value with 0 is a cluster of its own. */
export type Clusters = Uint32Array;

export interface ClusterTotals {
  /** The sum and the number of the values in each cluster that has any. */
  sums: Float64Array;
  sizes: Float64Array;
  n: number;
  mean: number;
  /** The mean's cluster-robust standard error, with the G / (G - 1) correction. NaN for a single cluster. */
  se: number;
}

/** NaN is missing. */
export function clusterTotals(values: Float64Array, clusters: Clusters): ClusterTotals {
  let last = 0;
  for (let at = 0; at < values.length; at++) last = Math.max(last, clusters[at]!);
  const slots = new Uint32Array(last + 1);
  const sums = new Float64Array(values.length);
  const sizes = new Float64Array(values.length);
  let [count, n, total] = [0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (Number.isNaN(value)) continue;
    const cluster = clusters[at]!;
    if (cluster === 0 || slots[cluster] === 0) slots[cluster] = ++count;
    sums[slots[cluster]! - 1]! += value;
    sizes[slots[cluster]! - 1]!++;
    total += value;
    n++;
  }
  const mean = total / n;
  let squares = 0;
  for (let at = 0; at < count; at++) squares += (sums[at]! - sizes[at]! * mean) ** 2;
  const se = count < 2 ? Number.NaN : Math.sqrt((squares * count) / (count - 1)) / n;
  return { sums: sums.subarray(0, count), sizes: sizes.subarray(0, count), n, mean, se };
}
