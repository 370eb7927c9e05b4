/** Each value's cluster, as any number that stands for it. A value with 0 is a cluster of its own. */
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
  const slots = new Map<number, number>();
  const sums = new Float64Array(values.length);
  const sizes = new Float64Array(values.length);
  let [count, n, total] = [0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (Number.isNaN(value)) continue;
    const cluster = clusters[at]!;
    const slot = slots.get(cluster) ?? count++;
    if (cluster !== 0 && sizes[slot] === 0) slots.set(cluster, slot);
    sums[slot]! += value;
    sizes[slot]!++;
    total += value;
    n++;
  }
  const mean = total / n;
  let squares = 0;
  for (let at = 0; at < count; at++) squares += (sums[at]! - sizes[at]! * mean) ** 2;
  const se = count < 2 ? Number.NaN : Math.sqrt((squares * count) / (count - 1)) / n;
  return { sums: sums.subarray(0, count), sizes: sizes.subarray(0, count), n, mean, se };
}
