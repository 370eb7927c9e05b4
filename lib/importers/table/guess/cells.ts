/** What the first rows of a table show of its columns. */
import type { Json } from '@/lib/domain/records';
import { type Column, cellOf } from '../columns';
import { isMissing, readBoolean, readNumber, readVerdict } from '../numbers';
import type { OpenTable } from '../opened';

/** The last part of a name such as `evaluation.score`. */
export const leafOf = (name: string) => name.slice(name.lastIndexOf('.') + 1).toLowerCase();

/** Text columns that neither the user nor a header has given a use. */
export const freeTexts = ({ columns }: OpenTable) =>
  columns.all.filter(({ use, isMapped, label }) => use === 'tag' && !isMapped && !label.startsWith('tags.'));

export function valuesOf({ first, columns }: OpenTable, column: Column): Json[] {
  return first.rows
    .map((row) => cellOf(row, column))
    .filter((cell): cell is Json => !isMissing(cell) && !columns.markers.has(cell));
}

export const textsOf = (open: OpenTable, column: Column) =>
  valuesOf(open, column).map((cell) => (typeof cell === 'string' ? cell.trim() : JSON.stringify(cell)));

export const numbersOf = (open: OpenTable, column: Column) =>
  textsOf(open, column).flatMap(
    (text) => readNumber(text, column.name)?.value ?? readBoolean(text) ?? readVerdict(text) ?? [],
  );

export const isBinary = (open: OpenTable, column: Column) =>
  column.use === 'metric' && numbersOf(open, column).every((value) => value === 0 || value === 1);
