import type { Reader } from '@/db/executor';
import { readChunkScores } from '@/db/queries/chunks';
import { readSystems } from '@/db/queries/systems';
import type { RunRow } from '@/db/rows';
import type { Price } from '@/lib/domain/definitions';
import type { RunRecord } from '@/lib/domain/records';
import { remembering } from '@/lib/domain/remembering';
import type { ChunkScores } from '@/lib/packing/chunk';
import { marksOf } from '@/lib/packing/column';
import { SortedRun } from '@/lib/packing/sorted-run';
import { tallyAnswers } from './answer-tally';
import { type ColumnName, columnOf } from './columns';
import { layoutOf } from './derive-run';
import { estimatedCost } from './estimated-cost';
import { withCost } from './pricing';
import { runFigures } from './run-figures';
import type { RunFigures } from './stored';

const REMEMBERED_FROM_SAMPLES = 2000;
const REMEMBERED_MS = 30_000;

function workOut(chunks: readonly ChunkScores[], stated: RunRecord, price: Price | undefined) {
  const sorted = new SortedRun(chunks, true);
  const figures = new Map([...runFigures(stated, sorted)].map((row) => [row.metric, row]));
  const estimate = price && estimatedCost(stated, chunks, price);
  if (estimate) figures.set(estimate.metric, estimate);
  return {
    chunks,
    price: JSON.stringify(price),
    column: remembering((name: ColumnName) => columnOf(sorted, name)),
    counts: {
      samples: sorted.size,
      recorded: sorted.itemSet.items.length,
      errored: sorted.erroredItems(),
      cost_estimated: Number(Boolean(estimate)),
    },
    figures: (estimate ? withCost(sorted.metrics) : sorted.metrics).map((metric) => figures.get(metric)!),
    tags: sorted.tags,
    errored: sorted.errored,
    layout: layoutOf(sorted),
  };
}

type Worked = ReturnType<typeof workOut>;

/**
 * Large runs that someone is watching, by key. This cannot go stale: a key is never reused, chunks are only added, and
 * every read compares the count of samples, and the price, with the store's.
 */
const remembered = new WeakMap<Reader, Map<number, Worked>>();

async function upToDate(db: Reader, run: RunRow, stated: RunRecord): Promise<Worked> {
  const runs = remembered.get(db) ?? remembered.set(db, new Map()).get(db)!;
  const known = runs.get(run.key);
  const price = (await readSystems(db)).get(run.system)?.price;
  if (known?.counts.samples === run.samples && known.price === JSON.stringify(price)) return known;
  const worked = workOut(
    [...(known?.chunks ?? []), ...(await readChunkScores(db, run.key, known?.counts.samples))],
    stated,
    price,
  );
  if (worked.counts.samples >= REMEMBERED_FROM_SAMPLES) {
    if (!runs.has(run.key)) forgetLater(runs, run.key);
    runs.set(run.key, worked);
  }
  return worked;
}

function forgetLater(runs: Map<number, Worked>, key: number): void {
  setTimeout(() => runs.delete(key), REMEMBERED_MS).unref();
}

/** The figures of a run whose samples are still being pushed. */
export async function provisionalFigures(db: Reader, run: RunRow, stated: RunRecord): Promise<RunFigures> {
  const { counts, figures, tags, layout, column, errored } = await upToDate(db, run, stated);
  return {
    run: { ...run, ...counts },
    summaries: figures,
    tags,
    errored_samples: layout.errored_samples,
    layout: async () => layout,
    column: async (name) => column(name),
    answerMarks: async () => column('answer') && marksOf(column('answer')!),
    answerTally: async () => tallyAnswers(column, errored),
    scores: async (metric) => figures.find((row) => row.metric === metric)?.scores ?? null,
  };
}
