import type { Reader } from '@/db/executor';
import { readChunkScores } from '@/db/queries/chunks';
import { readColumns, readTalliesOfRun } from '@/db/queries/columns';
import { readLayout, readLayoutSummaries, readSampleScores, readSummaries } from '@/db/queries/figures';
import type { RunRow, SummaryRow } from '@/db/rows';
import type { RunRecord, TaskRecord } from '@/lib/domain/records';
import { type MarkAt, markReader } from '@/lib/packing/column';
import { SortedRun } from '@/lib/packing/sorted-run';
import { type ColumnName, openColumn, type RunColumn } from './columns';
import { type Layout, layoutOf } from './derive-run';
import { provisionalFigures } from './provisional';

/** A run's figures, read from the store or, while samples are being pushed, worked out from those so far. */
export interface RunFigures {
  run: RunRow & { recorded: number; errored: number };
  summaries: Omit<SummaryRow, 'run_key'>[];
  tags: string[];
  errored_samples: number;
  layout(): Promise<Layout>;
  /** Packed, and sorted as the layout says. */
  scores(metric: string): Promise<Buffer | null>;
  /** In the order of the scores. Null where no sample has a mark. */
  column(name: ColumnName): Promise<RunColumn | null>;
  /** Null where no sample has an answer. */
  answerMarks(): Promise<MarkAt | null>;
  /** What `Tallier` counted, as JSON, by the column's name. The answers' is always there, if the run has any. */
  tallies(): Promise<Map<string, { labels: string; tally: string }>>;
}

/** By run key. A run in which no sample has a mark is left out. */
export async function readRunColumns(db: Reader, runKeys: readonly number[], name: ColumnName) {
  return new Map([...(await readColumns(db, runKeys, name))].map(([key, row]) => [key, openColumn(row)]));
}

/** The same for the answers, where they are only looked up. */
export async function readAnswerMarks(db: Reader, runKeys: readonly number[]): Promise<Map<number, MarkAt>> {
  return new Map([...(await readColumns(db, runKeys, 'answer'))].map(([key, row]) => [key, markReader(row.packed)]));
}

export async function readSortedRun(db: Reader, runKey: number): Promise<SortedRun> {
  return new SortedRun(await readChunkScores(db, runKey));
}

const runsByDataset = new WeakMap<TaskRecord['runs'], Map<string, RunRecord>>();

/** A task may have thousands of runs, and each is looked up. */
export function recordOfRun({ runs }: TaskRecord, dataset: string): RunRecord {
  if (!runsByDataset.has(runs)) runsByDataset.set(runs, new Map(runs.map((run) => [run.dataset, run])));
  return runsByDataset.get(runs)!.get(dataset)!;
}

export async function readRunFigures(db: Reader, runs: RunRow[], record: TaskRecord): Promise<RunFigures[] | null> {
  const keys = runs.filter((run) => run.recorded !== null).map((run) => run.key);
  const summaries = new Map(keys.map((key): [number, SummaryRow[]] => [key, []]));
  for (const row of await readSummaries(db, keys)) summaries.get(row.run_key)!.push(row);
  const layouts = new Map((await readLayoutSummaries(db, keys)).map((row) => [row.run_key, row]));
  // A watched task is replaced as it grows, and may have been just now.
  if (layouts.size < keys.length) return null;
  return Promise.all(
    runs.map((run) => {
      const layout = layouts.get(run.key);
      if (!layout) return provisionalFigures(db, run, recordOfRun(record, run.dataset));
      return {
        run: { ...run, recorded: run.recorded!, errored: run.errored! },
        summaries: summaries.get(run.key)!,
        tags: JSON.parse(layout.tags),
        errored_samples: layout.errored_samples,
        layout: async () => (await readLayout(db, run.key)) ?? layoutOf(new SortedRun([])),
        scores: (metric: string) => readSampleScores(db, run.key, metric),
        column: async (name: ColumnName) => (await readRunColumns(db, [run.key], name)).get(run.key) ?? null,
        answerMarks: async () => (await readAnswerMarks(db, [run.key])).get(run.key) ?? null,
        tallies: () => readTalliesOfRun(db, run.key),
      };
    }),
  );
}
