import type { Reader } from '@/db/executor';
import { kept } from '@/db/kept';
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

const BYTES = { sample: 80, metric: 1000 };

function workOut(chunks: readonly ChunkScores[], stated: RunRecord, price: Price | undefined) {
  const sorted = new SortedRun(chunks, true);
  const figures = new Map([...runFigures(stated, sorted)].map((row) => [row.metric, row]));
  const estimate = price && estimatedCost(stated, chunks, price);
  if (estimate) figures.set(estimate.metric, estimate);
  return {
    chunks,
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

/** Chunks are only ever added, so the next version reads only the new ones. */
async function upToDate(db: Reader, run: RunRow, stated: RunRecord): Promise<Worked> {
  const price = (await readSystems(db)).get(run.system)?.price;
  const bytes = ({ chunks, counts, figures }: Worked) =>
    counts.samples * BYTES.sample +
    chunks.reduce((sum, { head, scores, answers }) => sum + head.length + scores.length + (answers?.length ?? 0), 0) +
    figures.reduce((sum, { scores }) => sum + BYTES.metric + 2 * (scores?.length ?? 0), 0);
  const keeping = { name: `running ${run.key}`, version: JSON.stringify([run.samples, price]), bytes, isPassing: true };
  return kept<Worked>(db, keeping, async (known) => {
    const added = await readChunkScores(db, run.key, known?.counts.samples);
    return workOut([...(known?.chunks ?? []), ...added], stated, price);
  });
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
    tallies: async () => new Map([['answer', { labels: '[]', tally: JSON.stringify(tallyAnswers(column, errored)) }]]),
    scores: async (metric) => figures.find((row) => row.metric === metric)?.scores ?? null,
  };
}
