import type { Db } from '@/db/executor';
import type { DefinitionsDocument } from '@/lib/domain/definitions';
import type { Sample } from '@/lib/domain/records';
import type { ImportEvent } from '@/lib/importers/format';
import { importSource } from '@/lib/services/writing/import/import-source';
import { batchesOf, type RunShape, samplesOf } from '../data/samples';

export const DAY_MS = 86_400_000;
/** Every generated run starts before this. */
export const END = Date.parse('2026-11-01T00:00:00Z');

export interface PlannedRun {
  id: string;
  system: string;
  dataset: string;
  startedAt: number;
  shape: RunShape;
  skill?: number;
}

function* eventsOf({ id, system, dataset, startedAt, shape, skill }: PlannedRun): Generator<ImportEvent> {
  const record = {
    ...{ system, framework: null, status: 'completed' as const, started_at: startedAt },
    snapshot: { model: system, prompt: 'Read the article and name its topic.', engine_args: { temperature: 0 } },
    runs: [{ dataset, total: shape.items, planned: shape.items, primary_metric: 'correct' }],
  };
  yield { type: 'task', task: id, identity: { id }, record };
  for (const samples of batchesOf(samplesOf(shape, id, skill), 1_000))
    yield { type: 'samples', task: id, dataset, samples };
}

/** Stores the runs through the ingest that every importer uses, some hundreds to an import. */
export async function loadRuns(db: Db, runs: PlannedRun[], document: DefinitionsDocument = {}): Promise<void> {
  const store = (events: () => AsyncIterable<ImportEvent>) =>
    importSource(db, { name: 'benchmark', files: [], read: events }, { tz: 'UTC' });
  for (const batch of batchesOf(runs, 200)) {
    await store(async function* () {
      for (const run of batch) yield* eventsOf(run);
    });
  }
  await store(async function* () {
    yield { type: 'definitions', document };
  });
}

/** Stores one task of these samples. Its system and its dataset are named after it. */
export async function loadSamples(db: Db, id: string, samples: Iterable<Sample>): Promise<void> {
  async function* read(): AsyncGenerator<ImportEvent> {
    const record = { system: id, framework: null, status: 'completed' as const, runs: [{ dataset: id }] };
    yield { type: 'task', task: id, identity: { id }, record };
    for (const batch of batchesOf(samples, 1_000)) yield { type: 'samples', task: id, dataset: id, samples: batch };
  }
  await importSource(db, { name: 'benchmark', files: [], read }, { tz: 'UTC' });
}
