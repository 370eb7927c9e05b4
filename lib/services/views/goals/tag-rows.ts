/** The deciding metric by the values of a tag. A tag may describe the answer as well as the item, so each arm's own is read. */

import type { Reader } from '@/db/executor';
import { readTallies } from '@/db/queries/columns';
import { readVectors } from '@/db/queries/figures';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import { unpackVector } from '@/lib/packing/vector';
import { itemsOfColumn, type RunColumn } from '@/lib/services/figures/columns';
import { readRunColumns } from '@/lib/services/figures/stored';
import { type PassesByCode, passesByCode } from '@/lib/services/figures/tag-tally';
import { tallyOn } from '@/lib/services/figures/tallies';
import { alignWhereMixed } from '@/lib/services/reading/arms/items';
import { type Cell, cellOf, cellOfSummary, type Measure } from '@/lib/services/reading/arms/measure';
import { alignedItems } from '@/lib/services/reading/arms/verdicts';
import { scoresSeen } from '@/lib/services/reading/arms/within';
import { isPasses, type Passes } from '@/lib/stats/passes';
import { summaryOfPasses } from '@/lib/stats/summary';
import { RARE, readTagColumns } from './tag-columns';
import type { Breakdown } from './types';

const MAX_TAG_VALUES = 100;
const UNTAGGED = '(not tagged)';

type Cells = Map<string, Cell>;

/** Scored attempts, and the item of each. */
interface Attempts {
  scores: Float64Array;
  items: Uint32Array;
}

const nameOf = (code: number, labels?: readonly string[]) => (code === 0 ? UNTAGGED : labels![code]!);

/** One run's attempts by the tag's value. `itemOf` is null where each attempt is the item of its own index. */
function attemptsByValue(scores: Float64Array, tag: RunColumn | undefined, itemOf: ArrayLike<number> | null) {
  const codes = tag?.codes ?? new Uint8Array(scores.length);
  const ends = new Uint32Array((tag?.marks.length ?? 1) + 1);
  for (let at = 0; at < scores.length; at++) if (!Number.isNaN(scores[at]!)) ends[codes[at]! + 1]!++;
  for (let code = 1; code < ends.length; code++) ends[code]! += ends[code - 1]!;
  const sorted = new Float64Array(ends.at(-1)!);
  const items = new Uint32Array(sorted.length);
  for (let at = 0; at < scores.length; at++) {
    if (Number.isNaN(scores[at]!)) continue;
    const place = ends[codes[at]!]!++;
    sorted[place] = scores[at]!;
    items[place] = itemOf ? itemOf[at]! : at;
  }
  return Array.from(ends.subarray(0, -1), (end, code) => ({
    name: nameOf(code, tag?.labels),
    scores: sorted.subarray(ends[code - 1] ?? 0, end),
    items: items.subarray(ends[code - 1] ?? 0, end),
  })).filter(({ scores }) => scores.length > 0);
}

/** Each item once, with the mean of its attempts. `slots` has a 0 for every item, before and after. */
function pooled(parts: readonly Attempts[], slots: Uint32Array): Attempts {
  const most = parts.reduce((sum, { scores }) => sum + scores.length, 0);
  const [sums, counts, seen] = [new Float64Array(most), new Uint32Array(most), new Uint32Array(most)];
  let size = 0;
  for (const { scores, items } of parts) {
    for (let at = 0; at < scores.length; at++) {
      const item = items[at]!;
      if (slots[item] === 0) {
        seen[size] = item;
        slots[item] = ++size;
      }
      sums[slots[item]! - 1]! += scores[at]!;
      counts[slots[item]! - 1]!++;
    }
  }
  for (let at = 0; at < size; at++) {
    sums[at]! /= counts[at]!;
    slots[seen[at]!] = 0;
  }
  return { scores: sums.subarray(0, size), items: seen.subarray(0, size) };
}

/** The arm's scores, where its cells follow from counts: it has one independent attempt at each item, scored 0 or 1. */
function plainPasses({ scores, runs: [run, other] }: Measure): Passes | null {
  const isPlain = scores && !other && run!.samples === run!.recorded && !scores.clusters && !scores.continuous;
  return isPlain && isPasses(scores.values) ? scores.values : null;
}

function cellsOfCounts({ scored, ones }: PassesByCode, labels: string[], scale: number): Cells {
  const totals = new Map<string, [ones: number, n: number]>();
  for (const [code, n] of scored.entries()) {
    const name = nameOf(code, labels);
    const [hits, before] = totals.get(name) ?? [0, 0];
    if (n > 0) totals.set(name, [hits + ones[code]!, before + n]);
  }
  const cells: Cells = new Map();
  for (const [name, [hits, n]] of totals) cells.set(name, cellOfSummary(summaryOfPasses(hits, n), scale)!);
  return cells;
}

/** For arms whose attempts must be gone through one by one. */
async function cellsOfAttempts(db: Reader, measures: Measure[], metric: string, tags: Map<number, RunColumn>) {
  const lists = measures.map(({ runs }) => runs);
  const keys = lists.flat().map(({ key }) => key);
  const vectors = await readVectors(db, keys, metric, 'sample');
  const repeats = await readRunColumns(db, keys, 'item');
  const alignment = await alignWhereMixed(db, lists);
  return measures.map(({ scores, runs, factors }): Cells => {
    const isMixed = runs.some((run) => run.item_set_key !== runs[0]!.item_set_key);
    const parts = runs.flatMap((run, at) => {
      const [items, factor] = [repeats.get(run.key), factors[at]! / scores!.scale];
      const places = isMixed ? alignment.placementOf(run)!.places : null;
      const itemOf = alignedItems(itemsOfColumn(items), places);
      const stored = scoresSeen(unpackVector(vectors.get(run.key)!.packed), run, metric, 'samples');
      const scaled = factor === 1 ? stored : stored.map((score) => score * factor);
      return attemptsByValue(scaled, tags.get(run.key), itemOf);
    });
    const isRepeated = runs.length > 1 || repeats.has(runs[0]!.key);
    const clusters = isMixed ? undefined : scores!.clusters;
    const slots = new Uint32Array(isMixed ? alignment.ids.length : runs[0]!.recorded!);
    return new Map(
      [...groupBy(parts, ({ name }) => name)].map(([name, own]) => {
        const part = isRepeated || own.length > 1 ? pooled(own, slots) : own[0]!;
        return [name, cellOf(part.scores, scores!, clusters && part.items.map((item) => clusters[item]!))!];
      }),
    );
  });
}

function rowsOf(columns: readonly (Cells | undefined)[], rare: number) {
  const sizes = new Map<string, number>();
  for (const cells of columns)
    for (const [name, { n }] of cells ?? []) sizes.set(name, Math.max(sizes.get(name) ?? 0, n!));
  sizes.delete(RARE);
  const names = [...sizes.keys()].sort((a, b) => sizes.get(b)! - sizes.get(a)! || byText(a, b));
  return {
    rows: names
      .slice(0, MAX_TAG_VALUES)
      .map((name) => ({ name, depth: 0, cells: columns.map((cells) => cells?.get(name) ?? null) })),
    rows_left_out: Math.max(0, names.length - MAX_TAG_VALUES) + rare,
  };
}

export async function tagRows(
  db: Reader,
  measures: readonly Measure[],
  metric: string,
  tag: string,
): Promise<Pick<Breakdown, 'rows' | 'rows_left_out'>> {
  const columns = new Map<Measure, Cells>();
  const keysOf = (own: readonly Measure[]) => own.flatMap(({ runs }) => runs.map(({ key }) => key));
  const uncounted = () => measures.filter((measure) => measure.scores && !columns.has(measure));

  const plain = measures.filter(plainPasses);
  const tallies = await readTallies(db, keysOf(plain), `tag:${tag}`);
  for (const measure of plain) {
    const row = tallies.get(measure.runs[0]!.key);
    const tally = tallyOn<PassesByCode>(row?.tally, metric);
    if (tally) columns.set(measure, cellsOfCounts(tally, JSON.parse(row!.labels), measure.scores!.scale));
  }

  const counted = new Set([...columns.values()].flatMap((cells) => [...cells.keys()]));
  const runs = uncounted().flatMap((measure) => measure.runs);
  const { columns: tags, rare } = await readTagColumns(db, runs, tag, counted);
  for (const measure of uncounted()) {
    const [passes, column] = [plainPasses(measure), tags.get(measure.runs[0]!.key)];
    if (passes && column)
      columns.set(measure, cellsOfCounts(passesByCode(column, passes), column.labels, measure.scores!.scale));
  }

  const rest = uncounted();
  for (const [at, cells] of (await cellsOfAttempts(db, rest, metric, tags)).entries()) columns.set(rest[at]!, cells);
  return rowsOf(
    measures.map((measure) => columns.get(measure)),
    rare,
  );
}
