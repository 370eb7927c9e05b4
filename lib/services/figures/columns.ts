/** Facts about a run's samples, in the order of its scores, so that a question about them reads no text. */
import type { RunColumnRow } from '@/db/rows';
import { ANSWER_COLUMNS, type AnswerColumn, EMPTY_SHAPE } from '@/lib/packing/answer-marks';
import { type Column, decode, encode, packColumn, tally, unpackColumn } from '@/lib/packing/column';
import type { SortedRun } from '@/lib/packing/sorted-run';

/**
 * - `answer` and `expected`: the normalised answer. Its mark is the same in every run.
 * - `shape`: the output or error without its ids and numbers, where the run has it more than once.
 * - `cut`: 1 where the answer stopped at the token limit.
 * - `subset`: has labels.
 * - `item`: the item's index, from 1; only in a run with repeats.
 */
export type ColumnName = AnswerColumn | 'subset' | 'item';

export interface RunColumn extends Column {
  /** The text of each code, where the column keeps that. That of the code 0 is empty. */
  labels: string[];
}

export type ColumnRow = Omit<RunColumnRow, 'run_key'>;

function withoutRare(column: Column, kept = 0): Column {
  const counts = tally(column);
  const marks = column.marks.map((mark, code) => (counts[code]! > 1 || mark === kept ? mark : 0));
  return encode(decode({ ...column, marks }));
}

function answerColumn(sorted: SortedRun, name: AnswerColumn): Column {
  const column = encode(sorted.answerMarks(name));
  if (name === 'shape') return withoutRare(column, EMPTY_SHAPE);
  return name === 'expected' ? withoutRare(column) : column;
}

function subsetColumn({ itemSet, itemOf }: SortedRun): RunColumn {
  const labels = [''];
  const ofItem = new Uint32Array(itemSet.items.length);
  let start = 0;
  for (const [name, items] of itemSet.subsets) {
    if (name !== null) ofItem.fill(labels.push(name) - 1, start, start + items);
    start += items;
  }
  return { ...encode(itemOf.map((item) => ofItem[item]!)), labels };
}

/** Null where no sample has a mark. */
export function columnOf(sorted: SortedRun, name: ColumnName): RunColumn | null {
  if (name === 'item' && sorted.itemSet.items.length === sorted.size) return null;
  const column =
    name === 'subset'
      ? subsetColumn(sorted)
      : {
          labels: [],
          ...(name === 'item' ? encode(sorted.itemOf.map((item) => item + 1)) : answerColumn(sorted, name)),
        };
  return column.marks.length > 1 ? column : null;
}

export function* eachColumn(sorted: SortedRun): Generator<[ColumnName, RunColumn]> {
  for (const name of [...ANSWER_COLUMNS, 'subset', 'item'] as const) {
    const column = columnOf(sorted, name);
    if (column) yield [name, column];
  }
}

export const columnRow = (name: ColumnName, column: RunColumn): ColumnRow => ({
  name,
  labels: JSON.stringify(column.labels),
  packed: packColumn(column),
});

export const openColumn = ({ labels, packed }: ColumnRow): RunColumn => ({
  ...unpackColumn(packed),
  labels: JSON.parse(labels),
});
