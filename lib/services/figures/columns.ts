/** Facts about a run's samples, in the order of its scores, so that a question about them reads no text. */
import type { RunColumnRow } from '@/db/rows';
import { ANSWER_COLUMNS, EMPTY_SHAPE, markOf } from '@/lib/packing/answer-marks';
import { type MarkedColumn, tagsWithColumns } from '@/lib/packing/chunk-marks';
import { type Column, decode, encode, packColumn, tally, unpackColumn } from '@/lib/packing/column';
import type { SortedRun } from '@/lib/packing/sorted-run';

/**
 * - `answer` and `expected`: the normalised answer. Its mark is the same in every run.
 * - `shape`: the output or error without its ids and numbers, where the run has it more than once.
 * - `cut`: 1 where the answer stopped at the token limit.
 * - `subset`: has labels.
 * - `tag:NAME`: has labels where its values are few. Its mark is the same in every run.
 * - `item`: the item's index, from 1; only in a run with repeats.
 */
export type ColumnName = MarkedColumn | 'subset' | 'item';

export interface RunColumn extends Column {
  /** The text of each code, where the column keeps that. That of the code 0 is empty. */
  labels: string[];
}

export type ColumnRow = Omit<RunColumnRow, 'run_key'>;

function repeatedShapes(column: Column): Column {
  const counts = tally(column);
  const marks = column.marks.map((mark, code) => (counts[code]! > 1 || mark === EMPTY_SHAPE ? mark : 0));
  return encode(decode({ ...column, marks }));
}

function markedColumn(sorted: SortedRun, name: MarkedColumn): RunColumn {
  const { each, values } = sorted.marks(name);
  const column = name === 'shape' ? repeatedShapes(encode(each)) : encode(each);
  const byMark = new Map([...(values ?? [])].map((value) => [markOf(value), value]));
  return { ...column, labels: values ? Array.from(column.marks, (mark) => byMark.get(mark) ?? '') : [] };
}

function subsetColumn({ itemSet, itemOf }: SortedRun): RunColumn | null {
  if (itemSet.subsets.every(([name]) => name === null)) return null;
  const labels = [''];
  const ofItem = new Uint32Array(itemSet.items.length);
  let start = 0;
  for (const [name, items] of itemSet.subsets) {
    if (name !== null) ofItem.fill(labels.push(name) - 1, start, start + items);
    start += items;
  }
  return { ...encode(itemOf.map((item) => ofItem[item]!)), labels };
}

function itemColumn({ itemOf, itemSet, size }: SortedRun): RunColumn | null {
  return itemSet.items.length === size ? null : { ...encode(itemOf.map((item) => item + 1)), labels: [] };
}

/** Null where no sample has a mark. */
export function columnOf(sorted: SortedRun, name: ColumnName): RunColumn | null {
  if (name === 'item') return itemColumn(sorted);
  const column = name === 'subset' ? subsetColumn(sorted) : markedColumn(sorted, name);
  return column && column.marks.length > 1 ? column : null;
}

/** Each sample's item, from the column `item`. Null without one, as each item then has one sample. */
export function itemsOfColumn(column: Column | null | undefined): Uint32Array | null {
  if (!column) return null;
  const items = decode(column);
  for (let at = 0; at < items.length; at++) items[at]!--;
  return items;
}

/** A column of samples as one of `count` items, each with the code of its first sample that has one. */
export function perItem(column: RunColumn, items: Column | null | undefined, count: number): RunColumn {
  if (!items) return column;
  const codes = column.codes.slice(0, count).fill(0);
  for (let at = 0; at < items.codes.length; at++) codes[items.marks[items.codes[at]!]! - 1] ||= column.codes[at]!;
  return { ...column, codes };
}

export function* eachColumn(sorted: SortedRun): Generator<[ColumnName, RunColumn]> {
  const tags = tagsWithColumns(sorted.tags).map((tag) => `tag:${tag}` as const);
  for (const name of [...ANSWER_COLUMNS, 'subset', 'item', ...tags] as const) {
    const column = columnOf(sorted, name);
    if (column) yield [name, column];
  }
}

export const columnRow = (name: ColumnName, column: RunColumn, tally: object | null): ColumnRow => ({
  name,
  labels: JSON.stringify(column.labels),
  tally: tally && JSON.stringify(tally),
  packed: packColumn(column),
});

export const openColumn = ({ labels, packed }: Pick<ColumnRow, 'labels' | 'packed'>): RunColumn => ({
  ...unpackColumn(packed),
  labels: JSON.parse(labels),
});
