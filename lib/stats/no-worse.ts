import type { ClusterTotals } from './clusters';
import { differencesOf, type Pairs } from './pairs';
import { upperTail } from './quantiles';
import { tangoStatistic } from './tango';

/** The likelihood test's p is trusted from this many shared items. */
export const MIN_ITEMS_FOR_TIE = 30;
/** An arm is shown no worse where its one-sided p is at most this. */
export const NO_WORSE_LEVEL = 0.025;

export interface NoWorseTest {
  /** One-sided. Null where scores other than 0/1 have too few shared items. */
  p: number | null;
  /** The evidence in standard errors, which grows with the root of n. At most 0 where B is past the margin. */
  z: number;
  /** For scores other than 0/1: the chance that a collapse which puts B past the margin shows on none of the items. */
  unseen?: number;
}

/** Tests that B is no worse than A by `margin`, on the reported scale. The pairs hold at least one item. */
export function testNoWorse(pairs: Pairs, better: 'higher' | 'lower', margin: number): NoWorseTest {
  const { n, unit, higher, lower } = pairs;
  const sign = better === 'higher' ? 1 : -1;
  if (unit !== null) return byCounts(n, higher + lower, sign * (higher - lower), margin / unit);
  const test = likelihoodTest(pairs, sign, margin);
  return n < MIN_ITEMS_FOR_TIE ? { ...test, p: null } : test;
}

/** Tango's test, from the items on which the two differ, B's net wins and the margin as a share. */
export function byCounts(n: number, differing: number, net: number, margin: number) {
  const counts = { wins: (differing + net) / 2, losses: (differing - net) / 2, n };
  const z = margin > 1 ? Infinity : tangoStatistic(counts, -margin);
  return { p: upperTail(z, null), z };
}

export function byLikelihood(logRatio: number, n: number) {
  const z = Math.sqrt(2 * logRatio);
  // The doubling is a safety factor for skewed scores.
  return { p: z === 0 ? 1 : 2 * upperTail(z, n - 1), z };
}

/** `room` is how far B's mean is inside the margin, and `floor` what a collapsed item would count in its place. */
export function chanceUnseen(n: number, room: number, floor: number): number {
  return room <= 0 ? 1 : floor >= 0 ? 0 : (-floor / (room - floor)) ** n;
}

const collapseFloor = ({ meanOfA, least, most }: Pairs, sign: number, margin: number) =>
  Math.min(0, sign * least, sign * most) - sign * meanOfA + margin;

function likelihoodTest(pairs: Pairs, sign: number, margin: number) {
  const unseen = chanceUnseen(pairs.n, sign * pairs.mean + margin, collapseFloor(pairs, sign, margin));
  return { ...byLikelihood(logLikelihoodRatio(pairs, sign, margin), pairs.n), unseen };
}

/** The likelihood test with clusters in the place of items. A t test alone would miss that a whole cluster can collapse. */
export function noWorseByClusters(pairs: Pairs, { sums, sizes }: ClusterTotals, sign: number, margin: number) {
  const meanSize = pairs.n / sums.length;
  // Each cluster carries the margin of its own items.
  const differences = sums.map((sum, at) => (sum + sign * margin * (sizes[at]! - meanSize)) / meanSize);
  const { p, z, unseen } = likelihoodTest({ ...pairs, n: sums.length, differences }, sign, margin);
  return { p: Math.max(p, unseen), z };
}

const MAX_STEPS = 100;

/**
 * The empirical likelihood ratio against "B is worse by the whole margin", where that hypothesis may put weight on a
 * collapse to the worst score, though the sample holds none: the maximum of sum(ln(1 + k x)) over 0 <= k <= -1/floor.
 */
function logLikelihoodRatio(pairs: Pairs, sign: number, margin: number) {
  const { n, mean } = pairs;
  if (sign * mean + margin <= 0) return 0;
  const differences = differencesOf(pairs);
  let floor = collapseFloor(pairs, sign, margin);
  for (let i = 0; i < n; i++) floor = Math.min(floor, sign * differences[i]! + margin);
  if (floor >= 0) return Infinity;

  // The sum is concave in k, so Newton's method finds its peak; a step that leaves the bracket halves it instead.
  const bound = -1 / floor;
  let low = 0;
  let high = bound;
  let boundTried = false;
  let k = 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    let slope = 0;
    let curvature = 0;
    for (let i = 0; i < n; i++) {
      const x = sign * differences[i]! + margin;
      const term = x / Math.max(0, 1 + k * x);
      slope += term;
      curvature += term * term;
    }
    if (slope >= 0) low = k;
    else high = k;
    // slope^2 / curvature is twice what is left to gain.
    if (low === bound || (slope * slope) / curvature < 1e-13) break;
    const next = k + slope / curvature;
    if (next >= bound && !boundTried) [k, boundTried] = [bound, true];
    else k = k < bound && next > low && next < high ? next : (low + high) / 2;
  }
  let sum = 0;
  for (let i = 0; i < n; i++) sum += Math.log1p(k * (sign * differences[i]! + margin));
  return Math.max(0, sum);
}
