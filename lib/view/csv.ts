import Papa from 'papaparse';
import type { Json } from '@/lib/domain/records';

/** Starts every CSV file, so that spreadsheets read it as UTF-8. */
export const CSV_BOM = '\uFEFF';

const FORMULA = /^[=+\-@\t\r]/;

/** Whole lines of CSV. Text that a spreadsheet would run gets a leading apostrophe; numbers stay numbers. */
export function csvRows(rows: (Json | undefined)[][]): string {
  if (rows.length === 0) return '';
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'object' && cell !== null ? JSON.stringify(cell) : cell)),
  );
  return `${Papa.unparse(cells, { escapeFormulae: FORMULA })}\r\n`;
}

/** A cell of such a file as it was before it got that apostrophe. */
export const unescapedCell = (text: string) => (text[0] === "'" && FORMULA.test(text.slice(1)) ? text.slice(1) : text);

export const csvFile = (header: string[], rows: (Json | undefined)[][]) => CSV_BOM + csvRows([header, ...rows]);
