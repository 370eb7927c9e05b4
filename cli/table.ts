import stringWidth from 'string-width';
import { printable } from './output';

/** Lines of aligned columns. The first row is the header. */
export function table(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable).map((text) => ({ text, width: stringWidth(text) })));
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
