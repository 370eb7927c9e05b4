/** Holds many suite rows against each other without making a contrast of every two. */

import { type Contrast, type ContrastPart, marginBound, roomInErrors } from './contrast';
import { contrastOfJoined } from './joined-passes';
import { meanContrast, type Side, type Sides, sideOf, sidesOf } from './mean-contrast';
import { MIN_ITEMS_FOR_TIE } from './no-worse';
import { criticalValues } from './quantiles';

/** Rounding must not pass what the test itself would just fail. */
const SAFETY = 1e-9;

/** What follows from a row's contrast with the third row for its contrast with any row of the same kinds. */
interface Reach {
  /** A letter for each part's evidence. */
  kinds: string;
  /** The standard error that the paired parts give. */
  pairedError: number;
  /** The variance that the row brings to any other from its unpaired parts. */
  unpairedVariance: number;
  /** The most that a score of the row lies above 0, and below it, and the fewest independent units, in any part. */
  above: number;
  below: number;
  units: number;
  degrees: number;
}

interface Row {
  sides: Sides;
  /** Null where some part has partly shared items, or clusters of its own, from which nothing follows. */
  reach: Reach | null;
  /** It has datasets without plain passes, and no scores on any of those. */
  isRestUnpaired: boolean;
}

function reachOf(parts: readonly ContrastPart[], sides: readonly Side[]): Reach | null {
  const reach = {
    kinds: '',
    pairedError: 0,
    unpairedVariance: 0,
    above: 0,
    below: 0,
    units: Infinity,
    degrees: Infinity,
  };
  let pairedVariance = 0;
  for (let at = 0; at < parts.length; at++) {
    const { contrast: part } = parts[at]!;
    const { share, scores, estimate, error, above, below } = sides[at]!;
    const pairs = 'pairs' in part ? part.pairs : null;
    if (pairs ? pairs.onlyA + pairs.onlyB > 0 || pairs.a.clusters !== scores!.clusters : scores) return null;
    if (pairs) pairedVariance += (share * part.se) ** 2;
    else reach.unpairedVariance += (share * error) ** 2;
    const clusters = pairs ? part.clusters : (estimate!.clusters ?? null);
    reach.kinds += pairs ? 'p' : 'u';
    reach.above = Math.max(reach.above, Math.abs(share) * above);
    reach.below = Math.max(reach.below, Math.abs(share) * below);
    reach.units = Math.min(reach.units, clusters ?? (pairs ? pairs.n : estimate!.n) ?? Infinity);
    if (clusters !== null) reach.degrees = Math.min(reach.degrees, clusters - 1);
  }
  reach.pairedError = Math.sqrt(pairedVariance);
  return reach;
}

function rowOf({ parts }: Contrast & { method: 'mean' }): Row | null {
  if (parts.some(({ side }) => !side)) return null;
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  const sides = parts.map(({ weight, factor = 1, side }) => sideOf(side!, (weight / total) * factor));
  const own = sidesOf(sides);
  const isRestUnpaired = own.others.length > 0 && own.others.every(({ scores }) => !scores);
  return { sides: own, reach: reachOf(parts, sides), isRestUnpaired };
}

/**
 * Gives a test of whether B is sure to be shown no worse than A at `level`, on at least `fewestItems`, from each one's
 * contrast with a third row. It never passes what `testMargin` on the two would fail, and tries the cheapest way first.
 */
export function boundsThroughThird(better: 'higher' | 'lower', margin: number, level: number, fewestItems = 0) {
  const rows = new Map<Contrast, Row | null>();
  const rowFor = (own: Contrast & { method: 'mean' }) => (rows.has(own) ? rows : rows.set(own, rowOf(own))).get(own);
  const criticalAt = criticalValues(level);
  const sign = better === 'higher' ? 1 : -1;
  const fewest = Math.max(fewestItems, MIN_ITEMS_FOR_TIE);
  const holds = (difference: number, se: number, fragility: number, degrees: number) =>
    roomInErrors(sign * difference + margin, se, fragility) >= criticalAt(degrees) + SAFETY;

  /** `pairedError` is no less than the standard error that the paired parts give. */
  function follows(a: Reach, b: Reach, difference: number, pairedError: number, parts: number): boolean {
    const units = Math.min(a.units, b.units);
    if (a.kinds !== b.kinds || units * parts < fewest) return false;
    const se = Math.sqrt(pairedError ** 2 + a.unpairedVariance + b.unpairedVariance);
    const fragility = (Math.max(a.above, b.above) + Math.max(a.below, b.below)) / units;
    return holds(difference, se, fragility, Math.min(a.degrees, b.degrees));
  }

  return (toA: Contrast, toB: Contrast): boolean => {
    if (toA.method !== 'mean' || toB.method !== 'mean') return marginBound(toA, toB, better, margin, level) <= level;
    const a = rowFor(toA);
    const b = rowFor(toB);
    if (!a || !b) return false;
    if (a.reach && b.reach) {
      const difference = toB.difference - toA.difference;
      const { all, layout, joined } = a.sides;
      if (follows(a.reach, b.reach, difference, a.reach.pairedError + b.reach.pairedError, all.length)) return true;
      // Where all else is unpaired, its variance is known already.
      const exact = a.isRestUnpaired && layout === b.sides.layout && contrastOfJoined(joined, b.sides.joined);
      if (exact && follows(a.reach, b.reach, difference, Math.sqrt(exact.variance), all.length)) return true;
    }
    const own = meanContrast(a.sides, b.sides);
    return own !== null && own.n >= fewest && holds(own.difference, own.se, own.fragility, own.degrees);
  };
}
