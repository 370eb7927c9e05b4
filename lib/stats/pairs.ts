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

/** Pairs two score vectors in which equal positions are the same item. */
export function pair(a: Scores, b: Scores): Pairs {
  const { values: valuesA, scale: scaleA } = a;
  const { values: valuesB, scale: scaleB } = b;
  const differences = zeros(valuesA.length);
  const unit = Math.max(scaleA, scaleB);
  let others = 0;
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
      // As `differenceOf`, but with no branch on whether two scores are equal, which no processor could predict.
      let difference = scoreB - scoreA + 0;
      if (+(difference !== 0) & +(Math.abs(difference) <= RESIDUE * Math.abs(scoreA))) difference = 0;
      differences[n++] = difference;
      sum += difference;
      sumOfA += scoreA;
      higher += +(difference > 0);
      lower += +(difference < 0);
      if (scoreA < least) least = scoreA;
      if (scoreB < least) least = scoreB;
      if (scoreA > most) most = scoreA;
      if (scoreB > most) most = scoreB;
      others |= (+(scoreA !== 0) & +(Math.abs(scoreA) !== unit)) | (+(scoreB !== 0) & +(Math.abs(scoreB) !== unit));
    }
  }
  const twoValued = others === 0 && !a.continuous && !b.continuous;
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
  const clusters = (a.clusters ?? b.clusters)?.filter((_, i) => !Number.isNaN(valuesA[i]! + valuesB[i]!)) ?? null;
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
    unit: twoValued && (least >= 0 || most <= 0) ? unit : null,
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
