/** Invented evaluations whose truth is known, decided by the rule that goals use. */
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { decide } from '@/lib/domain/decision/decide';
import type { ArmFigures, Rule } from '@/lib/domain/decision/types';
import { contrast } from '@/lib/stats/contrast';
import { pair, type Scores } from '@/lib/stats/pairs';
import { summarise } from '@/lib/stats/summary';

export type Random = () => number;

/** A Lehmer generator, uniform on (0, 1): the same seed gives the same figures on any machine. */
export function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export interface Shape {
  name: string;
  margin: number;
  /** An arm's score on an item whose ease is uniform on (0, 1). Its true mean is `deficit` below the best arm's. */
  score: (ease: number, deficit: number, random: Random) => number;
}

/** Arms agree on most items: on one in five, an arm draws its own luck. */
const passFail = (rate: number): Shape['score'] => {
  return (ease, deficit, random) => Number((random() < 0.2 ? random() : ease) < rate - deficit);
};

/** Items differ more than arms do. The mean is 0.7 less the deficit. */
const smooth = (ease: number, noise: number, random: Random) => 0.5 + 0.4 * ease + normalQuantile(random(), 0, noise);

/** The whole deficit comes from items that score 0, which a small sample can miss. */
const collapsing: Shape['score'] = (ease, deficit, random) =>
  random() < deficit / 0.7 ? 0 : smooth(ease, 0.01, random);

export const SHAPES: Shape[] = [
  { name: '0/1, 70% right', margin: 0.05, score: passFail(0.7) },
  { name: '0/1, 95% right', margin: 0.05, score: passFail(0.95) },
  { name: 'smooth', margin: 0.035, score: (ease, deficit, random) => smooth(ease, 0.05, random) - deficit },
  { name: 'collapse on 5%', margin: 0.035, score: collapsing },
  { name: 'collapse on 2%', margin: 0.014, score: collapsing },
];

export interface Setting {
  shape: Shape;
  items: number;
  candidates: number;
}

/** A costly arm, first, and cheaper candidates that are truly `deficit` worse. */
export function drawArms({ shape, items, candidates }: Setting, deficit: number, random: Random): ArmFigures<Scores>[] {
  const eases = Float64Array.from({ length: items }, random);
  return Array.from({ length: candidates + 1 }, (_, index) => {
    const values = eases.map((ease) => shape.score(ease, index === 0 ? 0 : deficit, random));
    return {
      label: `arm-${index}`,
      finished: true,
      value: summarise(values).mean,
      n: items,
      basis: { values, scale: 1 },
      weighed: [{ value: index === 0 ? 10 : random(), basis: null }],
    };
  });
}

/** A goal that breaks ties by cost. */
export function cheapestWithin(margin: Rule<Scores>['margin']): Rule<Scores> {
  return {
    better: 'higher',
    margin,
    minItems: 0,
    minCoverage: 0.98,
    axes: [{ better: 'lower', limit: null }],
    tieBreak: [0],
    baseline: null,
    unvalidatedJudge: false,
    contrast: (a, b) => contrast(null, null, pair(a, b)),
  };
}

/** Shares of all trials. The first three add up to how often a too-weak arm is recommended. */
export interface Rates {
  /** The best arm led, and a too-weak one passed the margin test and was recommended. */
  passed: number;
  /** A too-weak arm was recommended because it scored the same as the best one on every item. */
  identical: number;
  /** A too-weak arm had the best value in the sample, so the recommendation came from among the weak. */
  lucky: number;
  /** The best arm was called significantly behind a too-weak one. */
  falseLead: number;
  /** With candidates that are truly equal instead, one of them was recommended. */
  found: number;
  /** The same, among only the trials in which the costly arm led, so that the margin test had to find it. */
  foundBehind: number;
}

export function simulate(setting: Setting, trials: number, random: Random): Rates {
  const rule = cheapestWithin(setting.shape.margin);
  const counts = { passed: 0, identical: 0, lucky: 0, falseLead: 0, found: 0 };
  const behind = { trials: 0, found: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const arms = drawArms(setting, setting.shape.margin, random);
    const { verdicts, leader, recommended } = decide(arms, rule);
    const best = verdicts.find(({ arm }) => arm === arms[0])!;
    const chosen = recommended?.verdict ?? best;
    if (chosen !== best) {
      if (chosen.arm.basis!.values.every((score, item) => score === arms[0]!.basis!.values[item])) counts.identical++;
      else counts[leader === best ? 'passed' : 'lucky']++;
    }
    if (best.contest?.worse) counts.falseLead++;
    const equals = drawArms(setting, 0, random);
    const amongEquals = decide(equals, rule);
    const found = Number((amongEquals.recommended?.verdict.arm ?? equals[0]) !== equals[0]);
    counts.found += found;
    if (amongEquals.leader!.arm === equals[0]) {
      behind.trials++;
      behind.found += found;
    }
  }
  for (const key of Object.keys(counts) as (keyof typeof counts)[]) counts[key] /= trials;
  return { ...counts, foundBehind: behind.found / behind.trials };
}
