import type { RunRecord } from '@/lib/domain/records';
import type { ItemSet } from '@/lib/packing/sorted-run';

export interface SubsetNode {
  name: string;
  parent: string | null;
  /** Its place in the order in which subsets are listed. */
  place: number;
  isLeaf: boolean;
  /** How many items it holds, at any depth. */
  items: number;
}

type Range = [start: number, end: number];
/** By subset: where its items stand in a list of sorted items. One that has none there is left out. */
export type SubsetRanges = Map<string, Range[]>;

/** A subset and those around it, innermost first. A source may state parents that go round in a circle. */
export function lineageOf(subset: string | null, parentOf: (name: string) => string | null | undefined): Set<string> {
  const names = new Set<string>();
  for (let name = subset; name !== null && !names.has(name); name = parentOf(name) ?? null) names.add(name);
  return names;
}

/** `leaves` says how many of the list's items each subset has directly, in order. */
export function rangesOf(leaves: ItemSet['subsets'], parentOf: (name: string) => string | null): SubsetRanges {
  const ranges: SubsetRanges = new Map();
  let start = 0;
  for (const [leaf, count] of leaves) {
    for (const name of lineageOf(leaf, parentOf))
      (ranges.get(name) ?? ranges.set(name, []).get(name)!).push([start, start + count]);
    start += count;
  }
  return ranges;
}

const lengthOf = (ranges: Range[]) => ranges.reduce((sum, [start, end]) => sum + end - start, 0);

/** Every subset that the record or a sample names, and where its items stand among the run's. */
export function subsetTree(run: RunRecord, itemSet: ItemSet) {
  const nodes = new Map<string, SubsetNode>();
  const nodeOf = (name: string) =>
    nodes.get(name) ?? nodes.set(name, { name, parent: null, place: nodes.size, isLeaf: true, items: 0 }).get(name)!;
  for (const { name, parent } of run.subsets ?? []) nodeOf(name).parent = parent;
  for (const { subset } of run.reported ?? []) if (subset) nodeOf(subset);
  const ranges = rangesOf(itemSet.subsets, (name) => nodeOf(name).parent);
  for (const node of nodes.values()) {
    node.items = lengthOf(ranges.get(node.name) ?? []);
    if (node.parent !== null && nodes.has(node.parent)) nodeOf(node.parent).isLeaf = false;
  }
  return { nodes, ranges };
}
export type SubsetTree = ReturnType<typeof subsetTree>;

export function scoresIn(ranges: Range[] = [], itemScores: Float64Array): Float64Array {
  if (ranges.length === 1) return itemScores.subarray(...ranges[0]!);
  const scores = new Float64Array(lengthOf(ranges));
  let at = 0;
  for (const [start, end] of ranges) for (let item = start; item < end; item++) scores[at++] = itemScores[item]!;
  return scores;
}
