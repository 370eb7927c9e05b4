import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';

/** The chance of `hits` or more in `n` tries. */
export const binomialTail = (hits: number, n: number, chance: number) =>
  hits <= 0 ? 1 : binomialCdf(n - hits, n, 1 - chance);
