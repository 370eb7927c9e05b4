/** A leaderboard: every system on every dataset, in one task each. */
import type { ImportEvent } from '@/lib/importers/format';
import { importSource } from '@/lib/services/writing/import/import-source';
import type { Bench } from '../harness/context';
import { keptStore } from '../harness/kept';
import { seeded } from '../simulation-model';
import { END } from './load';

export const SUITE = { systems: 200, datasets: 60, items: 100 };

function* eventsOf(system: number, withSamples: boolean): Generator<ImportEvent> {
  const [task, random] = [`model-${system}`, seeded(20_260_101 + system)];
  const runs = [];
  for (let at = 0; at < SUITE.datasets; at++) {
    const dataset = `dataset-${at}`;
    const skill = 0.3 + (0.3 * system) / SUITE.systems + at / 200;
    const samples = Array.from({ length: SUITE.items }, (_, item) => ({
      item: String(item),
      scores: { accuracy: Number(random() < skill) },
    }));
    const value = samples.filter(({ scores }) => scores.accuracy).length / SUITE.items;
    if (withSamples) yield { type: 'samples', task, dataset, samples };
    runs.push({ dataset, reported: withSamples ? [] : [{ metric: 'accuracy', value, n: SUITE.items }] });
  }
  const record = { system: task, framework: null, status: 'completed' as const, started_at: END - 1, runs };
  yield { type: 'task', task, identity: { id: task }, record };
}

export function suiteStore(bench: Bench, withSamples: boolean): Promise<string> {
  return keptStore(bench, withSamples ? 'suite_of_samples' : 'suite_of_values', async (db) => {
    async function* read() {
      for (let system = 0; system < SUITE.systems; system++) yield* eventsOf(system, withSamples);
    }
    await importSource(db, { name: 'benchmark', files: [], read }, { tz: 'UTC' });
  });
}
