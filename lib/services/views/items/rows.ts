/** The items that are a grid's rows, each known by its index. */

import type { Reader } from '@/db/executor';
import { readLayout } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { unpackPositions } from '@/lib/packing/vector';
import { readRunColumns } from '@/lib/services/figures/stored';
import { readOwnSamplePlaces } from '@/lib/services/reading/arms/item-samples';
import { type Alignment, alignRuns } from '@/lib/services/reading/arms/items';
import { sampleLocator } from '@/lib/services/reading/samples/locate';
import { idsAmong } from '@/lib/services/reading/texts/among';

/** An id is looked up in its chunk, unless more than this many are wanted and they lie in most chunks anyway. */
const ALWAYS_LOOKED_UP = 100;
const ITEMS_PER_LOOK_UP = 500;

export interface GridRows {
  size: number;
  /** The row of each of the run's own items. Null where that is its index. */
  placesOf(run: RunRow): Int32Array | null;
  /** Empty for an item that has no subset. */
  subsetAt(item: number): string;
  subsets: string[];
  /** Which of the questions with its id an item is, where it is not the first. */
  namesakes: Map<number, number>;
  /** -1 where there is no such item. */
  find(subset: string, id: string, namesake: number): Promise<number>;
  idsOf(items: readonly number[]): Promise<string[]>;
  /** Reads every item's id, unless that is done. */
  alignment(): Promise<Alignment>;
}

function namesakesOf({ ids, subsets, placementOf }: Alignment, first: RunRow | undefined): Map<number, number> {
  const namesakes = new Map<number, number>();
  const seen = new Map<string, number>();
  const isOneSet = !first || ids.length === placementOf(first)!.places.length;
  for (let item = 0; !isOneSet && item < ids.length; item++) {
    const key = `${subsets[item]}\n${ids[item]}`;
    const earlier = seen.get(key) ?? 0;
    if (earlier > 0) namesakes.set(item, earlier);
    seen.set(key, earlier + 1);
  }
  return namesakes;
}

export function alignedRows(alignment: Alignment, runs: readonly RunRow[]): GridRows {
  const namesakes = namesakesOf(alignment, runs[0]);
  return {
    size: alignment.ids.length,
    placesOf: (run) => alignment.placementOf(run)!.places,
    subsetAt: (item) => alignment.subsets[item]!,
    subsets: [...new Set(alignment.subsets.filter((subset, at, all) => subset && subset !== all[at - 1]))],
    namesakes,
    find: async (subset, id, namesake) =>
      alignment.ids.findIndex(
        (own, at) => own === id && alignment.subsets[at] === subset && (namesakes.get(at) ?? 0) === namesake,
      ),
    idsOf: async (items) => items.map((item) => alignment.ids[item]!),
    alignment: async () => alignment,
  };
}

/** Runs with one item set need no aligning, and a page needs only its own ids. A run without repeats can tell those. */
export async function readRows(db: Reader, runs: readonly RunRow[]): Promise<GridRows> {
  const run = runs.find(({ samples, recorded }) => samples === recorded);
  if (!run || runs.some(({ item_set_key }) => item_set_key !== run.item_set_key))
    return alignedRows(await alignRuns(db, runs), runs);
  const column = (await readRunColumns(db, [run.key], 'subset')).get(run.key);
  let aligned: Promise<Alignment> | undefined;
  function alignment() {
    aligned ??= alignRuns(db, runs);
    return aligned;
  }
  async function idsOf(items: readonly number[]) {
    if (aligned || items.length > Math.max(ALWAYS_LOOKED_UP, run!.samples / ITEMS_PER_LOOK_UP)) {
      const { ids } = await alignment();
      return items.map((item) => ids[item]!);
    }
    const placesOf = await readOwnSamplePlaces(db, run!);
    const positions = items.map((item) => placesOf(item)[0]!.position);
    const ids = await idsAmong(db, run!.key, positions);
    return positions.map((position) => ids.get(position)!);
  }
  async function find(subset: string, item: string, namesake: number) {
    const position = await sampleLocator(db, run!).find({ subset, item, repeat: 0 });
    // An item's one sample need not be numbered as its first.
    if (position === undefined || namesake > 0)
      return alignedRows(await alignment(), runs).find(subset, item, namesake);
    const packed = (await readLayout(db, run!.key))?.positions;
    return packed ? unpackPositions(packed).indexOf(position) : position;
  }
  return {
    ...{ size: run.samples, placesOf: () => null, namesakes: new Map(), find, idsOf, alignment },
    subsetAt: (item) => (column ? column.labels[column.codes[item]!]! : ''),
    subsets: column?.labels.slice(1) ?? [],
  };
}
