/** Two arms held against each other by the strongest evidence that they allow. Differences are B minus A. */
import { type ClusterTotals, clusterTotals } from './clusters';
import { type DifferenceTest, testDifference } from './difference';
import { type Estimate, totalItems } from './estimate';
import type { Evidence } from './evidence';
import { MIN_ITEMS_FOR_TIE, type NoWorseTest, noWorseByClusters, testNoWorse } from './no-worse';
import { differencesOf, type Pairs, type Scores } from './pairs';
import { t975, upperTail } from './quantiles';
import { type Rate, ratesStatistic } from './rates';
import type { Interval } from './summary';
import { scoreInterval } from './tango';
import { noWorseCeiling, noWorseThroughThird } from './through-third';

type Method =
  | { method: 'items'; pairs: Pairs }
  | { method: 'clusters'; pairs: Pairs; totals: ClusterTotals }
  | { method: 'rates'; a: Rate; b: Rate; unit: number }
  | { method: 'errors' }
  | { method: 'mean'; parts: ContrastPart[] };

/** What an arm can be tested by. */
export interface Known {
  estimate: Estimate | null;
  scores: Scores | null;
}

export interface ContrastPart {
  weight: number;
  /** Brings it to the common scale, and is negative to turn it round. */
  factor?: number;
  contrast: Contrast;
  /** B's own figures, if its scores lie along the same items as those of every other arm that has this. */
  side?: Known;
}

export type Contrast = Method & {
  evidence: Evidence;
  difference: number;
  se: number;
  /** Of the standard error; null where it is taken as known. */
  degrees: number | null;
  /** The items that both scored, or unpaired, the lesser n. Null where that is not stated. */
  n: number | null;
  clusters: number | null;
  /** The variance that each unit of a loss would add, if the loss came from failures that the sample happens to lack. */
  fragility: number;
};

/** Paired where items are shared, else unpaired. Null where a side is a value alone, or all items are one cluster. */
export function contrast(a: Estimate | null, b: Estimate | null, pairs: Pairs | null): Contrast | null {
  if (pairs && pairs.n > 0) return paired(pairs);
  return a && b && unpaired(a, b);
}

function paired(pairs: Pairs): Contrast | null {
  const { n, mean: difference, unit, least, most } = pairs;
  const reach = unit ?? Math.max(0, most) - Math.min(0, least);
  if (!pairs.clusters) {
    const se = Math.sqrt(pairs.squares / Math.max(1, n - 1) / n);
    // Written out, since a suite makes thousands and spreading objects would take most of its time.
    return {
      evidence: 'paired',
      difference,
      n,
      pairs,
      method: 'items',
      se,
      degrees: n - 1,
      clusters: null,
      fragility: reach / n,
    };
  }
  const totals = clusterTotals(differencesOf(pairs), pairs.clusters);
  const clusters = totals.sums.length;
  if (clusters < 2) return null;
  const spread = { se: totals.se, degrees: clusters - 1, fragility: reach / clusters };
  return { evidence: 'paired', difference, n, pairs, ...spread, method: 'clusters', totals, clusters };
}

/** A share of none or all has no spread, yet is not certain: it counts as one item off. */
export const errorOf = ({ se, unit, n }: Estimate) => se || (unit === null ? 0 : unit / n!);

function unpaired(a: Estimate, b: Estimate): Contrast {
  const n = a.n === null || b.n === null ? null : Math.min(a.n, b.n);
  const fewest = Math.min(a.clusters ?? Infinity, b.clusters ?? Infinity);
  const clusters = fewest === Infinity ? null : fewest;
  const evidence = 'unpaired';
  const difference = b.value - a.value;
  const se = Math.hypot(errorOf(a), errorOf(b));
  const degrees = clusters && clusters - 1;
  const { unit } = a;
  const reach = Math.max(Math.abs(a.value), Math.abs(b.value));
  if (unit === null || unit !== b.unit)
    return {
      evidence,
      difference,
      se,
      n,
      clusters,
      degrees,
      method: 'errors',
      fragility: reach / (clusters ?? n ?? Infinity),
    };
  const rateOf = (own: Estimate) => ({ share: own.value / unit, n: own.n! });
  return {
    evidence,
    difference,
    se,
    n,
    clusters,
    degrees,
    method: 'rates',
    a: rateOf(a),
    b: rateOf(b),
    unit,
    fragility: unit / n!,
  };
}

/** The weighted mean of independent contrasts. */
export function combineContrasts(parts: ContrastPart[]): Contrast {
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  let [difference, variance, fragility, doubt] = [0, 0, 0, 0];
  for (const { weight, factor = 1, contrast: part } of parts) {
    const share = (weight / total) * factor;
    difference += share * part.difference;
    variance += (share * part.se) ** 2;
    // At worst the whole loss lies in the part that would hide it best.
    fragility = Math.max(fragility, Math.abs(share) * part.fragility);
    if (part.clusters !== null) doubt += (share * part.se) ** 4 / part.degrees!;
  }
  const contrasts = parts.map((part) => part.contrast);
  return {
    method: 'mean',
    parts,
    difference,
    se: Math.sqrt(variance),
    fragility,
    n: totalItems(contrasts),
    clusters: null,
    evidence: contrasts.every(({ evidence }) => evidence === 'paired') ? 'paired' : 'unpaired',
    // Satterthwaite's, since a part with few clusters knows its own error poorly.
    degrees: doubt > 0 ? Math.max(1, Math.floor((variance * variance) / doubt)) : null,
  };
}

/** Tests whether the two differ. */
export function testContrast(own: Contrast): DifferenceTest {
  const { difference, se, degrees } = own;
  if (own.method === 'items') return testDifference(own.pairs);
  if (own.method === 'rates') {
    const statistic = (delta: number) => ratesStatistic(own.a, own.b, delta);
    const ci = scoreInterval(own.b.share - own.a.share, statistic).map((end) => end * own.unit) as Interval;
    const z = statistic(0);
    return { test: 'farrington_manning', difference, ci, p: 2 * upperTail(Math.abs(z), null), z };
  }
  const test = own.method === 'clusters' ? 'clustered_t' : 'z';
  if (se <= 1e-13 * Math.abs(difference)) {
    // With no spread, only the signs of the clusters, or of the items, count.
    const count = difference === 0 ? 0 : (own.clusters ?? own.n ?? 0);
    return {
      test: 'sign',
      difference,
      ci: null,
      p: Math.min(1, 2 ** (1 - count)),
      z: Math.sign(difference) * Math.sqrt(count),
    };
  }
  const half = t975(degrees) * se;
  const z = difference / se;
  return { test, difference, ci: [difference - half, difference + half], p: 2 * upperTail(Math.abs(z), degrees), z };
}

/** How far a difference is within the margin, in standard errors that allow for failures that were not seen. */
export const roomInErrors = (room: number, se: number, fragility: number) =>
  room === 0 ? 0 : room / Math.sqrt(se * se + Math.max(0, room) * fragility);

/** Tests that B is no worse than A by `margin`. */
export function testMargin(own: Contrast, better: 'higher' | 'lower', margin: number): NoWorseTest {
  const sign = better === 'higher' ? 1 : -1;
  if (own.method === 'items') return testNoWorse(own.pairs, better, margin);
  if (own.method === 'rates') {
    const z = margin >= own.unit ? Infinity : sign * ratesStatistic(own.a, own.b, (-sign * margin) / own.unit);
    return { p: upperTail(z, null), z };
  }
  const room = sign * own.difference + margin;
  const z = roomInErrors(room, own.se, own.method === 'mean' ? own.fragility : 0);
  const p = upperTail(z, own.degrees);
  if (own.method !== 'clusters') return { p: (own.n ?? Infinity) < MIN_ITEMS_FOR_TIE ? null : p, z };
  const guard = noWorseByClusters(own.pairs, own.totals, sign, margin);
  return { p: Math.max(p, guard.p), z: Math.min(z, guard.z) };
}

/**
 * From A and B each against one third arm: a p that `testMargin` on A and B would not exceed. So many arms
 * need not all be paired with one another. 1 where nothing follows; a p under `enough` is not improved on.
 */
export function marginBound(
  toA: Contrast,
  toB: Contrast,
  better: 'higher' | 'lower',
  margin: number,
  enough = 0,
): number {
  if (toA.method !== 'items' || toB.method !== 'items') return 1;
  return noWorseThroughThird(toA.pairs, toB.pairs, better === 'higher' ? 1 : -1, margin, enough);
}

/** A p that `testMargin` would not exceed, found without going over the items again. 1 where nothing follows. */
export function marginCeiling(own: Contrast, better: 'higher' | 'lower', margin: number): number {
  return own.method === 'items' ? noWorseCeiling(own.pairs, better === 'higher' ? 1 : -1, margin) : 1;
}

/** The items that a tie takes, whatever they show. */
export function fewestItems(own: Contrast): number {
  const isExact =
    own.method === 'rates' || own.method === 'clusters' || (own.method === 'items' && own.pairs.unit !== null);
  return isExact ? 0 : MIN_ITEMS_FOR_TIE;
}

export const pairsOf = (own: Contrast | null | undefined): Pairs | null => (own && 'pairs' in own ? own.pairs : null);
