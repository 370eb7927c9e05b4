import type { JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asCount, isObject, tryParseJson } from '../parsing/json';
import { readJsonLines, readLines } from '../parsing/lines';
import type { Notes } from '../recording/notes';

const LEADING_INDEX = /^\{"index": ?(\d+),/;

export interface RowContext {
  /** The dataset has a report, so nothing more is being written. */
  finished: boolean;
  /** The first index that is no part of the run, where that is known. */
  end: number | null;
  notes: Notes;
}

/** The lines whose index comes again in a whole line further on. 1.x writes the index first, so few are parsed. */
async function replacedLines(file: InputFile): Promise<Set<number>> {
  const latest = new Map<number, number>();
  const replaced = new Set<number>();
  for await (const lines of readLines(file, { onDamagedLine: () => {} })) {
    for (const { text, line } of lines) {
      const index = asCount(LEADING_INDEX.exec(text)?.[1]);
      if (index === null) continue;
      const earlier = latest.get(index);
      if (earlier !== undefined && 'cause' in tryParseJson(text)) continue;
      if (earlier !== undefined) replaced.add(earlier);
      latest.set(index, line);
    }
  }
  return replaced;
}

/** A file's rows. A resumed run appends to it, so it may hold torn lines and rows that the run no longer covers. */
export async function* readRows(
  file: InputFile | undefined,
  context: RowContext,
  skipped?: Set<number>,
): AsyncGenerator<JsonObject[]> {
  if (!file) return;
  const { notes, finished, end } = context;
  const options = {
    onTornLine: (line: number) => finished && notes.add(`${file.name}, line ${line}: the last line is cut short.`),
    onDamagedLine: notes.damagedLinesOf(file.name),
  };
  for await (const lines of notes.whileReadable(readJsonLines(file, options))) {
    const rows = lines.flatMap(({ value, line }) => (isObject(value) && !skipped?.has(line) ? [value] : []));
    const current = end === null ? rows : rows.filter((row) => (asCount(row.index) ?? 0) < end);
    if (current.length < rows.length) notes.add("Rows past the run's limit, left by an earlier run, are not imported.");
    yield current;
  }
}

/** As `readRows`, with only the last row of each index. */
export async function* readLatestRows(file: InputFile | undefined, context: RowContext): AsyncGenerator<JsonObject[]> {
  if (!file) return;
  const replaced = await context.notes.attempt('Some samples could not be read', () => replacedLines(file));
  if (replaced?.size) context.notes.add('Some samples were written twice, as after a resume. The last of each counts.');
  yield* readRows(file, context, replaced ?? undefined);
}
