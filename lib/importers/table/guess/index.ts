/** Works out what a table leaves unsaid. Each guess leaves a note on its columns. */
import type { ImportOptions } from '../../format';
import { Columns } from '../columns';
import type { OpenTable } from '../opened';
import type { Reshaping, RowBatch, Table } from '../table';
import { guessItems } from './items';
import { liftNested } from './nested';
import { guessSeconds, guessSubjects, guessTexts } from './roles';
import { guessVerdicts } from './verdicts';
import { unfoldWide } from './wide';

function reshaped(open: OpenTable, reshaping: Reshaping | null, options: ImportOptions): OpenTable {
  if (!reshaping) return open;
  function reshape({ rows, numbers }: RowBatch): RowBatch {
    const made = rows.map(reshaping!.rowsOf);
    return { rows: made.flat(), numbers: made.flatMap((own, at) => own.map(() => numbers[at]!)) };
  }
  const table: Table = {
    ...open.table,
    header: null,
    async *batches() {
      for await (const batch of open.table.batches()) {
        for (const [at, row] of batch.rows.entries()) reshaping.check?.(row, batch.numbers[at]!);
        yield reshape(batch);
      }
    },
  };
  const first = reshape(open.first);
  const columns = new Columns(table, first.rows, options);
  columns.isStated = open.columns.isStated;
  columns.guesses.push(...open.columns.guesses, reshaping.note);
  columns.guessed.push(...open.columns.guessed);
  return { table, first, columns, isWhole: open.isWhole, asSaved: reshaping.isWide ? open : undefined };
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
