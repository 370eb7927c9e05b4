/** One metric's scores in a run. Where few samples have one, only those are listed, so that it costs what it holds. */
import type { ItemSet, SortedRun } from '@/lib/packing/sorted-run';
import { type FewScores, packFew, packScores } from '@/lib/packing/vector';
import { rangesOf, type SubsetRanges, type SubsetTree } from './subset-tree';

export interface MetricScores {
  /** Sorted, and missing where the sample errored. */
  samples: Float64Array;
  /** Each item's mean; `samples` itself where the run has no repeats. */
  items: Float64Array;
  /** For each of `samples`, its place in `items`. */
  itemOf: Uint32Array;
  /** Where each of these stands among all of the run's. Null where all are listed. */
  among: { samples: Uint32Array; items: Uint32Array } | null;
  /** Into `items`. */
  ranges: SubsetRanges;
}

function meansOf(samples: Float64Array, itemOf: Uint32Array, items: number): Float64Array {
  const sums = new Float64Array(items);
  const counts = new Uint32Array(items);
  for (let at = 0; at < samples.length; at++) {
    if (Number.isNaN(samples[at])) continue;
    sums[itemOf[at]!]! += samples[at]!;
    counts[itemOf[at]!]!++;
  }
  return sums.map((sum, item) => sum / counts[item]!);
}

export class RunScores {
  readonly hasErrors: boolean;
  private readonly hasRepeats: boolean;
  /** Each item's place in the item set's list of subsets. */
  private leafOf?: Uint32Array;
  private errors?: { ofItem: Uint32Array; items: number };

  constructor(
    private readonly sorted: SortedRun,
    private readonly tree: SubsetTree,
  ) {
    this.hasErrors = sorted.erroredPositions.length > 0;
    this.hasRepeats = sorted.itemSet.items.length < sorted.size;
  }

  /** Changes `recorded` in place. */
  ofAll(recorded: Float64Array): MetricScores {
    const { itemOf, itemSet } = this.sorted;
    const samples = this.sorted.withoutErrors(recorded);
    const items = this.hasRepeats ? meansOf(samples, itemOf, itemSet.items.length) : samples;
    return { samples, items, itemOf, among: null, ranges: this.tree.ranges };
  }

  ofFew({ places, values }: FewScores): MetricScores {
    const { errored, itemOf: runItemOf } = this.sorted;
    const samples = values.filter((_, at) => !errored[places[at]!]);
    const kept = places.filter((place) => !errored[place]);
    const among = { samples: kept, items: Uint32Array.from(new Set(kept.map((place) => runItemOf[place]!))).sort() };
    const placeOf = new Map(Array.from(among.items, (item, at) => [item, at]));
    const itemOf = kept.map((place) => placeOf.get(runItemOf[place]!)!);
    const items = this.hasRepeats ? meansOf(samples, itemOf, among.items.length) : samples;
    const ranges = rangesOf(this.leavesOf(among.items), (name) => this.tree.nodes.get(name)!.parent);
    return { samples, items, itemOf, among, ranges };
  }

  /** The mean over items, were every errored sample to score 0, and were it to score 1. */
  withErrors({ samples, items, itemOf, among }: MetricScores): [number, number] {
    this.errors ??= this.countErrors();
    const scored = new Uint32Array(items.length);
    for (let at = 0; at < samples.length; at++) if (!Number.isNaN(samples[at])) scored[itemOf[at]!]!++;
    let [onlyErrors, n, asZero, gain] = [this.errors.items, 0, 0, 0];
    for (let at = 0; at < items.length; at++) {
      if (scored[at] === 0) continue;
      const errors = this.errors.ofItem[among ? among.items[at]! : at]!;
      const share = errors / (scored[at]! + errors);
      asZero += items[at]! * (1 - share);
      gain += share;
      n++;
      if (errors > 0) onlyErrors--;
    }
    return [asZero / (n + onlyErrors), (asZero + gain + onlyErrors) / (n + onlyErrors)];
  }

  pack(scores: MetricScores, per: 'samples' | 'items'): Buffer {
    if (!scores.among) return packScores(scores[per]);
    const length = per === 'items' ? this.sorted.itemSet.items.length : this.sorted.size;
    return packFew({ places: scores.among[per], values: scores[per] }, length);
  }

  private leavesOf(items: Uint32Array): ItemSet['subsets'] {
    const { subsets } = this.sorted.itemSet;
    if (!this.leafOf) {
      this.leafOf = new Uint32Array(this.sorted.itemSet.items.length);
      let start = 0;
      for (const [leaf, [, count]] of subsets.entries()) {
        this.leafOf.fill(leaf, start, start + count);
        start += count;
      }
    }
    const leaves: ItemSet['subsets'] = [];
    for (const item of items) {
      const [name] = subsets[this.leafOf[item]!]!;
      if (leaves.at(-1)?.[0] !== name) leaves.push([name, 0]);
      leaves.at(-1)![1]++;
    }
    return leaves;
  }

  private countErrors() {
    const { errored, itemOf, itemSet } = this.sorted;
    const ofItem = new Uint32Array(itemSet.items.length);
    for (let at = 0; at < errored.length; at++) ofItem[itemOf[at]!]! += errored[at]!;
    return { ofItem, items: this.sorted.erroredItems() };
  }
}
