import { printable } from './output';

/** Each of these takes one column. */
const NARROW = /^[ -~À-ɏ±·×–—…−≤≥]*$/;

/** string-width is slow to set up, so the bundle does that only for text that needs it. */
function widthOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  const library: typeof import('string-width') = require('string-width');
  return library.default(text);
}

/** Lines of aligned columns. The first row is the header. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable).map((text) => ({ text, width: widthOf(text) })));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]!.width), 0),
  );
  return cells.map((row) =>
    row
      .map(({ text, width }, column) => text + ' '.repeat(widths[column]! - width))
      .join('  ')
      .trimEnd(),
  );
}
