/** Works out what a table leaves unsaid. Each guess leaves a note on its columns. */

import { weightOf } from '@/lib/domain/memory';
import type { ImportOptions } from '../../format';
import { ROW_BATCH } from '../../parsing/bytes';
import { Columns } from '../columns';
import type { OpenTable } from '../opened';
import { FIRST_ROWS_WEIGHT, type Reshaping, type RowBatch, type Table } from '../table';
import { guessItems } from './items';
import { liftNested } from './nested';
import { guessSeconds, guessSubjects, guessTexts } from './roles';
import { guessVerdicts } from './verdicts';
import { unfoldWide } from './wide';

function reshaped(open: OpenTable, reshaping: Reshaping | null, options: ImportOptions): OpenTable {
  if (!reshaping) return open;
  /** Each row that a wide table unfolds into repeats the shared cells, so its batches end at `most`, by weight. */
  function* reshape({ rows, numbers }: RowBatch, most: number): Generator<RowBatch> {
    let made: RowBatch = { rows: [], numbers: [] };
    let weight = 0;
    for (const [at, row] of rows.entries()) {
      for (const unfolded of reshaping!.rowsOf(row)) {
        if (weight >= most) {
          yield made;
          made = { rows: [], numbers: [] };
          weight = 0;
        }
        made.rows.push(unfolded);
        made.numbers.push(numbers[at]!);
        if (reshaping!.isWide) weight += weightOf(unfolded);
      }
    }
    yield made;
  }
  const table: Table = {
    ...open.table,
    header: null,
    column: undefined,
    async *batches(piece) {
      for await (const batch of open.table.batches(piece)) {
        for (const [at, row] of batch.rows.entries()) reshaping.check?.(row, batch.numbers[at]!);
        yield* reshape(batch, ROW_BATCH.weight);
      }
    },
  };
  const [first = open.first, more] = reshape(open.first, FIRST_ROWS_WEIGHT);
  const columns = new Columns(table, first.rows, options);
  columns.isStated = open.columns.isStated;
  columns.guesses.push(...open.columns.guesses, reshaping.note);
  columns.guessed.push(...open.columns.guessed);
  return { table, first, columns, isWhole: open.isWhole && !more, asSaved: reshaping.isWide ? open : undefined };
}

export function withGuesses(given: OpenTable, options: ImportOptions): OpenTable {
  const flat = reshaped(given, liftNested(given, options), options);
  guessTexts(flat);
  guessSubjects(flat, options);
  const open = reshaped(flat, unfoldWide(flat, options), options);
  if (open !== flat) guessTexts(open);
  guessVerdicts(open, options);
  guessItems(open, options);
  open.columns.settle(open.first.rows);
  guessSeconds(open);
  return open;
}
