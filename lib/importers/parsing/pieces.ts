/** Cuts a text file where its rows end, without parsing them, so that its pieces can be read side by side. */
import { type Piece, type ReadableFile, readChunks, WHOLE_FILE } from './bytes';

const NEWLINE = 0x0a;
const QUOTE = 0x22;
const BOM = Buffer.from('\uFEFF');

/** Given a file's chunks in turn, it says how many rows end in each, and the offset after the last of them. */
export type RowEnds = (chunk: Buffer) => { rows: number; end: number };

export const lineEnds: RowEnds = (chunk) => {
  let rows = 0;
  let end = 0;
  for (let at = chunk.indexOf(NEWLINE); at !== -1; at = chunk.indexOf(NEWLINE, end)) {
    rows += 1;
    end = at + 1;
  }
  return { rows, end };
};

/** A line break in quotes ends no row. A quote opens only at the start of a field, or as the second of a doubled one. */
export function delimitedEnds(delimiter: number): RowEnds {
  let isQuoted = false;
  /** Where in the chunk a quote would open, whatever stands before it. */
  let opensAt: number | undefined;
  return (chunk) => {
    opensAt ??= BOM.equals(chunk.subarray(0, BOM.length)) ? BOM.length : 0;
    let rows = 0;
    let end = 0;
    let newline = chunk.indexOf(NEWLINE);
    for (let quote = -1; quote < chunk.length; ) {
      quote = chunk.indexOf(QUOTE, quote + 1);
      if (quote === -1) quote = chunk.length;
      for (; newline !== -1 && newline < quote; newline = chunk.indexOf(NEWLINE, newline + 1)) {
        if (isQuoted) continue;
        rows += 1;
        end = newline + 1;
      }
      const opens: boolean =
        !isQuoted && (quote === opensAt || chunk[quote - 1] === delimiter || chunk[quote - 1] === NEWLINE);
      if (quote === chunk.length) opensAt = opens ? 0 : -1;
      else {
        if (isQuoted) opensAt = quote + 1;
        isQuoted = opens;
      }
    }
    return { rows, end };
  };
}

/** Pieces of at least `bytes()` each. The last has no end, as the file may still grow. */
export async function* piecesOf(file: ReadableFile, rowEnds: RowEnds, bytes: () => number): AsyncGenerator<Piece> {
  let next = { start: 0, row: 1 };
  let offset = 0;
  let row = 1;
  for await (const chunk of readChunks(file, WHOLE_FILE, true)) {
    const { rows, end } = rowEnds(chunk);
    row += rows;
    if (rows > 0 && offset + end - next.start >= bytes()) {
      yield { ...next, end: offset + end };
      next = { start: offset + end, row };
    }
    offset += chunk.length;
  }
  yield { ...next, end: Infinity };
}
