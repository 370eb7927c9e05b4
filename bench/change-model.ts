/** Invented series of runs whose truth is known, searched for changes as a system's history is. */
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { findChanges, type Observation, type SeriesEvidence } from '@/lib/stats/changes';
import { scoresEstimate } from '@/lib/stats/estimate';
import { summarise } from '@/lib/stats/summary';
import type { Random, Shape } from './simulation-model';

export interface SeriesSetting {
  shape: Shape;
  items: number;
  runs: number;
  /** What the runs keep: per-item scores, a value with its n or standard error, or a value alone. */
  evidence: SeriesEvidence;
  /** The standard deviation of a luck that all of a run's items share. */
  mood?: number;
}

/** The later half of the runs is truly `drop` worse. */
function drawSeries({ shape, items, runs, evidence, mood }: SeriesSetting, drop: number, random: Random) {
  const eases = Float64Array.from({ length: items }, random);
  return Array.from({ length: runs }, (_, position): Observation => {
    const deficit = (position < runs / 2 ? 0 : drop) + (mood ? normalQuantile(random(), 0, mood) : 0);
    const values = eases.map((ease) => shape.score(ease, deficit, random));
    const summary = summarise(values);
    return {
      ...{ position, value: summary.mean! },
      estimate: evidence === 'scatter' ? null : scoresEstimate(summary, 1),
      scores: evidence === 'paired' ? { values, scale: 1 } : null,
    };
  });
}

/** The share of series in which any change is found. With no drop, each is a false alarm. */
export function alarmRate(setting: SeriesSetting, drop: number, trials: number, random: Random): number {
  let alarms = 0;
  for (let trial = 0; trial < trials; trial++)
    alarms += Math.sign(findChanges(drawSeries(setting, drop, random)).length);
  return alarms / trials;
}

const DROPS = [0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7];

/** The least of `DROPS` that is found in four series of five; null if none is. */
export function smallestDrop(setting: SeriesSetting, trials: number, random: Random): number | null {
  let [low, high] = [0, DROPS.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (alarmRate(setting, DROPS[middle]!, trials, random) >= 0.8) high = middle;
    else low = middle + 1;
  }
  return DROPS[low] ?? null;
}
