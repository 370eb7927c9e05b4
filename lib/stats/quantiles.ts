import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

/** The standard normal's 0.975 quantile: the half-width of a 95% interval, in standard errors. */
export const Z_975 = 1.959963984540054;

const tByDegrees = new Map<number, number>();

/** Student's 0.975 quantile, or with no degrees the normal's. Kept, because finding one is a search and runs share a few sizes. */
export function t975(degrees: number | null): number {
  if (degrees === null) return Z_975;
  let quantile = tByDegrees.get(degrees);
  if (quantile === undefined) {
    quantile = tQuantile(0.975, degrees);
    tByDegrees.set(degrees, quantile);
  }
  return quantile;
}

/** The chance of more than `z`, by Student's distribution or, with no degrees, the normal one. */
export function upperTail(z: number, degrees: number | null): number {
  if (Math.abs(z) === Infinity) return z > 0 ? 0 : 1;
  return degrees === null ? normalCdf(-z, 0, 1) : tCdf(-z, degrees);
}

/** Degrees are rounded down to about this many steps for each doubling, so that few quantiles are searched for. */
const STEPS_PER_DOUBLING = 16;

/** Gives a z at or above which the one-sided p is at most `level`, for so many degrees. Infinite ones are the normal's. */
export function criticalValues(level: number): (degrees: number) => number {
  const normal = -normalQuantile(level, 0, 1);
  const known = new Map<number, number>();
  return (degrees) => {
    if (degrees === Infinity) return normal;
    const rounded = degrees - (degrees % Math.max(1, 2 ** Math.floor(Math.log2(degrees)) / STEPS_PER_DOUBLING));
    return known.get(rounded) ?? known.set(rounded, -tQuantile(level, rounded)).get(rounded)!;
  };
}
