import type { Json } from '@/lib/domain/records';

/** Starts every CSV file, so that spreadsheets read it as UTF-8. */
export const CSV_BOM = '\uFEFF';

const FORMULA = /^[=+\-@\t\r]/;

/** A space at either end is quoted too, as some readers would trim it. */
const needsQuotes = (text: string) => text[0] === ' ' || text.at(-1) === ' ' || /[",\r\n\uFEFF]/.test(text);
const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

/** Text that a spreadsheet would run gets a leading apostrophe; numbers stay numbers. Papa Parse's writer took most of a download's time. */
export function csvCell(cell: Json | undefined): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'object') return csvCell(JSON.stringify(cell));
  if (typeof cell !== 'string') return String(cell);
  if (FORMULA.test(cell)) return quoted(`'${cell}`);
  return needsQuotes(cell) ? quoted(cell) : cell;
}

/** Whole lines of CSV. */
export const csvRows = (rows: (Json | undefined)[][]) => rows.map((row) => `${row.map(csvCell).join()}\r\n`).join('');

/** A cell of such a file as it was before it got that apostrophe. */
export const unescapedCell = (text: string) => (text[0] === "'" && FORMULA.test(text.slice(1)) ? text.slice(1) : text);

export const csvFile = (header: string[], rows: (Json | undefined)[][]) => CSV_BOM + csvRows([header, ...rows]);
