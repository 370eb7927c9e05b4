import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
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
