/** Whether a slice of the items has higher values than a random slice of its size would. NaN is missing. */
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { type Clusters, clusterTotals } from './clusters';
import { hypergeometricTail } from './tails';

/** A slice, and what is left beside it, needs this many items to be tried. */
export const FEWEST_ITEMS = 5;

export interface Total {
  n: number;
  sum: number;
}

export interface Population extends Total {
  variance: number;
  skewness: number;
  /** Every value is 0 or 1; every value is a whole number. */
  binary: boolean;
  whole: boolean;
}

/** Of `n` values that are each 0 or 1. */
export function populationOfPasses({ n, sum }: Total): Population {
  const mean = sum / n;
  return described({ n, sum }, sum * (1 - mean), sum * (1 - mean) * (1 - 2 * mean), true, true);
}

function described({ n, sum }: Total, squares: number, cubes: number, binary: boolean, whole: boolean): Population {
  // Equal values leave only rounding, which must not pass for a spread.
  const variance = squares / n > (1e-9 * (sum / n)) ** 2 ? squares / n : 0;
  return { n, sum, variance, skewness: cubes / n / variance ** 1.5, binary, whole };
}

export function populationOf(values: Float64Array): Population {
  let [n, sum, squares, cubes, binary, whole] = [0, 0, 0, 0, true, true];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (Number.isNaN(value)) continue;
    n++;
    sum += value;
    // Without a branch on whether it is 0 or 1, which no processor could predict.
    if (value * value === value) continue;
    binary = false;
    if (!Number.isInteger(value)) whole = false;
  }
  if (binary) return populationOfPasses({ n, sum });
  const mean = sum / n;
  for (let at = 0; at < values.length; at++) {
    const deviation = values[at]! - mean;
    if (Number.isNaN(deviation)) continue;
    squares += deviation * deviation;
    cubes += deviation * deviation * deviation;
  }
  return described({ n, sum }, squares, cubes, binary, whole);
}

/** By code. */
export function totalsOf(values: Float64Array, codes: ArrayLike<number>, count: number): Total[] {
  const [sizes, sums] = [new Uint32Array(count), new Float64Array(count)];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    if (Number.isNaN(value)) continue;
    sizes[codes[at]!]!++;
    sums[codes[at]!]! += value;
  }
  return Array.from(sizes, (n, code) => ({ n, sum: sums[code]! }));
}

/** How many times clusters multiply the variance of the mean. */
export function inflationBy(clusters: Clusters | null | undefined, values: Float64Array, all: Population): number {
  return clusters ? Math.max(1, clusterTotals(values, clusters).se ** 2 / (all.variance / all.n) || 1) : 1;
}

export const isTried = (slice: Total, all: Total) => Math.min(slice.n, all.n - slice.n) >= FEWEST_ITEMS;

/**
 * The chance that as many items, drawn at random, sum to as much. For 0/1 values this is Fisher's exact test. Otherwise
 * it comes from the draw's exact variance and skewness, by Wilson and Hilferty's cube root. `inflation` is how many
 * times the variance grows because items come in clusters.
 */
export function sliceP({ n, sum }: Total, all: Population, inflation = 1): number {
  if (all.binary && inflation === 1) return hypergeometricTail(sum, n, all.sum, all.n);
  const rest = all.n - n;
  const excess = sum - (n * all.sum) / all.n - (all.whole ? 0.5 : 0);
  if (excess <= 0 || all.variance === 0) return 1;
  const z = excess / Math.sqrt((inflation * all.variance * n * rest) / (all.n - 1));
  const skewness = (all.skewness * (rest - n) * Math.sqrt((inflation * (all.n - 1)) / (n * rest))) / (all.n - 2);
  const normal = skewness > 1e-6 ? (6 / skewness) * (Math.cbrt(1 + (skewness * z) / 2) - 1) + skewness / 6 : z;
  return normalCdf(-normal, 0, 1);
}
