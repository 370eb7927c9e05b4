import type { ItemSetRow, RunLayoutRow } from '@/db/rows';
import type { Broken } from '@/lib/domain/broken';
import { checkMetricCount } from '@/lib/domain/limits';
import type { RunRecord } from '@/lib/domain/records';
import { compressPieces } from '@/lib/packing/compress';
import { contentKey, type LineHashes, RunDigest } from '@/lib/packing/digest';
import type { ItemSet, SortedRun } from '@/lib/packing/sorted-run';
import { bytesOf } from '@/lib/packing/vector';
import { type ColumnRow, columnRow, eachColumn } from './columns';
import { type Figures, runFigures } from './run-figures';
import { symptomOf } from './symptoms';
import { Tallier } from './tallies';

const ITEMS_PER_PIECE = 2000;

export type Layout = Omit<RunLayoutRow, 'run_key'>;

/** What follows from a run's samples, beside its figures. */
export interface DerivedRun {
  digest: string;
  counts: { samples: number; recorded: number; errored: number; item_set_key: number | null };
  /** The metrics that have a value, reported ones first. */
  metrics: string[];
  /** Each value that the scores give, on their own scale. */
  means: Map<string, number>;
  layout: Layout;
  columns: ColumnRow[];
  symptom: Broken | null;
  itemSet(): Promise<ItemSetRow>;
}

export function layoutOf(sorted: SortedRun): Layout {
  return {
    tags: JSON.stringify(sorted.tags),
    errored_samples: sorted.erroredPositions.length,
    errored_positions: bytesOf(sorted.erroredPositions),
    positions: sorted.positions && bytesOf(sorted.positions),
  };
}

/** Hands each metric's figures to `keep` as they are made, so that a large run's are never all in memory. */
export async function deriveRun(
  run: RunRecord,
  sorted: SortedRun,
  lineHashes: LineHashes,
  keep: (figures: Figures) => unknown,
): Promise<DerivedRun> {
  const listed = new Set([...(run.reported ?? []).map((value) => value.metric), ...sorted.metrics]);
  checkMetricCount(listed.size);
  const digest = new RunDigest(sorted);
  await digest.addLines(lineHashes);
  const means = new Map<string, number>();
  const tallier = new Tallier(sorted, run.primary_metric);
  for (const figures of runFigures(run, sorted, digest)) {
    tallier.see(figures);
    if (figures.usable && figures.value !== null) means.set(figures.metric, figures.value / figures.scale);
    if (figures.value === null && figures.subsets === null) listed.delete(figures.metric);
    await keep(figures);
  }
  const hashed = digest.end();
  const set: ItemSet = { ...sorted.itemSet, unstable: run.unstable_ids || undefined };
  // Runs with one item set pair by position, so a run whose ids prove nothing has a set of its own.
  const isProven = !set.unstable || set.contents?.every((content) => typeof content === 'string');
  const owner = isProven ? undefined : hashed;
  const key = contentKey(jsonPieces(set, owner));
  const columns = new Map(eachColumn(sorted));
  return {
    digest: hashed,
    counts: {
      samples: sorted.size,
      recorded: sorted.itemSet.items.length,
      errored: sorted.erroredItems(),
      item_set_key: sorted.size > 0 ? key : null,
    },
    metrics: [...listed],
    means,
    layout: layoutOf(sorted),
    columns: [...columns].map(([name, column]) => columnRow(name, column, tallier.tallyOf(name, columns))),
    symptom: symptomOf(sorted.size, sorted.erroredPositions.length, columns),
    itemSet: packing(key, set),
  };
}

/** Apart from `deriveRun`, so that the result does not keep the run's scores alive. */
const packing = (key: number, set: ItemSet) => async () => ({ key, items: await compressPieces(jsonPieces(set)) });

function* jsonPieces({ subsets, items, contents, unstable }: ItemSet, owner?: string): Generator<string> {
  yield JSON.stringify({ subsets, unstable, owner }).slice(0, -1);
  yield* listPieces('items', items);
  if (contents) yield* listPieces('contents', contents);
  yield '}';
}

function* listPieces(name: string, list: readonly unknown[]): Generator<string> {
  yield `,"${name}":[`;
  for (let start = 0; start < list.length; start += ITEMS_PER_PIECE) {
    yield (start > 0 ? ',' : '') + JSON.stringify(list.slice(start, start + ITEMS_PER_PIECE)).slice(1, -1);
  }
  yield ']';
}
