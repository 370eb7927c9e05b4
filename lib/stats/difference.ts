import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import type { Pairs } from './pairs';
import { t975, upperTail } from './quantiles';
import type { Interval } from './summary';
import { tangoInterval, tangoStatistic } from './tango';

export const TESTS = ['mcnemar', 'paired_t', 'sign', 'clustered_t', 'farrington_manning', 'z'] as const;

export interface DifferenceTest {
  test: (typeof TESTS)[number];
  /** B minus A. */
  difference: number;
  ci: Interval | null;
  /** Two-sided. */
  p: number;
  /** The difference in standard errors. It grows with the root of n, which tells how many items are needed. */
  z: number;
}

/** Tests whether two arms differ on their shared items, of which there is at least one. */
export function testDifference(pairs: Pairs): DifferenceTest {
  const { n, mean, higher, lower, unit, squares } = pairs;
  const counts = { wins: higher, losses: lower, n };
  if (unit !== null) {
    const [low, high] = tangoInterval(counts);
    const z = tangoStatistic(counts, 0);
    return { test: 'mcnemar', difference: mean, ci: [low * unit, high * unit], p: signTest(higher, lower), z };
  }
  // With no spread, t is infinite and would claim certainty from two items. Their signs still count.
  if (pairs.constant) {
    return { test: 'sign', difference: mean, ci: null, p: signTest(higher, lower), z: tangoStatistic(counts, 0) };
  }
  const error = Math.sqrt(squares / (n - 1) / n);
  const half = t975(n - 1) * error;
  const z = mean / error;
  return {
    test: 'paired_t',
    difference: mean,
    ci: [mean - half, mean + half],
    p: 2 * upperTail(Math.abs(z), n - 1),
    z,
  };
}

/** The exact sign test, which on 0/1 scores is McNemar's. */
function signTest(higher: number, lower: number): number {
  if (Math.abs(higher - lower) <= 1) return 1;
  return Math.min(1, 2 * binomialCdf(Math.min(higher, lower), higher + lower, 0.5));
}
