import { countBits, countWord } from './bits';
import type { Clusters } from './clusters';
import { numbersOf, type Passes, passesOf, type Vector } from './passes';
import { zeros } from './zeros';

/** Per-item scores. NaN is missing, and a score times `scale` is on the reported scale. */
export interface Scores {
  values: Vector;
  scale: number;
  /** Amounts such as cost, which are not pass or fail even when each is 0 or 1. */
  continuous?: boolean;
  /** Where items are not independent. */
  clusters?: Clusters;
}

/** Two arms on the items that both scored, on the reported scale. */
export interface Pairs {
  a: Scores;
  b: Scores;
  n: number;
  onlyA: number;
  onlyB: number;
  /** Kept by `differencesOf`. */
  differences: Float64Array | null;
  /** Of each shared item, where either arm has them. */
  clusters: Clusters | null;
  mean: number;
  /** The sum of the differences' squared deviations, and the least and greatest difference. */
  squares: number;
  lowest: number;
  highest: number;
  /** Items on which B is higher, and lower. */
  higher: number;
  lower: number;
  /** What a pass is worth, where every score is either that or 0. */
  unit: number | null;
  /** Every difference is the same. */
  constant: boolean;
  meanOfA: number;
  /** The least and greatest of both arms' scores. */
  least: number;
  most: number;
}

/** Differences smaller than this share of the scores are what averaging and scaling leave behind. */
const RESIDUE = 1e-13;

export function differenceOf(a: number, b: number): number {
  const difference = b - a;
  return Math.abs(difference) <= RESIDUE * Math.abs(a) ? 0 : difference;
}

/** How two lists of passes fall on the items that both scored. It goes into `counts`, as a suite takes a million. */
export function countPasses(a: Passes, b: Passes, counts: PassCounts): PassCounts {
  const { ones: onesA, scored: scoredA } = a;
  const { ones: onesB, scored: scoredB } = b;
  const isWhole = !scoredA && !scoredB;
  let n = isWhole ? a.length : 0;
  let ofA = isWhole ? a.count : 0;
  let ofB = isWhole ? b.count : 0;
  let ofBoth = 0;
  for (let at = 0; at < onesA.length; at++) ofBoth += countWord(onesA[at]! & onesB[at]!);
  for (let at = 0; !isWhole && at < onesA.length; at++) {
    const shared = (scoredA ? scoredA[at]! : -1) & (scoredB ? scoredB[at]! : -1);
    n += countWord(shared);
    ofA += countWord(onesA[at]! & shared);
    ofB += countWord(onesB[at]! & shared);
  }
  counts.n = n;
  counts.both = ofBoth;
  counts.higher = ofB - ofBoth;
  counts.lower = ofA - ofBoth;
  return counts;
}

export const noPassCounts = () => ({ n: 0, both: 0, higher: 0, lower: 0 });
export type PassCounts = ReturnType<typeof noPassCounts>;

const countScored = ({ scored, length }: Passes) => (scored ? countBits(scored) : length);

function sharedClusters(a: Scores, b: Scores, n: number): Clusters | null {
  const clusters = a.clusters ?? b.clusters ?? null;
  if (!clusters || n === clusters.length) return clusters;
  const [ofA, ofB] = [numbersOf(a.values), numbersOf(b.values)];
  const shared = new Uint32Array(n);
  for (let i = 0, count = 0; count < n; i++) if (!Number.isNaN(ofA[i]! + ofB[i]!)) shared[count++] = clusters[i]!;
  return shared;
}

/** The usual case, in which everything follows from four counts. Null unless each score is 0 or 1. */
function pairPasses(a: Scores, b: Scores): Pairs | null {
  const unit = a.scale;
  const ofA = unit === b.scale && Number.isInteger(unit) ? passesOf(a.values) : null;
  const ofB = ofA && passesOf(b.values);
  if (!ofB) return null;
  const { n, both, higher, lower } = countPasses(ofA, ofB, noPassCounts());
  if (n === 0) return null;
  const net = higher - lower;
  const lowest = lower > 0 ? -unit : higher < n ? 0 : unit;
  const highest = higher > 0 ? unit : lower < n ? 0 : -unit;
  return {
    a,
    b,
    n,
    onlyA: countScored(ofA) - n,
    onlyB: countScored(ofB) - n,
    differences: null,
    clusters: sharedClusters(a, b, n),
    squares: (higher + lower - (net * net) / n) * unit * unit,
    lowest,
    highest,
    mean: (net * unit) / n,
    higher,
    lower,
    unit: a.continuous || b.continuous ? null : unit,
    constant: highest === lowest,
    meanOfA: ((both + lower) * unit) / n,
    least: both === n ? unit : 0,
    most: both + higher + lower > 0 ? unit : 0,
  };
}

function pairNumbers(a: Scores, b: Scores): Pairs {
  const { scale: scaleA } = a;
  const { scale: scaleB } = b;
  const valuesA = numbersOf(a.values);
  const valuesB = numbersOf(b.values);
  const differences = zeros(valuesA.length);
  const unit = Math.max(scaleA, scaleB);
  // Every score is 0 or, but for its sign, `unit`.
  let twoValued = true;
  let n = 0;
  let onlyA = 0;
  let onlyB = 0;
  let higher = 0;
  let lower = 0;
  let sum = 0;
  let sumOfA = 0;
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < valuesA.length; i++) {
    const scoreA = valuesA[i]! * scaleA;
    const scoreB = valuesB[i]! * scaleB;
    if (Number.isNaN(scoreA)) {
      if (!Number.isNaN(scoreB)) onlyB++;
    } else if (Number.isNaN(scoreB)) onlyA++;
    else {
      const difference = differenceOf(scoreA, scoreB);
      differences[n++] = difference;
      sum += difference;
      sumOfA += scoreA;
      higher += +(difference > 0);
      lower += +(difference < 0);
      if (scoreA < least) least = scoreA;
      if (scoreB < least) least = scoreB;
      if (scoreA > most) most = scoreA;
      if (scoreB > most) most = scoreB;
      twoValued &&= (scoreA === 0 || Math.abs(scoreA) === unit) && (scoreB === 0 || Math.abs(scoreB) === unit);
    }
  }
  const noise = RESIDUE * Math.max(Math.abs(least), Math.abs(most));
  let squares = 0;
  let lowest = Infinity;
  let highest = -Infinity;
  for (let i = 0, mean = sum / n; i < n; i++) {
    const difference = differences[i]!;
    squares += (difference - mean) * (difference - mean);
    if (difference < lowest) lowest = difference;
    if (difference > highest) highest = difference;
  }
  return {
    a,
    b,
    n,
    onlyA,
    onlyB,
    differences: n < differences.length ? differences.subarray(0, n) : differences,
    clusters: sharedClusters(a, b, n),
    squares,
    lowest,
    highest,
    // Gains and losses that cancel must give 0 in any order of items.
    mean: Math.abs(sum) <= noise * Math.sqrt(n) && higher > 0 && lower > 0 ? 0 : sum / n,
    higher,
    lower,
    // Scores of 0 and -1 count too, so that negating a metric with its direction changes no verdict.
    unit: twoValued && !a.continuous && !b.continuous && (least >= 0 || most <= 0) ? unit : null,
    constant: highest - lowest <= noise,
    meanOfA: sumOfA / n,
    least,
    most,
  };
}

/** Pairs two score vectors in which equal positions are the same item. */
export const pair = (a: Scores, b: Scores): Pairs => pairPasses(a, b) ?? pairNumbers(a, b);

/** B minus A, for each shared item. */
export function differencesOf(pairs: Pairs): Float64Array {
  pairs.differences ??= pairNumbers(pairs.a, pairs.b).differences!;
  return pairs.differences;
}

/** The same items, with the same score on each. */
export function areIdentical({ n, onlyA, onlyB, higher, lower }: Pairs): boolean {
  return n > 0 && onlyA + onlyB + higher + lower === 0;
}
