import { Problem } from '@/lib/domain/errors';
import { checkFits, rangesByWeight, weightOf } from '@/lib/domain/memory';
import type { Json, JsonObject } from '@/lib/domain/records';
import { type Piece, ROW_BATCH } from '../parsing/bytes';

/** A grid's cells by position, or a JSON record's by key. */
export type Row = Json[] | JsonObject;

export interface RowBatch<Kind extends Row = Row> {
  rows: Kind[];
  /** Each row's number as an editor or a spreadsheet shows it. */
  numbers: number[];
}

export interface Place {
  table: string;
  row: number;
}

/** The report keeps the fact. Only whoever imports can act on the mend. */
export interface Note {
  fact: string;
  mend?: string;
}

/** What every reader makes of its file: the one shape from which samples are built. */
export interface Table {
  /** The file, and the sheet if it has several. */
  name: string;
  /** Null for JSON, whose rows name their own columns. */
  header: string[] | null;
  /** The header's row, where it has one. */
  headerRow?: number;
  /** Separated by semicolons, as where a point may group thousands. */
  semicolons?: boolean;
  /** What the reader passed over. */
  notes: Note[];
  /** The data rows. Each call reads them afresh. */
  batches(piece?: Piece): AsyncGenerator<RowBatch>;
  /** The rows with this cell alone, where the file keeps its columns apart. */
  column?(key: string): AsyncIterable<Row[]>;
  /** Absent where the file can only be read from its start. */
  pieces?(bytes: () => number): AsyncGenerator<Piece>;
}

/** Another shape for a table's rows. */
export interface Reshaping {
  note: Note;
  isWide?: boolean;
  /** Refuses a row whose fault could no longer be named in the new shape. */
  check?(row: Row, number: number): void;
  rowsOf(row: Row): JsonObject[];
}

const LONGEST_QUOTE = 60;
/** The first rows are kept while the whole table is read. */
export const FIRST_ROWS_WEIGHT = 32 * 2 ** 20;

export function quote(value: Json | undefined): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? null);
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

export function rowProblem(table: string, row: number, cause: string, column?: string): Problem {
  const place = `${table}, row ${row}${column === undefined ? '' : `, column ${quote(column)}`}`;
  return new Problem('invalid', `${place}: ${cause}`, { line: row, field: column });
}

/** For rows that may weigh far more than the bytes that they were read from. */
export function* lightBatches<Kind extends Row>(table: string, { rows, numbers }: RowBatch<Kind>) {
  function weightAt(at: number): number {
    const weight = weightOf(rows[at]);
    if (weight > ROW_BATCH.weight) checkFits(weight, `${table}, row ${numbers[at]},`);
    return weight;
  }
  for (const [from, to] of rangesByWeight(rows.length, weightAt, { weight: ROW_BATCH.weight }))
    yield { rows: rows.slice(from, to), numbers: numbers.slice(from, to) };
}

/** The first batches of a reader, until they hold `count` rows or there are too many to keep in memory. */
export async function firstRows<Kind extends Row>(
  batches: AsyncIterator<RowBatch<Kind>>,
  count: number,
): Promise<RowBatch<Kind> & { isWhole: boolean }> {
  const first: RowBatch<Kind> = { rows: [], numbers: [] };
  for (let taken = 0, weight = 0; taken < 8 && first.rows.length < count && weight < FIRST_ROWS_WEIGHT; taken++) {
    const next = await batches.next();
    if (next.done) return { ...first, isWhole: true };
    weight += weightOf(next.value.rows);
    first.rows = first.rows.concat(next.value.rows);
    first.numbers = first.numbers.concat(next.value.numbers);
  }
  return { ...first, isWhole: false };
}

/** A piece cut from a long string keeps all of that string alive. Its copy does not. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
