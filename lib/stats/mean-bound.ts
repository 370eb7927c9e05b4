/** Holds many suite rows against each other from how each stands to one third row, which spares pairing every two. */

import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { type Contrast, marginBound, roomInErrors } from './contrast';
import { MIN_ITEMS_FOR_TIE } from './no-worse';
import type { Pairs } from './pairs';

type MeanContrast = Contrast & { method: 'mean' };

/** The standard error of a mean whose differences on each item are those of `own`, less `others`. */
function errorApart(own: MeanContrast, others: readonly Float64Array[]): number {
  let variance = 0;
  for (const [at, { share, pairs }] of own.paired!.entries()) {
    const [{ n, differences }, other] = [pairs, others[at]!];
    let sum = 0;
    let squares = 0;
    for (let item = 0; item < n; item++) {
      const difference = differences[item]! - other[item]!;
      sum += difference;
      squares += difference * difference;
    }
    variance += (share * share * Math.max(0, squares - (sum * sum) / n)) / Math.max(1, n - 1) / n;
  }
  return Math.sqrt(variance);
}

/** Each row's distance from the mean of them all. Two rows are no further apart than their distances add up to. */
function distancesFromCentre(rows: readonly MeanContrast[]): Map<Contrast, number> {
  const centre = rows[0]!.paired!.map(({ pairs: { n } }, at) => {
    const means = new Float64Array(n);
    for (const row of rows) {
      const { differences } = row.paired![at]!.pairs;
      for (let item = 0; item < n; item++) means[item]! += differences[item]! / rows.length;
    }
    return means;
  });
  return new Map(rows.map((row) => [row, errorApart(row, centre)]));
}

const isShare = ({ pairs: { unit, least } }: { pairs: Pairs }) => unit !== null && least >= 0;
const isPairedMean = (own: Contrast | null): own is MeanContrast => own?.method === 'mean' && own.paired !== null;

/**
 * Given every row's contrast with a third row: a test of whether B is sure to be shown no worse than A at `level`. It
 * never passes what `testMargin` on the two would fail, and tries the cheapest bound first.
 */
export function boundsThroughThird(
  all: readonly (Contrast | null)[],
  better: 'higher' | 'lower',
  margin: number,
  level: number,
) {
  const paired = all.filter(isPairedMean);
  const ofShares = new Set(paired.filter((own) => own.paired!.every(isShare)));
  const enough = -normalQuantile(level, 0, 1);
  let distances: Map<Contrast, number> | undefined;
  return (toA: Contrast, toB: Contrast): boolean => {
    if (toA.method !== 'mean' || toB.method !== 'mean') return marginBound(toA, toB, better, margin, level) <= level;
    const areShares = (toA.rates && toB.rates) || (ofShares.has(toA) && ofShares.has(toB));
    const fragility = areShares ? Math.max(toA.fragility, toB.fragility) : toA.fragility + toB.fragility;
    const room = (better === 'higher' ? 1 : -1) * (toB.difference - toA.difference) + margin;
    if (Math.min(toA.n ?? 0, toB.n ?? 0) < MIN_ITEMS_FOR_TIE) return false;
    const holdsWith = (se: number) => roomInErrors(room, se, fragility) >= enough;
    if (toA.rates && toB.rates) return holdsWith(Math.hypot(toA.se, toB.se));
    if (!toA.paired || !toB.paired) return false;
    if (!distances && holdsWith(toA.se + toB.se)) return true;
    distances ??= distancesFromCentre(paired);
    if (holdsWith(distances.get(toA)! + distances.get(toB)!)) return true;
    return holdsWith(
      errorApart(
        toB,
        toA.paired.map(({ pairs }) => pairs.differences),
      ),
    );
  };
}
