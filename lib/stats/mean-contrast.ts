/**
 * The few figures of two suite rows' contrast that its test against a margin needs. They are those of
 * `combineContrasts`, but for a fragility that may be larger. Nothing is made for each dataset, as 200 close rows on 60
 * datasets meet two million times.
 */

import { type Numbered, numbered } from './clusters';
import { errorOf, type Known } from './contrast';
import { contrastOfJoined, type JoinedPasses, joinPasses } from './joined-passes';
import { countPasses, noPassCounts } from './pairs';
import { isPasses, numbersOf, type Passes } from './passes';
import { zeros } from './zeros';

/** One row on one dataset. */
export interface Side extends Known {
  /** The dataset's weight in the mean, times what brings it to the common scale. */
  share: number;
  passes: Passes | null;
  clusters: Numbered | null;
  /** Its own standard error, for where it does not pair. */
  error: number;
  /** No score lies further above 0, or below it. */
  above: number;
  below: number;
  /** Each cluster's sum of scores, where every item has a score. */
  sums: Float64Array | null;
}

function extentOf({ scores, estimate }: Known): [above: number, below: number] {
  const value = Math.max(Math.abs(estimate?.value ?? 0), estimate?.unit ?? 0);
  if (!scores) return [value, 0];
  // On some of the items any scores may look like passes, which reach as far as a pass is worth.
  let [above, below] = [Math.max(value, scores.scale), 0];
  const { values, scale } = scores;
  for (let at = 0; !isPasses(values) && at < values.length; at++) {
    if (values[at]! * scale > above) above = values[at]! * scale;
    if (-values[at]! * scale > below) below = -values[at]! * scale;
  }
  return [above, below];
}

function sumsOf(values: Float64Array, scale: number, { slots, sizes }: Numbered): Float64Array | null {
  const sums = zeros(sizes.length);
  for (let at = 0; at < values.length; at++) sums[slots[at]!]! += values[at]! * scale;
  return sums.some(Number.isNaN) ? null : sums;
}

export function sideOf(known: Known, share: number): Side {
  const { scores, estimate } = known;
  const clusters = scores?.clusters ? numbered(scores.clusters) : null;
  const [above, below] = extentOf(known);
  return {
    scores,
    estimate,
    share,
    passes: scores && isPasses(scores.values) ? scores.values : null,
    clusters,
    error: estimate ? errorOf(estimate) : Number.NaN,
    above,
    below,
    sums: clusters && sumsOf(numbersOf(scores!.values), scores!.scale, clusters),
  };
}

/** One dataset's figures, written anew for each. `units` are its clusters where it has them, else its items. */
const part = { n: 0, units: 0, difference: 0, variance: 0, isClustered: false };
const counts = noPassCounts();
let [clusterSums, clusterSizes] = [new Float64Array(0), new Float64Array(0)];

function byItems(n: number, sum: number, squares: number): void {
  part.n = n;
  part.units = n;
  part.difference = sum / n;
  part.variance = Math.max(0, squares - (sum * sum) / n) / Math.max(1, n - 1) / n;
  part.isClustered = false;
}

function pairNumbers({ scores: a }: Side, { scores: b }: Side): void {
  const ofA = numbersOf(a!.values);
  const ofB = numbersOf(b!.values);
  const scaleA = a!.scale;
  const scaleB = b!.scale;
  let n = 0;
  let sum = 0;
  let squares = 0;
  for (let at = 0; at < ofA.length; at++) {
    const difference = ofB[at]! * scaleB - ofA[at]! * scaleA;
    if (Number.isNaN(difference)) continue;
    n++;
    sum += difference;
    squares += difference * difference;
  }
  byItems(n, sum, squares);
}

function byClusters(sizes: Float64Array, count: number): void {
  let n = 0;
  let sum = 0;
  let filled = 0;
  for (let at = 0; at < count; at++) {
    n += sizes[at]!;
    sum += clusterSums[at]!;
    if (sizes[at]! > 0) filled++;
  }
  const mean = sum / n;
  let squares = 0;
  for (let at = 0; at < count; at++) {
    const deviation = clusterSums[at]! - sizes[at]! * mean;
    squares += deviation * deviation;
  }
  part.n = n;
  part.units = filled;
  part.difference = mean;
  part.variance = (squares * filled) / (filled - 1) / (n * n);
  part.isClustered = true;
}

function pairClusters(a: Side, b: Side, { slots, sizes }: Numbered): void {
  const count = sizes.length;
  if (clusterSums.length < count) [clusterSums, clusterSizes] = [new Float64Array(count), new Float64Array(count)];
  if (a.sums && b.sums && a.clusters === b.clusters) {
    for (let at = 0; at < count; at++) clusterSums[at] = b.sums[at]! - a.sums[at]!;
    byClusters(sizes, count);
    return;
  }
  const ofA = numbersOf(a.scores!.values);
  const ofB = numbersOf(b.scores!.values);
  const scaleA = a.scores!.scale;
  const scaleB = b.scores!.scale;
  for (let at = 0; at < count; at++) {
    clusterSums[at] = 0;
    clusterSizes[at] = 0;
  }
  for (let at = 0; at < ofA.length; at++) {
    const difference = ofB[at]! * scaleB - ofA[at]! * scaleA;
    if (Number.isNaN(difference)) continue;
    clusterSums[slots[at]!]! += difference;
    clusterSizes[slots[at]!]!++;
  }
  byClusters(clusterSizes, count);
}

/** False where the two allow no test. */
function meet(a: Side, b: Side): boolean {
  if (a.scores && b.scores) {
    const clusters = a.clusters ?? b.clusters;
    const { scale } = a.scores;
    if (clusters) pairClusters(a, b, clusters);
    else if (a.passes && b.passes && scale === b.scores.scale) {
      const { n, higher, lower } = countPasses(a.passes, b.passes, counts);
      byItems(n, (higher - lower) * scale, (higher + lower) * scale * scale);
    } else pairNumbers(a, b);
    if (part.n > 0) return !clusters || part.units > 1;
  }
  const { estimate: ofA } = a;
  const { estimate: ofB } = b;
  if (!ofA || !ofB) return false;
  const clusters = Math.min(ofA.clusters ?? Infinity, ofB.clusters ?? Infinity);
  part.n = ofA.n === null || ofB.n === null ? Infinity : Math.min(ofA.n, ofB.n);
  part.isClustered = clusters < Infinity;
  part.units = Math.min(clusters, part.n);
  part.difference = ofB.value - ofA.value;
  part.variance = a.error * a.error + b.error * b.error;
  return true;
}

/** A row on all of its datasets. Those with plain passes are joined, and rows of one `layout` have the same of those. */
export interface Sides {
  all: Side[];
  layout: string;
  joined: JoinedPasses;
  others: Side[];
}

export function sidesOf(all: Side[]): Sides {
  const isPlain = ({ passes, clusters, scores }: Side) => passes !== null && !clusters && !scores!.continuous;
  const plain = all
    .filter(isPlain)
    .map(({ passes, share, scores }) => ({ passes: passes!, worth: share * scores!.scale }));
  const layout = all.map((side) => (isPlain(side) ? side.scores!.scale : '')).join();
  return { all, layout, joined: joinPasses(plain), others: all.filter((side) => !isPlain(side)) };
}

/** B against A. An n that is not stated, and degrees where the error is taken as known, are infinite. */
export function meanContrast(rowA: Sides, rowB: Sides) {
  const joined = rowA.layout === rowB.layout ? contrastOfJoined(rowA.joined, rowB.joined) : null;
  const ofA = joined ? rowA.others : rowA.all;
  const ofB = joined ? rowB.others : rowB.all;
  let { n, difference, variance, fragility } = joined ?? { n: 0, difference: 0, variance: 0, fragility: 0 };
  let doubt = 0;
  for (let at = 0; at < ofA.length; at++) {
    const a = ofA[at]!;
    const b = ofB[at]!;
    if (!meet(a, b)) return null;
    const own = a.share * a.share * part.variance;
    const reach = Math.max(a.above, b.above) + Math.max(a.below, b.below);
    n += part.n;
    difference += a.share * part.difference;
    variance += own;
    fragility = Math.max(fragility, (Math.abs(a.share) * reach) / part.units);
    if (part.isClustered) doubt += (own * own) / (part.units - 1);
  }
  const degrees = doubt > 0 ? Math.max(1, Math.floor((variance * variance) / doubt - 1e-9)) : Infinity;
  return { n, difference, se: Math.sqrt(variance), fragility, degrees };
}
