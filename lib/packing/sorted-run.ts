import { type ChunkHead, type ChunkScores, columnsOf } from './chunk';
import { findMarks, type MarkedColumn, MOST_LABELS } from './chunk-marks';
import { decodeInto } from './column';
import { type Content, regroupRepeats } from './item-content';
import { eachScore, type FewScores, makeMissing, mostScores, unpackInto } from './vector';

/** A metric has few scores where fewer than one sample in this many has one. */
const FEW = 64;

/** A run's distinct items, sorted. Each subset's items stand together; `null` is the subset of items that have none. */
export interface ItemSet {
  subsets: [name: string | null, items: number][];
  items: string[];
  /** What each item asks; absent where no sample says. */
  contents?: Content[];
  /** The ids are places in an order that another run need not share. */
  unstable?: true;
}

/** Shorter first, so that numbered items are usually sorted as they arrive. Digests rest on this order. */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);
}

/** A run's samples, without their text, sorted by subset, item and repeat: nothing that follows depends on how they arrived. */
export class SortedRun {
  readonly size: number;
  /** Ids in order of first appearance. */
  readonly metrics: string[];
  readonly tags: string[];
  readonly itemSet: ItemSet = { subsets: [], items: [] };
  /** Where each sorted sample is stored; null where that is the same. */
  readonly positions: Uint32Array | null;
  readonly erroredPositions: Uint32Array;
  /** 1 for each sorted sample that errored. */
  readonly errored: Uint8Array;
  /** Each sorted sample's item. */
  readonly itemOf: Uint32Array;
  /** The first sample found twice, if any. */
  readonly twice?: { item: string; subset: string | null; positions: [number, number] };
  /** The inverse of `positions`. */
  private places?: Uint32Array;
  private readonly scratch: [stored: Float64Array, sorted: Float64Array];
  private readonly columns = new Map<string, [position: number, packed: Buffer][]>();
  private readonly answers: [position: number, packed: Buffer][] = [];

  /** `provisional` is for samples that are known to be distinct and get no digest: figures alone need less order. */
  constructor(chunks: readonly ChunkScores[], provisional = false) {
    this.size = chunks.reduce((sum, chunk) => sum + chunk.samples, 0);
    const items = new Array<string>(this.size);
    const subsetNames = new Map([['', 0]]);
    const subsets = new Uint32Array(this.size);
    const repeats = new Uint32Array(this.size);
    const errors = new Uint8Array(this.size);
    const errored: number[] = [];
    const tags = new Set<string>();
    let questions: Content[] | undefined;
    let inputs: Content[] | undefined;
    let start = 0;
    for (const chunk of chunks) {
      const head: ChunkHead = JSON.parse(chunk.head);
      for (let at = 0; at < chunk.samples; at++) items[start + at] = head.items[at]!;
      head.subsets?.forEach((subset, at) => {
        if (subset === null) return;
        if (!subsetNames.has(subset)) subsetNames.set(subset, subsetNames.size);
        subsets[start + at] = subsetNames.get(subset)!;
      });
      if (head.questions) questions = laidAt(start, head.questions, questions ?? new Array(this.size));
      if (head.inputs) inputs = laidAt(start, head.inputs, inputs ?? new Array(this.size));
      if (head.repeats) repeats.set(head.repeats, start);
      for (const at of head.errored) errored.push(start + at);
      for (const tag of head.tags) tags.add(tag);
      for (const [metric, packed] of columnsOf(head, chunk.scores)) {
        if (!this.columns.has(metric)) this.columns.set(metric, []);
        this.columns.get(metric)!.push([start, packed]);
      }
      if (chunk.answers) this.answers.push([start, chunk.answers]);
      start += chunk.samples;
    }
    for (const position of errored) errors[position] = 1;
    this.metrics = [...this.columns.keys()];
    this.tags = [...tags].sort();
    this.erroredPositions = Uint32Array.from(errored);

    const names = [...subsetNames.keys()];
    const bySubsetOnly = provisional && !repeats.some(Boolean);
    function compare(a: number, b: number): number {
      if (subsets[a] !== subsets[b]) return compareIds(names[subsets[a]!]!, names[subsets[b]!]!);
      return bySubsetOnly ? 0 : compareIds(items[a]!, items[b]!) || repeats[a]! - repeats[b]!;
    }
    let sorted = true;
    for (let at = 1; sorted && at < this.size; at++) sorted = compare(at - 1, at) <= 0;
    const positions = sorted ? null : Uint32Array.from(items.map((_, at) => at).sort(compare));
    this.positions = positions;
    this.scratch = [new Float64Array(this.size), new Float64Array(positions ? this.size : 0)];
    this.errored = positions ? errors.map((_, at) => errors[positions[at]!]!) : errors;

    this.itemOf = new Uint32Array(this.size);
    // Sorted items can be thinned out in place.
    const distinct = positions ? [] : items;
    let count = 0;
    for (let at = 0, previous = -1; at < this.size; at++) {
      const position = positions ? positions[at]! : at;
      const subset = names[subsets[position]!] || null;
      if (subsets[position] !== subsets[previous]) this.itemSet.subsets.push([subset, 0]);
      if (subsets[position] !== subsets[previous] || items[position] !== items[previous]) {
        distinct[count++] = items[position]!;
        this.itemSet.subsets.at(-1)![1]++;
      } else if (repeats[position] === repeats[previous]) {
        this.twice ??= { item: items[position]!, subset, positions: [previous, position] };
      }
      this.itemOf[at] = count - 1;
      previous = position;
    }
    distinct.length = count;
    this.itemSet.items = distinct;
    const contents = questions ?? inputs;
    if (contents) this.learnContents(contents, repeats);
  }

  /** An item asks what its first sample that says so does. Both lists are in the order of storage. */
  private learnContents(stored: Content[], repeats: Uint32Array): void {
    const positionOf = (at: number) => this.positions?.[at] ?? at;
    const isInPlace = !this.positions && this.itemSet.items.length === this.size;
    const contents = isInPlace ? stored : new Array<Content>(this.itemSet.items.length);
    for (let at = 0; at < this.size; at++) contents[this.itemOf[at]!] ??= stored[positionOf(at)] ?? null;
    this.itemSet.contents = contents;
    if (contents.length === this.size) return;
    regroupRepeats(this.itemOf, { subsets: this.itemSet.subsets, contents }, (at) => ({
      content: stored[positionOf(at)] ?? null,
      repeat: repeats[positionOf(at)]!,
    }));
  }

  /** One metric's scores as recorded, sorted. The next call overwrites them, so that a large run's stay packed. */
  recordedScores(metric: string): Float64Array {
    const stored = makeMissing(this.scratch[0]);
    for (const [position, packed] of this.columns.get(metric) ?? []) unpackInto(packed, stored, position);
    if (!this.positions) return stored;
    const sorted = makeMissing(this.scratch[1]);
    for (let at = 0; at < this.size; at++) {
      const score = stored[this.positions[at]!]!;
      if (!Number.isNaN(score)) sorted[at] = score;
    }
    return sorted;
  }

  /** As `recordedScores`, where only a few samples have a score; else null. */
  fewScores(metric: string): FewScores | null {
    const column = this.columns.get(metric) ?? [];
    if (FEW * column.reduce((sum, [, packed]) => sum + mostScores(packed), 0) >= this.size) return null;
    if (this.positions && !this.places) {
      this.places = new Uint32Array(this.size);
      for (let at = 0; at < this.size; at++) this.places[this.positions[at]!] = at;
    }
    const scores = new Map<number, number>();
    for (const [start, packed] of column)
      eachScore(packed, (score, at) => scores.set(this.places?.[start + at] ?? start + at, score));
    const places = Uint32Array.from(scores.keys()).sort();
    return { places, values: Float64Array.from(places, (place) => scores.get(place)!) };
  }

  /** Each sorted sample's mark, and a tag's distinct values where they are few. */
  marks(name: MarkedColumn): { each: Uint32Array; values: Set<string> | null } {
    const stored = new Uint32Array(this.size);
    let values: Set<string> | null = new Set();
    for (const [position, packed] of this.answers) {
      const own = findMarks(packed, name);
      if (!own) continue;
      decodeInto(own.column, stored, position);
      for (const value of own.values ?? []) values?.add(value);
      if (!own.values || (values?.size ?? 0) > MOST_LABELS) values = null;
    }
    return { each: this.positions?.map((position) => stored[position]!) ?? stored, values };
  }

  /** Makes the scores of errored samples missing, in place. */
  withoutErrors(scores: Float64Array): Float64Array {
    if (this.erroredPositions.length === 0) return scores;
    for (let at = 0; at < this.size; at++) if (this.errored[at]) scores[at] = Number.NaN;
    return scores;
  }

  /** How many items have an errored sample. */
  erroredItems(): number {
    return this.erroredPositions.length === 0 ? 0 : new Set(this.itemOf.filter((_, at) => this.errored[at])).size;
  }
}

function laidAt(start: number, part: readonly Content[], all: Content[]): Content[] {
  for (let at = 0; at < part.length; at++) all[start + at] = part[at]!;
  return all;
}
