/** How a stretch of runs would vary by chance if nothing had changed, so that their order meant nothing. */

import type { Estimate } from './estimate';
import type { Scores } from './pairs';
import { numbersOf } from './passes';

export interface Spread {
  /** How far each run lies above the stretch's own level. They add up to 0. */
  residuals: Float64Array;
  /** Each run's part of the variance. Runs that hold a share f of the total V have a sum of variance V f (1 - f). */
  variances: Float64Array;
  /** The same sum has a third cumulant of this times f (1 - f) (1 - 2f). */
  third: number;
  /** The usual step of such a sum, where scores take few values. */
  grain: number;
}

/** Variation below this share of a score is what averaging and scaling leave behind. */
const RESIDUE = 1e-12;

const unbiasedThird = (cubes: number, count: number) =>
  count > 2 ? (cubes * count * count) / ((count - 1) * (count - 2)) : 0;

/** Items of one cluster move together, so their mean stands for them, in the place of the first. */
export function byCluster(scores: Scores): Scores {
  const { clusters } = scores;
  if (!clusters) return scores;
  const values = numbersOf(scores.values);
  const [sums, counts] = [new Float64Array(values.length), new Float64Array(values.length)];
  const firsts = new Map<number, number>();
  for (let item = 0; item < values.length; item++) {
    const cluster = clusters[item]!;
    if (cluster === 0 || !firsts.has(cluster)) firsts.set(cluster, item);
    if (Number.isNaN(values[item])) continue;
    sums[firsts.get(cluster)!]! += values[item]!;
    counts[firsts.get(cluster)!]!++;
  }
  return { ...scores, values: sums.map((sum, at) => sum / counts[at]!) };
}

/** Each item's scores could have come in any order. Equal positions are the same item, and NaN is missing. */
export function spreadOfScores(scores: readonly Scores[]): Spread {
  const runs = scores.map(({ values, scale }) => ({ values: numbersOf(values), scale }));
  const { length } = runs[0]!.values;
  const column = (start = 0) => new Float64Array(length).fill(start);
  const [counts, means, squares, cubes] = [column(), column(), column(), column()];
  const [least, most] = [column(Infinity), column(-Infinity)];
  for (const { values, scale } of runs) {
    for (let item = 0; item < length; item++) {
      const score = values[item]! * scale;
      if (Number.isNaN(score)) continue;
      counts[item]!++;
      means[item]! += score;
      if (score < least[item]!) least[item] = score;
      if (score > most[item]!) most[item] = score;
    }
  }
  const varying: number[] = [];
  for (let item = 0; item < length; item++) {
    means[item]! /= counts[item]!;
    if (most[item]! - least[item]! > RESIDUE * Math.abs(most[item]!)) varying.push(item);
  }
  const residuals = new Float64Array(runs.length);
  for (const [at, { values, scale }] of runs.entries()) {
    let sum = 0;
    for (let next = 0; next < varying.length; next++) {
      const item = varying[next]!;
      const residual = values[item]! * scale - means[item]!;
      if (Number.isNaN(residual)) continue;
      sum += residual;
      squares[item]! += residual * residual;
      cubes[item]! += residual * residual * residual;
    }
    residuals[at] = sum;
  }
  const variances = new Float64Array(runs.length);
  let [third, ranges, total, ofEveryRun] = [0, 0, 0, 0];
  for (const item of varying) {
    const variance = squares[item]! / (counts[item]! - 1);
    if (counts[item] === runs.length) ofEveryRun += variance;
    else for (let at = 0; at < runs.length; at++) if (!Number.isNaN(runs[at]!.values[item])) variances[at]! += variance;
    third += unbiasedThird(cubes[item]!, counts[item]!);
    ranges += squares[item]! * (most[item]! - least[item]!);
    total += squares[item]!;
  }
  return { residuals, variances: variances.map((own) => own + ofEveryRun), third, grain: ranges / total };
}

/** Any of the passes could have fallen in any run. */
function spreadOfShares(runs: readonly Estimate[]): Spread {
  const items = runs.reduce((sum, { n }) => sum + n!, 0);
  const rate = runs.reduce((sum, { value, unit, n }) => sum + (value / unit!) * n!, 0) / items;
  const variance = rate * (1 - rate);
  return {
    residuals: Float64Array.from(runs, ({ value, unit, n }) => (value / unit! - rate) * n!),
    variances: Float64Array.from(runs, ({ n }) => (n! * variance * items) / (items - 1)),
    third: unbiasedThird(items * variance * (1 - 2 * rate), items),
    grain: 1,
  };
}

export function spreadOfEstimates(runs: readonly Estimate[]): Spread {
  if (runs.every(({ unit }) => unit !== null)) return spreadOfShares(runs);
  // A standard error of 0, as of a run that failed every item, is no certainty: the largest of the others stands in.
  const largest = runs.reduce((most, { se }) => Math.max(most, se), 0);
  const weights = Float64Array.from(runs, ({ se }) => largest && (largest / (se || largest)) ** 2);
  const level =
    runs.reduce((sum, { value }, at) => sum + weights[at]! * value, 0) / weights.reduce((sum, own) => sum + own);
  const residuals = Float64Array.from(runs, ({ value }, at) => (weights[at]! * (value - level)) / largest);
  return { residuals, variances: weights, third: 0, grain: 0 };
}
