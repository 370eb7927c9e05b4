import type { Reader } from '@/db/executor';
import { readItemSetRows } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { decompress } from '@/lib/packing/compress';
import { compareIds, type ItemSet } from '@/lib/packing/sorted-run';
import { missingVector } from '@/lib/packing/vector';
import { type Pairs, pair, type Scores } from '@/lib/stats/pairs';

/** Sorted items: each one's subset, which is empty where it has none, and its id. */
export interface Items {
  subsets: string[];
  ids: string[];
}

export interface ItemScores extends Scores {
  /** Null where they were not read, because every run that these scores may meet has the same items. */
  items: Items | null;
}

/** By item set key. */
export type ItemsByKey = Map<number | null, Items>;

async function unpackItems(packed: Buffer): Promise<Items> {
  const { subsets, items }: ItemSet = JSON.parse(await decompress(packed));
  return { ids: items, subsets: subsets.flatMap(([subset, count]) => new Array<string>(count).fill(subset ?? '')) };
}

/** A run's per-item scores are in the order of its item set, so runs that share one pair by position. */
export async function readItems(db: Reader, runs: readonly RunRow[]): Promise<ItemsByKey> {
  const keys = [...new Set(runs.flatMap((run) => run.item_set_key ?? []))];
  if (keys.length === 0) return new Map();
  const rows = await readItemSetRows(db, keys);
  if (rows.length < keys.length)
    throw new Problem('conflict', 'A task was replaced or deleted while it was being read. Try again.');
  return new Map(await Promise.all(rows.map(async ({ key, items }) => [key, await unpackItems(items)] as const)));
}

/** Reads only the items that it takes to line up the runs within each of these lists. */
export function readItemsToAlign(db: Reader, lists: readonly (readonly RunRow[])[]): Promise<ItemsByKey> {
  const isMixed = (runs: readonly RunRow[]) => new Set(runs.flatMap((run) => run.item_set_key ?? [])).size > 1;
  return readItems(db, lists.filter(isMixed).flat());
}

const order = (a: Items, atA: number, b: Items, atB: number) =>
  a.subsets[atA] === b.subsets[atB]
    ? compareIds(a.ids[atA]!, b.ids[atB]!)
    : compareIds(a.subsets[atA]!, b.subsets[atB]!);

function union(a: Items, b: Items): Items {
  const all: Items = { subsets: [], ids: [] };
  for (let atA = 0, atB = 0; atA < a.ids.length || atB < b.ids.length; ) {
    const side = atA === a.ids.length ? 1 : atB === b.ids.length ? -1 : order(a, atA, b, atB);
    all.subsets.push(side <= 0 ? a.subsets[atA]! : b.subsets[atB]!);
    all.ids.push(side <= 0 ? a.ids[atA]! : b.ids[atB]!);
    if (side <= 0) atA++;
    if (side >= 0) atB++;
  }
  return all;
}

/** Lays out one value for each of `own` items along `all` of them. */
export function spread(values: Float64Array, own: Items, all: Items): Float64Array {
  if (own.ids.length === all.ids.length) return values;
  const spaced = missingVector(all.ids.length);
  for (let at = 0, from = 0; from < own.ids.length; at++) {
    if (own.ids[from] === all.ids[at] && own.subsets[from] === all.subsets[at]) spaced[at] = values[from++]!;
  }
  return spaced;
}

/** The same scores, each list along the items of them all. */
export function align<List extends readonly ItemScores[]>(lists: List): List {
  const distinct = [...new Set(lists.map(({ items }) => items!))];
  if (distinct.length === 1) return lists;
  const items = distinct.reduce(union);
  return lists.map((own) => ({ ...own, items, values: spread(own.values, own.items!, items) })) as unknown as List;
}

export function pairByItem(a: ItemScores, b: ItemScores): Pairs {
  return pair(...align([a, b] as const));
}

/** Each item's mean over the runs that scored it. */
export function pool(runs: readonly ItemScores[]): ItemScores {
  const aligned = align(runs);
  const scale = runs.reduce((most, run) => Math.max(most, run.scale), 1);
  const sums = new Float64Array(aligned[0]!.values.length);
  const counts = new Uint32Array(sums.length);
  for (const run of aligned) {
    const factor = run.scale / scale;
    for (let at = 0; at < sums.length; at++) {
      if (Number.isNaN(run.values[at])) continue;
      sums[at]! += run.values[at]! * factor;
      counts[at]!++;
    }
  }
  for (let at = 0; at < sums.length; at++) sums[at]! /= counts[at]!;
  return { ...aligned[0]!, scale, values: sums };
}
