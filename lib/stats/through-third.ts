/** A shortcut for many arms: what two arms' pairs with a third say of the test between the two. */
import { byCounts, byLikelihood, chanceUnseen, MIN_ITEMS_FOR_TIE } from './no-worse';
import type { Pairs } from './pairs';

/** Of B's gains on A, item by item: no less than their mean square, and no more than the least. */
interface Spread {
  meanSquare: number;
  least: number;
}

const STEPS_PER_UNIT = 20;
const LARGEST_RATIO = 100;
let kept = { n: 0, ps: [] as number[] };

/** The p of a ratio, rounded down to a step so that it can be kept: Student's tail costs more than the rest of a bound. */
function pOfRatio(logRatio: number, n: number): number {
  if (kept.n !== n) kept = { n, ps: new Array(LARGEST_RATIO * STEPS_PER_UNIT + 1) };
  const step = Math.floor(Math.max(0, Math.min(LARGEST_RATIO, logRatio)) * STEPS_PER_UNIT);
  kept.ps[step] ??= byLikelihood(step / STEPS_PER_UNIT, n).p;
  return kept.ps[step];
}

/** What the likelihood test rests on, beside the spread. */
interface Standing {
  n: number;
  /** B's mean gain on A. */
  gain: number;
  /** What A would lose if an item collapsed to the worst score, as a gain. */
  collapse: number;
}

const worstOf = ({ least, most }: Pairs, sign: number) => Math.min(0, sign * least, sign * most);

function ceilingThrough(toA: Pairs, toB: Pairs, sign: number, margin: number, spread: Spread): number {
  const { n, unit } = toA;
  const gain = sign * (toB.mean - toA.mean);
  if (unit !== null && unit === toB.unit) {
    const differing = Math.min(n, Math.ceil((n * spread.meanSquare) / (unit * unit) - 1e-6));
    return byCounts(n, differing, Math.round((n * gain) / unit), margin / unit).p;
  }
  const collapse = Math.min(worstOf(toA, sign), worstOf(toB, sign)) - sign * (toA.meanOfA + toA.mean);
  return ceilingOf({ n, gain, collapse }, margin, spread);
}

function ceilingOf({ n, gain, collapse }: Standing, margin: number, { meanSquare, least }: Spread): number {
  if (n < MIN_ITEMS_FOR_TIE) return 1;
  const room = gain + margin;
  const floor = Math.min(collapse, least) + margin;
  const second = meanSquare + margin * (2 * gain + margin);
  // Any k in range gives a floor under the maximum, and from y = -r up, ln(1 + y) is at least y - y^2 / (2 - 2r).
  const dip = Math.max(0, -least - margin);
  const k = Math.min(room / (second + 2 * room * dip), floor < 0 ? -1 / floor : Infinity);
  const logRatio = n * (k * room - (k * k * second) / (2 - 2 * k * dip));
  return Math.max(pOfRatio(logRatio, n), chanceUnseen(n, room, floor));
}

/** A and B differ by no more than their differences from the third add up to. */
function widestSpread(toA: Pairs, toB: Pairs, sign: number): Spread {
  return {
    meanSquare: (Math.sqrt(toA.squares) + Math.sqrt(toB.squares)) ** 2 / toA.n + (toB.mean - toA.mean) ** 2,
    least: sign > 0 ? toB.lowest - toA.highest : toA.lowest - toB.highest,
  };
}

function exactSpread(ofA: Float64Array, ofB: Float64Array, sign: number): Spread {
  let squares = 0;
  let least = 0;
  for (let at = 0; at < ofA.length; at++) {
    const gain = sign * (ofB[at]! - ofA[at]!);
    squares += gain * gain;
    if (gain < least) least = gain;
  }
  return { meanSquare: squares / ofA.length, least };
}

/**
 * A ceiling on the p of `testNoWorse` for A and B, where all three scored the same items. It reads no scores if that
 * gives a ceiling under `enough`, and otherwise passes over them at most once.
 */
export function noWorseThroughThird(toA: Pairs, toB: Pairs, sign: number, margin: number, enough: number): number {
  if (sign * (toB.mean - toA.mean) + margin <= 0 || toA.onlyA + toA.onlyB + toB.onlyA + toB.onlyB > 0) return 1;
  const widest = ceilingThrough(toA, toB, sign, margin, widestSpread(toA, toB, sign));
  // Passes have no list of differences, and pairing their bits is quicker than making one.
  if (widest <= enough || !toA.differences || !toB.differences) return widest;
  return ceilingThrough(toA, toB, sign, margin, exactSpread(toA.differences, toB.differences, sign));
}

/** A ceiling on the p of the likelihood test, from the sums that pairing took. Passes are tested by counts, at once. */
export function noWorseCeiling(pairs: Pairs, sign: number, margin: number): number {
  const { n, mean, squares, lowest, highest, meanOfA, unit } = pairs;
  if (unit !== null || sign * mean + margin <= 0) return 1;
  const standing = { n, gain: sign * mean, collapse: worstOf(pairs, sign) - sign * meanOfA };
  return ceilingOf(standing, margin, { meanSquare: squares / n + mean * mean, least: sign > 0 ? lowest : -highest });
}
