/** How a stretch of runs would vary by chance if nothing had changed, so that their order meant nothing. */

import { allBits, countUp, without } from './bits';
import type { Estimate } from './estimate';
import type { Scores } from './pairs';
import { isPasses, numbersOf, type Passes, unscoredIn } from './passes';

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

/** By item: its scores' count, their range, and the sums of their squared and cubed deviations. */
interface Moments extends Record<'counts' | 'ranges' | 'squares' | 'cubes', Float64Array> {
  /** The items whose scores differ. */
  varying: number[];
  residuals: Float64Array;
}

function momentsOfNumbers(scores: readonly Scores[]): Moments {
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
  const residuals = Float64Array.from(runs, ({ values, scale }) => {
    let sum = 0;
    for (let next = 0; next < varying.length; next++) {
      const item = varying[next]!;
      const residual = values[item]! * scale - means[item]!;
      if (Number.isNaN(residual)) continue;
      sum += residual;
      squares[item]! += residual * residual;
      cubes[item]! += residual * residual * residual;
    }
    return sum;
  });
  return { counts, ranges: most.map((top, item) => top - least[item]!), squares, cubes, varying, residuals };
}

/** The same from how often each item passed. `lacking` has, for each run, the items that it did not score. */
function momentsOfPasses(runs: readonly Passes[], lacking: readonly number[][], scale: number): Moments {
  const { length } = runs[0]!;
  const column = (start = 0) => new Float64Array(length).fill(start);
  const [counts, means, squares, cubes] = [column(runs.length), column(), column(), column()];
  const [failures, all] = [new Uint32Array(length), allBits(length)];
  // Failures are counted, being the fewer.
  const failed = runs.map(({ ones, scored }) => countUp(failures, without(scored ?? all, ones)));
  for (const items of lacking) for (const item of items) counts[item]!--;
  const varying: number[] = [];
  let usual = 0;
  for (let item = 0; item < length; item++) {
    const [count, zeros] = [counts[item]!, failures[item]!];
    if (count === 0) continue;
    const failing = zeros / count;
    means[item] = failing;
    usual += failing;
    if (zeros === 0 || zeros === count) continue;
    varying.push(item);
    squares[item] = zeros * (1 - failing) * scale ** 2;
    cubes[item] = squares[item]! * (2 * failing - 1) * scale;
  }
  const residuals = Float64Array.from(
    lacking,
    (items, at) => (items.reduce((rest, item) => rest - means[item]!, usual) - failed[at]!) * scale,
  );
  return { counts, ranges: column(scale), squares, cubes, varying, residuals };
}

/** Each item's scores could have come in any order. Equal positions are the same item, and NaN is missing. */
export function spreadOfScores(runs: readonly Scores[]): Spread {
  const { scale } = runs[0]!;
  const passes = runs.map(({ values }) => values).filter(isPasses);
  const arePasses = passes.length === runs.length && runs.every((run) => run.scale === scale);
  const lacking = arePasses ? passes.map(unscoredIn) : null;
  const { counts, ranges, squares, cubes, varying, residuals } = lacking
    ? momentsOfPasses(passes, lacking, scale)
    : momentsOfNumbers(runs);
  const ofItem = new Float64Array(counts.length);
  let [third, weightedRanges, total, ofAll, isWhole] = [0, 0, 0, 0, true];
  for (const item of varying) {
    ofItem[item] = squares[item]! / (counts[item]! - 1);
    ofAll += ofItem[item]!;
    isWhole &&= counts[item] === runs.length;
    third += unbiasedThird(cubes[item]!, counts[item]!);
    weightedRanges += squares[item]! * ranges[item]!;
    total += squares[item]!;
  }
  const variances = Float64Array.from(runs, ({ values }, at) => {
    const items = isWhole ? [] : (lacking?.[at] ?? unscoredIn(values));
    const rest = items.reduce((left, item) => left - ofItem[item]!, ofAll);
    return rest > RESIDUE * ofAll ? rest : 0;
  });
  return { residuals, variances, third, grain: weightedRanges / total };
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
