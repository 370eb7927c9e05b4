/** A leaderboard: every system on every dataset, in one task each. */
import type { ImportEvent } from '@/lib/importers/format';
import { importSource } from '@/lib/services/writing/import/import-source';
import type { Bench } from '../harness/context';
import { keptStore } from '../harness/kept';
import { seeded } from '../simulation-model';
import { END } from './load';

export const SUITE = { systems: 200, datasets: 60, items: 100 };

/** How many of the datasets have samples. The others state their values. */
const SAMPLED = { values: 0, mixed: SUITE.datasets / 2, samples: SUITE.datasets };
export type SuiteKind = keyof typeof SAMPLED;

function* eventsOf(system: number, kind: SuiteKind): Generator<ImportEvent> {
  const [task, random] = [`model-${system}`, seeded(20_260_101 + system)];
  const runs = [];
  for (let at = 0; at < SUITE.datasets; at++) {
    const [dataset, withSamples] = [`dataset-${at}`, at < SAMPLED[kind]];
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

export function suiteStore(bench: Bench, kind: SuiteKind): Promise<string> {
  return keptStore(bench, `suite_of_${kind}`, async (db) => {
    async function* read() {
      for (let system = 0; system < SUITE.systems; system++) yield* eventsOf(system, kind);
    }
    await importSource(db, { name: 'benchmark', files: [], read }, { tz: 'UTC' });
  });
}
