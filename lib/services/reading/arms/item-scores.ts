import { missingVector } from '@/lib/packing/vector';
import { type Pairs, pair, type Scores } from '@/lib/stats/pairs';

export interface ItemScores extends Scores {
  /** Each value's item in an `Alignment`. Null where every run that these scores may meet has the same items. */
  items: Int32Array | null;
}

/** The same scores, each list along the items of them all. */
export function align<List extends readonly ItemScores[]>(lists: List): List {
  const distinct = [...new Set(lists.map(({ items }) => items!))];
  if (distinct.length === 1) return lists;
  let last = 0;
  for (const own of distinct) for (const item of own) last = Math.max(last, item);
  // Counted from 1, so that 0 is an item that none of them has.
  const slots = new Int32Array(last + 1);
  const all: number[] = [];
  for (const own of distinct) for (const item of own) slots[item] ||= all.push(item);
  const items = Int32Array.from(all);
  return lists.map((own) => {
    const values = missingVector(items.length);
    for (let at = 0; at < own.values.length; at++) values[slots[own.items![at]!]! - 1] = own.values[at]!;
    const clusters = own.clusters && new Uint32Array(items.length);
    for (let at = 0; clusters && at < own.values.length; at++)
      clusters[slots[own.items![at]!]! - 1] = own.clusters![at]!;
    return { ...own, items, values, clusters };
  }) as unknown as List;
}

export function pairByItem(a: ItemScores, b: ItemScores): Pairs {
  return a.items === b.items ? pair(a, b) : pair(...align([a, b] as const));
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
  const tagged = aligned.flatMap(({ clusters }) => (clusters ? [clusters] : []));
  const clusters = tagged[0]?.map((_, at) => tagged.find((own) => own[at])?.[at] ?? 0);
  return { ...aligned[0]!, scale, values: sums, clusters };
}
