import type { Clusters } from './clusters';
import { zeros } from './zeros';

/** Per-item scores. NaN is missing, and a score times `scale` is on the reported scale. */
export interface Scores {
  values: Float64Array;
  scale: number;
  /** Amounts such as cost, which are not pass or fail even when each is 0 or 1. */
  continuous?: boolean;
  /** Where items are not independent. */
  clusters?: Clusters;
}

/** Two arms on the items that both scored, on the reported scale. */
export interface Pairs {
  n: number;
  onlyA: number;
  onlyB: number;
  /** B minus A, for each shared item. */
  differences: Float64Array;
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

/** Sums over the items that both scored. `twoValued` where every score is 0 or, but for its sign, `unit`. */
type Tally = Pick<Pairs, 'n' | 'onlyA' | 'onlyB' | 'higher' | 'lower' | 'least' | 'most'> & {
  sum: number;
  sumOfA: number;
  twoValued: boolean;
};

/** The usual case, without a branch on a score, which no processor could predict. Null unless each is 0 or 1. */
function tallyOfPasses(a: Float64Array, b: Float64Array, unit: number, differences: Float64Array): Tally | null {
  const n = a.length;
  let passesA = 0;
  let passesB = 0;
  let both = 0;
  for (let i = 0; i < n; i++) {
    const scoreA = a[i]!;
    const scoreB = b[i]!;
    if (scoreA * scoreA !== scoreA || scoreB * scoreB !== scoreB) return null;
    differences[i] = (scoreB - scoreA) * unit;
    passesA += scoreA;
    passesB += scoreB;
    both += scoreA * scoreB;
  }
  return {
    n,
    onlyA: 0,
    onlyB: 0,
    higher: passesB - both,
    lower: passesA - both,
    least: both === n ? unit : 0,
    most: passesA + passesB > 0 ? unit : 0,
    sum: (passesB - passesA) * unit,
    sumOfA: passesA * unit,
    twoValued: true,
  };
}

function tallyOfScores(a: Scores, b: Scores, unit: number, differences: Float64Array): Tally {
  const { values: valuesA, scale: scaleA } = a;
  const { values: valuesB, scale: scaleB } = b;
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
  return { n, onlyA, onlyB, higher, lower, least, most, sum, sumOfA, twoValued };
}

/** Pairs two score vectors in which equal positions are the same item. */
export function pair(a: Scores, b: Scores): Pairs {
  const differences = zeros(a.values.length);
  const unit = Math.max(a.scale, b.scale);
  const mayBePasses = a.scale === b.scale && Number.isInteger(unit) && differences.length > 0;
  const { n, onlyA, onlyB, higher, lower, least, most, sum, sumOfA, twoValued } =
    (mayBePasses && tallyOfPasses(a.values, b.values, unit, differences)) || tallyOfScores(a, b, unit, differences);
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
  const clusters = (a.clusters ?? b.clusters)?.filter((_, i) => !Number.isNaN(a.values[i]! + b.values[i]!)) ?? null;
  return {
    n,
    onlyA,
    onlyB,
    differences: n < differences.length ? differences.subarray(0, n) : differences,
    clusters,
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

/** The same items, with the same score on each. */
export function areIdentical({ n, onlyA, onlyB, higher, lower }: Pairs): boolean {
  return n > 0 && onlyA + onlyB + higher + lower === 0;
}
