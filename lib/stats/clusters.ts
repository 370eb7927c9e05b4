import { zeros } from './zeros';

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

/** Clusters numbered from 0, in order of first appearance. */
export interface Numbered {
  /** Each value's. */
  slots: Uint32Array;
  /** How many values each has. */
  sizes: Float64Array;
}

const known = new WeakMap<Clusters, Numbered>();

/** Arms mostly share one list of clusters, which is then numbered once. */
export function numbered(clusters: Clusters): Numbered {
  if (known.has(clusters)) return known.get(clusters)!;
  const byCluster = new Map<number, number>();
  const slots = new Uint32Array(clusters.length);
  let count = 0;
  for (let at = 0; at < clusters.length; at++) {
    const slot = byCluster.get(clusters[at]!);
    slots[at] = slot ?? count++;
    if (slot === undefined && clusters[at] !== 0) byCluster.set(clusters[at]!, slots[at]!);
  }
  const sizes = zeros(count);
  for (let at = 0; at < slots.length; at++) sizes[slots[at]!]!++;
  known.set(clusters, { slots, sizes });
  return known.get(clusters)!;
}

/** NaN is missing. */
export function clusterTotals(values: Float64Array, clusters: Clusters): ClusterTotals {
  const { slots, sizes: all } = numbered(clusters);
  const sums = zeros(all.length);
  const sizes = zeros(all.length);
  let n = 0;
  let total = 0;
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (Number.isNaN(value)) continue;
    sums[slots[at]!]! += value;
    sizes[slots[at]!]!++;
    total += value;
    n++;
  }
  let count = 0;
  for (let at = 0; at < sums.length; at++) {
    if (sizes[at] === 0) continue;
    sums[count] = sums[at]!;
    sizes[count++] = sizes[at]!;
  }
  const mean = total / n;
  let squares = 0;
  for (let at = 0; at < count; at++) squares += (sums[at]! - sizes[at]! * mean) ** 2;
  const se = count < 2 ? Number.NaN : Math.sqrt((squares * count) / (count - 1)) / n;
  return { sums: sums.subarray(0, count), sizes: sizes.subarray(0, count), n, mean, se };
}
