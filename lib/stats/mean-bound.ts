/** Holds many suite rows against each other from how each stands to one third row, which spares pairing every two. */

import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { type Contrast, marginBound, roomInErrors } from './contrast';
import { MIN_ITEMS_FOR_TIE } from './no-worse';
import { differencesOf, type Pairs } from './pairs';

/** A row's contrast with the third row, as the bounds need it. */
interface Row {
  /** A letter for each part's evidence. Two rows with the same letters meet each other by that evidence too. */
  kinds: string;
  paired: { share: number; pairs: Pairs }[];
  /** The standard error that the paired parts give. */
  pairedError: number;
  /** The most variance that the row brings to another from its unpaired parts. */
  unpairedVariance: number;
  ofShares: boolean;
  /** Of its paired parts from the mean of all like rows. */
  distance?: number;
}

const isShare = ({ pairs: { unit, least } }: { pairs: Pairs }) => unit !== null && least >= 0;

/** Null where some part has clusters or partly shared items, from which nothing follows. */
function rowOf(own: Contrast | null): Row | null {
  if (own?.method !== 'mean') return null;
  const total = own.parts.reduce((sum, { weight }) => sum + weight, 0);
  const paired: Row['paired'] = [];
  let [kinds, pairedVariance, unpairedVariance] = ['', 0, 0];
  for (const { weight, factor = 1, contrast: part, neverPairs } of own.parts) {
    const share = (weight / total) * factor;
    if (part.method === 'items' && part.pairs.onlyA + part.pairs.onlyB === 0) {
      paired.push({ share, pairs: part.pairs });
      pairedVariance += (share * part.se) ** 2;
    } else if (part.clusters === null && (part.method === 'rates' || (part.method === 'errors' && part.isEven))) {
      unpairedVariance += (share * (neverPairs ? part.errorOfB : part.se)) ** 2;
    } else return null;
    kinds += part.method[0];
  }
  return { kinds, paired, pairedError: Math.sqrt(pairedVariance), unpairedVariance, ofShares: paired.every(isShare) };
}

/** The standard error of a mean whose differences on each item are those of `own`, less `others`. */
function errorApart({ paired }: Row, others: readonly Float64Array[]): number {
  let variance = 0;
  for (let at = 0; at < paired.length; at++) {
    const { share, pairs } = paired[at]!;
    const { n } = pairs;
    const differences = differencesOf(pairs);
    const other = others[at]!;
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

/** Two rows are no further apart than their distances from the mean of them all add up to. */
function measureDistances(rows: readonly Row[]): void {
  const centre = rows[0]!.paired.map(({ pairs: { n } }, at) => {
    const sums = new Float64Array(n);
    for (const row of rows) {
      const differences = differencesOf(row.paired[at]!.pairs);
      for (let item = 0; item < n; item++) sums[item]! += differences[item]!;
    }
    return sums.map((sum) => sum / rows.length);
  });
  for (const row of rows) row.distance = errorApart(row, centre);
}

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
  const rows = new Map(all.map((own) => [own, rowOf(own)]));
  const enough = -normalQuantile(level, 0, 1);
  return (toA: Contrast, toB: Contrast): boolean => {
    if (toA.method !== 'mean' || toB.method !== 'mean') return marginBound(toA, toB, better, margin, level) <= level;
    const a = rows.get(toA);
    const b = rows.get(toB);
    if (!a || a.kinds !== b?.kinds || Math.min(toA.n ?? Infinity, toB.n ?? Infinity) < MIN_ITEMS_FOR_TIE) return false;
    const fragility = a.ofShares && b.ofShares ? Math.max(toA.fragility, toB.fragility) : toA.fragility + toB.fragility;
    const room = (better === 'higher' ? 1 : -1) * (toB.difference - toA.difference) + margin;
    const holdsWith = (pairedError: number) =>
      roomInErrors(room, Math.sqrt(pairedError ** 2 + a.unpairedVariance + b.unpairedVariance), fragility) >= enough;
    if (holdsWith(a.pairedError + b.pairedError)) return true;
    if (!holdsWith(0)) return false;
    if (a.distance === undefined)
      measureDistances([...rows.values()].filter((row): row is Row => row?.kinds === a.kinds));
    if (holdsWith(a.distance! + b.distance!)) return true;
    return holdsWith(
      errorApart(
        b,
        a.paired.map(({ pairs }) => differencesOf(pairs)),
      ),
    );
  };
}
