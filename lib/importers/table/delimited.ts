import Papa from 'papaparse';
import { LIMITS } from '@/lib/domain/limits';
import { checkFits, fitsInMemory } from '@/lib/domain/memory';
import { headText } from '../finding/tree';
import type { ImportOptions, InputFile } from '../format';
import { type Piece, tooLarge, WHOLE_FILE } from '../parsing/bytes';
import { readText } from '../parsing/lines';
import { delimitedEnds, piecesOf } from '../parsing/pieces';
import { gridTable } from './grid';
import { findHeader, HEADER_SEARCH_ROWS } from './header';
import { type RowBatch, rowProblem, type Table } from './table';

interface Dialect {
  delimiter: string;
  /** Where lines end in CRLF, the CR is taken off afterwards, so that a file may mix both. */
  newline: '\n' | '\r';
  /** A space follows the delimiter, though not before a quote. */
  padded?: boolean;
}

/** The space counts as part of a delimiter where quotes open after it, as they would otherwise be taken for text. */
const DELIMITERS = [', ', ',', '; ', ';', '\t', '|'];
const BATCH_ROWS = 1000;
/** What a cell and a row take in memory beside their text. */
const CELL_BYTES = 16;
const ROW_BYTES = 200;

/** The parser builds a row whole before anyone sees it. Separators inside quotes count too, as only it can tell them apart. */
function checkCellsFit(text: string, { delimiter, newline }: Dialect, where: string): void {
  if (fitsInMemory(CELL_BYTES * text.length)) return;
  let cells = 0;
  for (const separator of [delimiter, newline])
    for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1))
      checkFits(CELL_BYTES * ++cells, where);
}

/** The delimiter that gives the most known column names, and then the most rows as wide as the header. */
function detectDialect(head: string, mapped: string[]): Dialect {
  const newline = /^[^\n]*\r[^\r\n]/.test(head) ? '\r' : '\n';
  const stated = /^"?sep=(.)"?[\r\n]/i.exec(head)?.[1];
  if (stated) return { delimiter: stated, newline };
  const opensQuote = (delimiter: string) => head.includes(`${delimiter}"`);
  const candidates = DELIMITERS.filter((given) => given.length === 1 || (opensQuote(given) && !opensQuote(given[0]!)));
  const fits = candidates.map((delimiter) => {
    const rows = Papa.parse<string[]>(head, { delimiter, newline, preview: 4 * HEADER_SEARCH_ROWS }).data;
    const { index, known } = findHeader(rows, mapped);
    const width = rows[index]?.length ?? 0;
    const padded = width > 1 && rows[index]!.slice(1).every((label) => label.startsWith(' '));
    return { delimiter, padded, known, width, even: rows.filter((row) => row.length === width).length };
  });
  const [best] = fits.sort((a, b) => b.known - a.known || b.even - a.even || b.width - a.width);
  return { delimiter: best!.delimiter, padded: best!.padded, newline };
}

async function* readGrid(
  file: InputFile,
  dialect: Dialect,
  growing: boolean,
  piece = WHOLE_FILE,
): AsyncGenerator<RowBatch<string[]>> {
  let pending = '';
  let parseAt = 0;
  let rowsRead = piece.row - 1;

  function* take(more: boolean): Generator<RowBatch<string[]>> {
    const data: string[][] = [];
    const where = `${file.name}, from row ${rowsRead + 1} on,`;
    checkCellsFit(pending, dialect, where);
    const step = ({ data: [row], errors: [fault], meta }: Papa.ParseStepResult<string[][]>) => {
      if (fault) {
        const cause = fault.code === 'MissingQuotes' ? 'a quote is never closed' : 'text follows a closing quote';
        const mend = 'Put the whole field in quotes, and double each quote inside it.';
        throw rowProblem(file.name, rowsRead + data.length + 1, `${cause}. ${mend}`);
      }
      // A CR that ends the last field is the line's, unless it stands in quotes. Python on Windows may write two.
      const last = row!.at(-1)!;
      if (last.endsWith('\r') && pending.endsWith(`${dialect.delimiter}${last}\n`, meta.cursor)) {
        row![row!.length - 1] = last.slice(0, last.endsWith('\r\r') ? -2 : -1);
      }
      checkFits(ROW_BYTES * data.push(row!), where);
    };
    pending = pending.slice(new Papa.Parser({ ...dialect, step }).parse(pending, 0, more).meta.cursor);
    // Waiting for twice the text keeps one very long row from being parsed again with every piece.
    parseAt = Math.min(2 * pending.length, LIMITS.lineBytes);
    if (pending.length > LIMITS.lineBytes) {
      throw tooLarge(`${file.name}, row ${rowsRead + data.length + 1} (is a quote left open?)`, LIMITS.lineBytes);
    }
    while (data.length > 0) {
      let rows = data.splice(0, BATCH_ROWS);
      if (dialect.padded) rows = rows.map((row) => row.map((cell) => cell.replace(/^ /, '')));
      yield { rows, numbers: rows.map(() => ++rowsRead) };
    }
  }

  for await (const text of readText(file, piece)) {
    pending += text;
    if (pending.length >= parseAt) yield* take(true);
  }
  // In a file that is still being written, a row without its line break may be half of one.
  yield* take(growing);
}

export async function delimitedTable(file: InputFile, options: ImportOptions): Promise<Table | null> {
  const dialect = detectDialect(await headText(file), Object.values(options.map ?? {}));
  const { delimiter, newline } = dialect;
  const grid = (piece?: Piece) => readGrid(file, dialect, Boolean(options.watching), piece);
  const table = await gridTable(file.name, grid, options, true);
  const canBeCut = newline === '\n' && Buffer.byteLength(delimiter) === 1;
  const pieces = (bytes: () => number) => piecesOf(file, delimitedEnds(delimiter.charCodeAt(0)), bytes);
  return table && { ...table, semicolons: delimiter.startsWith(';'), pieces: canBeCut ? pieces : undefined };
}
