import { missingVector } from '@/lib/packing/vector';
import { type Pairs, pair, type Scores } from '@/lib/stats/pairs';
import { numbersOf, passesOf } from '@/lib/stats/passes';

export interface ItemScores extends Scores {
  /** Each value's item in an `Alignment`. Null where every run that these scores may meet has the same items. */
  items: Int32Array | null;
  /** How many items that alignment has. */
  among?: number;
}

/** `slotOf` gives an item's place in a list of `length`. */
function laidOut(own: ItemScores, length: number, slotOf: (item: number) => number) {
  const [scores, items] = [numbersOf(own.values), own.items!];
  const values = missingVector(length);
  const clusters = own.clusters && new Uint32Array(length);
  for (let at = 0; at < scores.length; at++) {
    const slot = slotOf(items[at]!);
    values[slot] = scores[at]!;
    if (clusters) clusters[slot] = own.clusters![at]!;
  }
  return { values, clusters };
}

/** The same scores, each list along the items of them all. */
export function align<List extends readonly ItemScores[]>(lists: List): List {
  const distinct = [...new Set(lists.map(({ items }) => items!))];
  if (distinct.length === 1) return lists;
  let last = 0;
  for (const own of distinct) for (let at = 0; at < own.length; at++) last = Math.max(last, own[at]!);
  // Counted from 1, so that 0 is an item that none of them has.
  const slots = new Int32Array(last + 1);
  const all: number[] = [];
  for (const own of distinct) for (let at = 0; at < own.length; at++) slots[own[at]!] ||= all.push(own[at]!);
  const items = Int32Array.from(all);
  const slotOf = (item: number) => slots[item]! - 1;
  return lists.map((own) => ({ ...own, items, ...laidOut(own, items.length, slotOf) })) as unknown as List;
}

/** Scores are laid along all of their alignment only where they fill at least this share of it. */
const LEAST_FILL = 0.25;
const alongAll = new WeakMap<ItemScores, Scores>();

/** Along every item of the alignment. That is done once for an arm, where `align` is done for each two that meet. */
function alongAllItems(own: ItemScores): Scores {
  if (!alongAll.has(own)) {
    const { values, clusters } = laidOut(own, own.among!, (item) => item);
    alongAll.set(own, { values: passesOf(values) ?? values, clusters, scale: own.scale, continuous: own.continuous });
  }
  return alongAll.get(own)!;
}

const fillsEnough = ({ values, among }: ItemScores) => among !== undefined && values.length >= LEAST_FILL * among;

/** The scores along the items that all of the other arms' can be laid along too. Null where they fill too few of those. */
export const alongCommonItems = (own: ItemScores): Scores | null =>
  !own.items ? own : fillsEnough(own) ? alongAllItems(own) : null;

export function pairByItem(a: ItemScores, b: ItemScores): Pairs {
  if (a.items === b.items) return pair(a, b);
  return fillsEnough(a) && fillsEnough(b) ? pair(alongAllItems(a), alongAllItems(b)) : pair(...align([a, b] as const));
}

/** Each item's mean over the runs that scored it. */
export function pool(runs: readonly ItemScores[]): ItemScores {
  const aligned = align(runs);
  const scale = runs.reduce((most, run) => Math.max(most, run.scale), 1);
  const sums = new Float64Array(aligned[0]!.values.length);
  const counts = new Uint32Array(sums.length);
  for (const run of aligned) {
    const [values, factor] = [numbersOf(run.values), run.scale / scale];
    for (let at = 0; at < sums.length; at++) {
      if (Number.isNaN(values[at])) continue;
      sums[at]! += values[at]! * factor;
      counts[at]!++;
    }
  }
  for (let at = 0; at < sums.length; at++) sums[at]! /= counts[at]!;
  const tagged = aligned.flatMap(({ clusters }) => (clusters ? [clusters] : []));
  const clusters = tagged[0]?.map((_, at) => tagged.find((own) => own[at])?.[at] ?? 0);
  return { ...aligned[0]!, scale, values: sums, clusters };
}
