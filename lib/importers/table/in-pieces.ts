/**
 * Reads the pieces of a large table side by side. A helper's reading of a piece counts only if it began with all that
 * the rows before had taught, learnt nothing more and met no fault. Any other piece is read again in its turn, so
 * samples, notes and errors are those of reading the rows one after another.
 */
import { inputFile } from '../finding/tree';
import type { HelpedPiece, Helpers, SamplesEvent } from '../format';
import type { Piece, ReadableFile } from '../parsing/bytes';
import { openTables } from './open';
import type { OpenTable } from './opened';
import { type Counts, type TableFile, TableReader } from './table-reader';
import { Tasks } from './tasks';

/** Enough for one helper to go on while another is starting. */
const MOST_UNDER_WAY = 6;
/** Where many runs take turns, pieces grow up to this many times, so that each holds enough of a run to pack well. */
const MOST_GROWTH = 4;
const RUNS_PER_PIECE = 32;

export interface PieceJob {
  table: Omit<TableFile, 'file'> & { file: ReadableFile & { modifiedAt: number } };
  piece: Piece;
  learnt: string;
}

interface Sent {
  piece: Piece;
  learnt: string;
  reading: Promise<HelpedPiece<Counts> | null> | null;
}

export async function* readWithHelpers(
  reader: TableReader,
  { file: { path, name, size, modifiedAt }, ...choices }: TableFile,
  helpers: Helpers,
): AsyncGenerator<SamplesEvent> {
  const { pieces } = reader.open.table;
  if (!pieces || size < helpers.fromBytes || reader.needsOrder) return yield* reader.read();
  const table = { ...choices, file: { path, name, size, modifiedAt } };
  const underWay: Sent[] = [];
  let growth = 1;

  async function* takeIn({ piece, learnt, reading }: Sent): AsyncGenerator<SamplesEvent> {
    const helped = learnt === reader.learnt && !reader.needsOrder && (await reading);
    if (!helped) return yield* reader.read(piece);
    const parts = helped.counts.runs.runs;
    const runs = reader.addCounts(helped.counts);
    const continued = runs.filter((run, at) => run.size > parts[at]!.size).length;
    growth = Math.min(MOST_GROWTH, Math.max(1, continued / RUNS_PER_PIECE));
    for (const [at, part] of parts.entries()) await helped.adopt(part, runs[at]!.task.handle);
  }

  // The first rows teach the most, so they are few and are read before any piece is sent.
  let isFirst = true;
  for await (const piece of pieces(() => (isFirst ? 0 : growth * helpers.pieceBytes))) {
    const { learnt } = reader;
    const isSent = !isFirst && !reader.needsOrder;
    underWay.push({
      piece,
      learnt,
      reading: isSent ? helpers.read({ table, piece, learnt } satisfies PieceJob) : null,
    });
    if (isFirst || underWay.length >= MOST_UNDER_WAY) yield* takeIn(underWay.shift()!);
    isFirst = false;
  }
  for (const sent of underWay) yield* takeIn(sent);
}

/** The helper's side. `take` gets a piece's samples, which must not count if its reading throws or returns null. */
export function pieceReader() {
  /** The last table, unless a piece has taught its columns something. */
  let opened: { key: string; open: OpenTable } | undefined;
  return async ({ table, piece, learnt }: PieceJob, take: (event: SamplesEvent) => Promise<void>) => {
    const key = JSON.stringify(table);
    const { path, name, size, modifiedAt } = table.file;
    const file = inputFile(path, name, { size, mtimeMs: modifiedAt });
    const open = opened?.key === key ? opened.open : (await openTables(file, table.kind, table.options))[0]!;
    opened = undefined;
    const reader = new TableReader(open, new Tasks(table.options), table, learnt);
    for await (const event of reader.read(piece)) await take(event);
    if (reader.learnt !== learnt || reader.needsOrder) return null;
    opened = { key, open };
    return reader.takeCounts();
  };
}
