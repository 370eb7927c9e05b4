import { hash } from 'node:crypto';
import type { Reader } from '@/db/executor';
import { kept } from '@/db/kept';
import { readItemSetRows } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import { byText } from '@/lib/domain/decision/order';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { decompress } from '@/lib/packing/compress';
import { hasQuestions } from '@/lib/packing/item-content';
import { readOwnSamplePlaces, type SamplePlace } from './item-samples';
import { ItemMatcher, type Placement, type RunItems } from './match-items';
import type { NarrowedRun } from './within';

/** The items of several runs, each question once. An item is known by its index in `ids`. */
export interface Alignment extends Pick<ItemMatcher, 'find' | 'originOf'> {
  /** Empty for an item that has no subset. */
  subsets: string[];
  /** One run's id for each item. Others may call it otherwise, and two items may share an id. */
  ids: string[];
  /** Undefined for a run that has no samples, or was not aligned. */
  placementOf(run: RunRow): Placement | undefined;
}

/** An item's id and its entries in the indexes, about. */
const BYTES_PER_ITEM = 300;
const BYTES_PER_PLACE = 60;

/** Sets that say most about their items come first, so that the others are held against them. */
async function readItemSets(db: Reader, byKey: Map<number, RunRow>): Promise<RunItems[]> {
  const rows = byKey.size > 0 ? await readItemSetRows(db, [...byKey.keys()]) : [];
  if (rows.length < byKey.size)
    throw new Problem('conflict', 'A task was replaced or deleted while it was being read. Try again.');
  const sets: RunItems[] = await Promise.all(
    rows.map(async ({ key, items }) => ({ run: byKey.get(key)!, set: JSON.parse(await decompress(items)) })),
  );
  const evidenceOf = ({ set }: RunItems) => Number(set.contents !== undefined) + Number(hasQuestions(set.contents));
  const evidence = new Map(sets.map((own) => [own, sets.length > 1 ? evidenceOf(own) : 0]));
  return sets.sort(
    (a, b) =>
      evidence.get(b)! - evidence.get(a)! ||
      b.set.items.length - a.set.items.length ||
      a.run.item_set_key! - b.run.item_set_key!,
  );
}

async function align(db: Reader, byKey: Map<number, RunRow>): Promise<Alignment> {
  const matcher = new ItemMatcher(db);
  const placements = new Map<number | null, Placement>();
  for (const own of await readItemSets(db, byKey)) placements.set(own.run.item_set_key, await matcher.add(own));
  return {
    subsets: matcher.subsets,
    ids: matcher.ids,
    placementOf: (run) => placements.get(run.item_set_key),
    find: (items, provenance) => matcher.find(items, provenance),
    originOf: (place) => matcher.originOf(place),
  };
}

/** Finds which items of these runs on one dataset are the same question. That rests on one run of each item set. */
export function alignRuns(db: Reader, runs: readonly NarrowedRun[]): Promise<Alignment> {
  const sampled = runs.filter((run) => run.item_set_key !== null).sort((a, b) => byText(a.task_id, b.task_id));
  const sources = [...groupBy(sampled, (run) => run.item_set_key).values()].map(
    ([{ within: _within, correction: _correction, ...run }]) => run,
  );
  const work = () => align(db, new Map(sources.map((run) => [run.item_set_key!, run])));
  if (sources.length === 0) return work();
  const places = sources.reduce((sum, run) => sum + run.recorded!, 0);
  const bytes = ({ ids }: Alignment) => ids.length * BYTES_PER_ITEM + places * BYTES_PER_PLACE;
  return kept(db, { name: `alignment ${hash('sha256', JSON.stringify(sources), 'base64')}`, bytes }, work);
}

/** Aligns only what it takes to pair the runs within each of these lists: runs with one item set pair by position. */
export function alignWhereMixed(db: Reader, lists: readonly (readonly RunRow[])[]): Promise<Alignment> {
  function isMixed(runs: readonly RunRow[]): boolean {
    const first = runs.find((run) => run.item_set_key !== null)?.item_set_key;
    return runs.some(({ item_set_key }) => item_set_key !== null && item_set_key !== first);
  }
  return alignRuns(db, lists.filter(isMixed).flat());
}

/** The aligned item of each of a run's own items. Null where that is its index, and undefined where it has none. */
export type PlacesOf = (run: RunRow) => Int32Array | null | undefined;

const inverses = new WeakMap<Int32Array, Int32Array>();

/** Each aligned item's index among a set's own, or -1. Many runs share a set. */
function ownItemsOf(places: Int32Array): Int32Array {
  if (!inverses.has(places)) {
    const ownItems = new Int32Array(places.reduce((last, place) => Math.max(last, place), -1) + 1).fill(-1);
    for (let own = 0; own < places.length; own++) ownItems[places[own]!] = own;
    inverses.set(places, ownItems);
  }
  return inverses.get(places)!;
}

/** Leads from an aligned item to this run's samples of it, of which there may be none. */
export async function readSamplePlaces(
  db: Reader,
  placing: Alignment | PlacesOf,
  run: RunRow,
): Promise<(item: number) => SamplePlace[]> {
  const places = typeof placing === 'function' ? placing(run) : placing.placementOf(run)?.places;
  if (places === undefined) return () => [];
  const placesOfOwn = await readOwnSamplePlaces(db, run);
  if (!places) return placesOfOwn;
  const ownItems = ownItemsOf(places);
  return (item) => ((ownItems[item] ?? -1) < 0 ? [] : placesOfOwn(ownItems[item]!));
}
