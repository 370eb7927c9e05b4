/** Stores that are large in one direction only. */
import { COMMON_METRICS, metricNames } from '../data/samples';
import type { Bench } from '../harness/context';
import { keptStore } from '../harness/kept';
import { DAY_MS, END, loadRuns } from './load';

export const LONG_RUN = 'long-run';

/** One task of this many samples, with 10 scores each. */
export function longRunStore(bench: Bench, items: number): Promise<string> {
  const shape = { items, metrics: metricNames(6) };
  return keptStore(bench, `run_of_${items}`, (db) =>
    loadRuns(db, [{ id: LONG_RUN, system: 'model-0', dataset: 'articles', startedAt: END - 1, shape }]),
  );
}

export const WIDE = { metrics: 2_000, arms: 5_000, dataset: 'crowded' };

/** A catalogue of 2,000 metrics, and a dataset of 5,000 arms. */
export function wideStore(bench: Bench): Promise<string> {
  const crowd = Array.from({ length: WIDE.arms }, (_, at) => ({
    ...{ id: `task-${at}`, system: `model-${at}`, dataset: WIDE.dataset, startedAt: END - 1 - at * 60_000 },
    ...{ shape: { items: 50, metrics: [], outputCharacters: 0 }, skill: 0.5 + (at % 400) / 1000 },
  }));
  const shape = { items: 50, metrics: metricNames(WIDE.metrics - COMMON_METRICS.length) };
  const wide = { id: 'wide', system: 'model-0', dataset: 'wide', startedAt: END - 1, shape };
  return keptStore(bench, 'wide', (db) => loadRuns(db, [...crowd, wide]));
}

export const NIGHTLY = { system: 'nightly', runs: 1_000, badRuns: 20, items: 1_000 };

/** One system, run every day, whose last runs are worse. */
export function nightlyStore(bench: Bench): Promise<string> {
  const nights = Array.from({ length: NIGHTLY.runs }, (_, at) => ({
    ...{
      id: `night-${at}`,
      system: NIGHTLY.system,
      dataset: 'articles',
      startedAt: END - (NIGHTLY.runs - at) * DAY_MS,
    },
    shape: { items: NIGHTLY.items, metrics: [], outputCharacters: 0 },
    skill: at < NIGHTLY.runs - NIGHTLY.badRuns ? 0.7 : 0.6,
  }));
  return keptStore(bench, 'nightly', (db) => loadRuns(db, nights));
}
