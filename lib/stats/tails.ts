import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';

/** The chance of `hits` or more in `n` tries. */
export const binomialTail = (hits: number, n: number, chance: number) =>
  hits <= 0 ? 1 : binomialCdf(n - hits, n, 1 - chance);

/** The chance that `drawn` of `all` things hold `hits` or more of the `marked` ones. */
export function hypergeometricTail(hits: number, drawn: number, marked: number, all: number): number {
  const ratio = (k: number) => ((marked - k) * (drawn - k)) / ((k + 1) * (all - marked - drawn + k + 1));
  const mode = Math.floor(((drawn + 1) * (marked + 1)) / (all + 2));
  const [least, most] = [Math.max(0, drawn + marked - all), Math.min(drawn, marked)];
  let [tail, total] = [0, 0];
  // Weights relative to the likeliest count's, outwards until they vanish.
  for (let k = mode, weight = 1; k <= most && weight > 1e-300; weight *= ratio(k++)) {
    total += weight;
    if (k >= hits) tail += weight;
  }
  for (let k = mode - 1, weight = 1; k >= least && weight > 1e-18; k--) {
    weight /= ratio(k);
    total += weight;
    if (k >= hits) tail += weight;
  }
  return tail / total;
}
