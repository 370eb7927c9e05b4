import type { Json } from '@/lib/domain/records';
import type { ImportOptions } from '../format';
import type { Piece } from '../parsing/bytes';
import { adviceFor } from './advice';
import { findHeader, HEADER_SEARCH_ROWS, isFilled } from './header';
import { columnLetters } from './names';
import { firstRows, quote, type RowBatch, rowProblem, type Table } from './table';

/** Every row of a sheet or a delimited file, titles and empty rows included. */
export type Grid = (piece?: Piece) => AsyncGenerator<RowBatch<Json[]>>;

/** Finds the header, if there is one, and leaves out what is not data. With `fullRows`, a row must have a field for every column. */
export async function gridTable(
  name: string,
  grid: Grid,
  options: ImportOptions,
  fullRows: boolean,
): Promise<Table | null> {
  const opening = grid();
  const searched = Math.max(HEADER_SEARCH_ROWS, options.headerRow ?? 0);
  const top = await firstRows(opening, searched).finally(() => opening.return(undefined));
  const index = options.headerRow
    ? top.numbers.indexOf(options.headerRow)
    : findHeader(top.rows, Object.values(options.map ?? {})).index;
  if (!top.rows[index]?.some(isFilled)) return null;
  const header = top.rows[index]!.map((cell) => (isFilled(cell) ? String(cell).trim() : ''));
  const headerRow = top.numbers[index]!;
  const width = header.findLastIndex(Boolean) + 1;
  const firstNamed = header.findIndex(Boolean);
  header.length = width;

  const repeatsHeader = (row: Json[]) =>
    row[firstNamed] === header[firstNamed] && header.every((label, at) => String(row[at] ?? '').trim() === label);

  function checkWidth(row: Json[], number: number): void {
    const extra = row.findLastIndex(isFilled);
    if (extra >= width) {
      const mend = fullRows ? 'Put quotes around text that holds the separator, or name' : 'Name';
      const hasRowNames = fullRows && number === headerRow + 1 && extra === width && row[0] === '1';
      const advice = hasRowNames ? "If R's write.table wrote the file, add row.names = FALSE." : `${mend} that column.`;
      const cause = `${quote(row[extra])} is in column ${columnLetters(extra)}, past the header's last. ${advice}`;
      throw rowProblem(name, number, cause);
    }
    if (fullRows && row.length < width) {
      const cause = `it has ${row.length} of the header's ${width} fields. The file may be cut short, or a line break may lack quotes around it.`;
      throw rowProblem(name, number, cause);
    }
  }

  async function* batches(piece?: Piece): AsyncGenerator<RowBatch> {
    for await (const { rows, numbers } of grid(piece)) {
      const data: RowBatch = { rows: [], numbers: [] };
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at]!;
        const number = numbers[at]!;
        if (number <= headerRow || !row.some(isFilled) || repeatsHeader(row)) continue;
        if (row.length !== width) checkWidth(row, number);
        data.rows.push(row);
        data.numbers.push(number);
      }
      if (data.rows.length > 0) yield data;
    }
  }

  const above = top.rows.slice(0, index).filter((row) => row.some(isFilled)).length;
  const passedOver = {
    fact: `the header is row ${headerRow}, and ${above === 1 ? '1 row above it was' : `${above} rows above it were`} passed over.`,
    mend: options.headerRow ? undefined : `If it is another, ${adviceFor(options).header}.`,
  };
  return { name, header, headerRow, notes: above > 0 ? [passedOver] : [], batches };
}
