/** Invented evaluations whose truth is known, decided by the rule that goals use. */

import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { decide } from '@/lib/domain/decision/decide';
import type { ArmFigures, Rule } from '@/lib/domain/decision/types';
import { combineContrasts, contrast, type Known } from '@/lib/stats/contrast';
import { scoresEstimate } from '@/lib/stats/estimate';
import { pair } from '@/lib/stats/pairs';
import { passesOf } from '@/lib/stats/passes';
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

/** A costly arm, first, and cheaper candidates that are truly `deficit` worse. `draw` gives one arm's figures. */
export function armsOf<S>(
  { items, candidates }: Setting,
  deficit: number,
  random: Random,
  draw: (deficit: number) => Pick<ArmFigures<S>, 'value' | 'basis'>,
): ArmFigures<S>[] {
  return Array.from({ length: candidates + 1 }, (_, index) => ({
    ...{ label: `arm-${index}`, finished: true, n: items },
    ...draw(index === 0 ? 0 : deficit),
    weighed: [{ value: index === 0 ? 10 : random(), basis: null }],
  }));
}

/** Scores of 0 and 1 come as bits, as they do from a store. */
const withScores = (values: Float64Array, clusters?: Uint32Array) => ({
  value: summarise(values).mean,
  basis: { scores: { values: passesOf(values) ?? values, scale: 1, clusters }, estimate: null },
});

export function drawArms(setting: Setting, deficit: number, random: Random): ArmFigures<Known>[] {
  const eases = Float64Array.from({ length: setting.items }, random);
  return armsOf(setting, deficit, random, (own) =>
    withScores(eases.map((ease) => setting.shape.score(ease, own, random))),
  );
}

/** Each arm has items of its own, which is the hardest case: shared ones would make the arms' errors cancel. */
function drawUnpaired(setting: Setting, deficit: number, random: Random): ArmFigures<Known>[] {
  return armsOf<Known>(setting, deficit, random, (own) => {
    const summary = summarise(new Float64Array(setting.items).map(() => setting.shape.score(random(), own, random)));
    return { value: summary.mean, basis: { scores: null, estimate: scoresEstimate(summary, 1) } };
  });
}

const CLUSTER_SIZE = 5;

/** Four items in five share their cluster's score, so a cluster is nearly a single item. */
export function drawClustered(setting: Setting, deficit: number, random: Random): ArmFigures<Known>[] {
  const { items, shape } = setting;
  const clusters = Uint32Array.from({ length: items }, (_, at) => 1 + Math.floor(at / CLUSTER_SIZE));
  const eases = Float64Array.from({ length: clusters.at(-1)! }, random);
  return armsOf(setting, deficit, random, (own) => {
    const shared = eases.map((ease) => shape.score(ease, own, random));
    const scoreIn = (at: number) => (random() < 0.8 ? shared[at]! : shape.score(eases[at]!, own, random));
    return withScores(
      new Float64Array(items).map((_, at) => scoreIn(clusters[at]! - 1)),
      clusters,
    );
  });
}

const UNSCORED = 0.01;

/** Each arm lacks a few scores, as where calls fail, so that no two share just the same items. */
export function drawWithGaps(setting: Setting, deficit: number, random: Random): ArmFigures<Known>[] {
  const eases = Float64Array.from({ length: setting.items }, random);
  return armsOf(setting, deficit, random, (own) =>
    withScores(eases.map((ease) => (random() < UNSCORED ? Number.NaN : setting.shape.score(ease, own, random)))),
  );
}

const contrastOfKnown = (a: Known, b: Known) =>
  contrast(a.estimate, b.estimate, a.scores && b.scores && pair(a.scores, b.scores));

/** The same arms on several datasets, each as its mean over them. */
export function suiteOf(datasets: ArmFigures<Known>[][]): ArmFigures<Known[]>[] {
  return datasets[0]!.map(({ label, weighed }, at) => {
    const own = datasets.map((arms) => arms[at]!);
    return {
      ...{ label, finished: true, weighed: weighed.map(({ value }) => ({ value, basis: null })) },
      value: own.reduce((sum, { value }) => sum + value!, 0) / own.length,
      n: own.reduce((sum, { n }) => sum + n!, 0),
      basis: own.map(({ basis }) => basis!),
    };
  });
}

export function contrastOfSuites(a: Known[], b: Known[]) {
  const parts = a.map((own, at) => contrastOfKnown(own, b[at]!));
  return parts.includes(null)
    ? null
    : combineContrasts(parts.map((part, at) => ({ weight: 1, contrast: part!, side: b[at] })));
}

/** Three datasets share the items unequally and count equally. `deficits` are each one's multiple of the whole deficit. */
const drawSuite = (draw: typeof drawArms, deficits: number[]) => (setting: Setting, deficit: number, random: Random) =>
  suiteOf(
    [0.5, 0.3, 0.2].map((share, at) =>
      draw({ ...setting, items: setting.items * share }, deficit * deficits[at]!, random),
    ),
  );

/** A goal that breaks ties by cost. */
export function cheapestBy<S>(margin: Rule<S>['margin'], contrast: Rule<S>['contrast']): Rule<S> {
  return {
    better: 'higher',
    margin,
    minItems: 0,
    minCoverage: 0.98,
    axes: [{ better: 'lower', limit: null }],
    tieBreak: [0],
    baseline: null,
    unvalidatedJudge: false,
    contrast,
  };
}

export const cheapestWithin = (margin: Rule<Known>['margin']) => cheapestBy(margin, contrastOfKnown);

/** One kind of evidence. */
export interface Design {
  name: string;
  /** Draws an evaluation and decides it: the label of the recommended arm, if there is one. */
  recommend(setting: Setting, deficit: number, random: Random): string | undefined;
}

export function design<S>(
  name: string,
  draw: (setting: Setting, deficit: number, random: Random) => ArmFigures<S>[],
  contrast: Rule<S>['contrast'],
): Design {
  return {
    name,
    recommend: (setting, deficit, random) =>
      decide(draw(setting, deficit, random), cheapestBy(setting.shape.margin, contrast)).recommended?.verdict.arm.label,
  };
}

export const DESIGNS = [
  design('paired', drawArms, contrastOfKnown),
  design('unpaired', drawUnpaired, contrastOfKnown),
  design('clustered', drawClustered, contrastOfKnown),
  design('suite', drawSuite(drawArms, [1, 1, 1]), contrastOfSuites),
  design('suite-one-loss', drawSuite(drawArms, [0, 0, 3]), contrastOfSuites),
  design('suite-unpaired', drawSuite(drawUnpaired, [1, 1, 1]), contrastOfSuites),
];

/** The shares of trials in which the costly arm, and any candidate, is recommended. Candidates are `margins` worse. */
export function simulate({ recommend }: Design, setting: Setting, margins: number, trials: number, random: Random) {
  const labels = Array.from({ length: trials }, () => recommend(setting, margins * setting.shape.margin, random));
  const shareOf = (wanted: (label?: string) => boolean) => labels.filter(wanted).length / trials;
  return {
    costly: shareOf((label) => label === 'arm-0'),
    candidate: shareOf((label) => Boolean(label) && label !== 'arm-0'),
  };
}
