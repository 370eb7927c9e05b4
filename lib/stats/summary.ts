import { t975, Z_975 } from './quantiles';

export type Interval = [number, number];

export interface Summary {
  n: number;
  mean: number | null;
  /** The mean's 95% interval. Null where the scores say nothing about their spread. */
  ci: Interval | null;
  /** The mean's standard error, where the interval is Student's. */
  se: number | null;
  /** There are scores, and each is 0 or 1. */
  binary: boolean;
}

/** Summarises per-item scores, in which NaN is missing. `continuous` scores, such as costs, are never a pass rate. */
export function summarise(values: Float64Array, continuous = false): Summary {
  let n = 0;
  let sum = 0;
  let lost = 0;
  let binary = !continuous;
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (Number.isNaN(value)) continue;
    n++;
    // Compensated, so that the same scores in another order have the same mean.
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
    if (value !== 0 && value !== 1) binary = false;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  if (n === 0) return { n, mean: null, ci: null, se: null, binary: false };
  if (binary) return summaryOfPasses(sum, n);
  // A t interval of equal scores has no width, which would claim a certainty that a sample cannot give.
  if (least === most) return { n, mean: least, ci: null, se: null, binary };
  const mean = (sum + lost) / n;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i]! - mean;
    if (!Number.isNaN(deviation)) squares += deviation * deviation;
  }
  const se = Math.sqrt(squares / (n - 1) / n);
  const half = t975(n - 1) * se;
  return {
    n,
    mean: Number.isFinite(mean) ? mean : null,
    ci: Number.isFinite(half) ? [mean - half, mean + half] : null,
    se: Number.isFinite(half) ? se : null,
    binary,
  };
}

/** Of `n` scores, at least one, that are each 0 or 1. */
export function summaryOfPasses(ones: number, n: number): Summary {
  return { n, mean: ones / n, ci: wilson(ones, n), se: null, binary: true };
}

/** Wilson's 95% score interval for `hits` out of `n`. */
export function wilson(hits: number, n: number): Interval {
  const z2 = Z_975 * Z_975;
  const centre = (hits + z2 / 2) / (n + z2);
  const half = (Z_975 * Math.sqrt((hits * (n - hits)) / n + z2 / 4)) / (n + z2);
  return [hits === 0 ? 0 : centre - half, hits === n ? 1 : centre + half];
}

/** The value that `share` (0 to 1) of the scores lie below, interpolated linearly. NaN is missing. */
export function percentile(values: Float64Array, share: number): number | null {
  const present = new Float64Array(values.length);
  let n = 0;
  for (let i = 0; i < values.length; i++) if (!Number.isNaN(values[i])) present[n++] = values[i]!;
  if (n === 0) return null;
  const position = share * (n - 1);
  const index = Math.floor(position);
  const below = select(present, n, index);
  if (index === position) return below;
  let above = Infinity;
  for (let i = index + 1; i < n; i++) if (present[i]! < above) above = present[i]!;
  return below + (above - below) * (position - index);
}

/** Hoare's selection: moves the `rank`th least of the first `n` values to its sorted place, with none less after it. */
function select(values: Float64Array, n: number, rank: number): number {
  let left = 0;
  let right = n - 1;
  for (let round = 0; left < right; round++) {
    // Some orders defeat the middle pivot; sorting what is left bounds their cost.
    if (round === 64) return values.subarray(left, right + 1).sort()[rank - left]!;
    const pivot = values[(left + right) >> 1]!;
    let i = left;
    let j = right;
    while (i <= j) {
      while (values[i]! < pivot) i++;
      while (values[j]! > pivot) j--;
      if (i > j) break;
      const swapped = values[i]!;
      values[i++] = values[j]!;
      values[j--] = swapped;
    }
    if (j < rank) left = i;
    if (rank < i) right = j;
  }
  return values[rank]!;
}
