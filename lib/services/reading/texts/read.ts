import type { Reader } from '@/db/executor';
import { CHUNKS_PER_READ, eachChunkStarts, readChunks } from '@/db/queries/chunk-scan';
import { readChunkAt } from '@/db/queries/chunks';
import type { ChunkRow, RunRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import type { StoredSample } from '@/lib/packing/chunk';
import { type OpenChunk, openChunk } from '@/lib/packing/open-chunk';
import { ownTurn } from '@/lib/services/workers/own-turn';

export interface PlacedSample {
  /** Its place in the run, from 0, in the order of arrival. */
  position: number;
  sample: StoredSample;
}

export const replaced = () =>
  new Problem('conflict', 'The task was replaced or deleted while its samples were being read. Try again.');

/** The samples at these positions, reading only the chunks that hold them. Ascending positions read each chunk once. */
export async function* samplesAt(
  db: Reader,
  runKey: number,
  positions: Iterable<number>,
): AsyncGenerator<PlacedSample> {
  let start = 0;
  let chunk: OpenChunk | undefined;
  for (const position of positions) {
    if (!chunk || position < start || position >= start + chunk.size) {
      const row = await readChunkAt(db, runKey, position);
      if (!row) throw replaced();
      start = row.position;
      chunk = await openChunk(row);
    }
    yield { position, sample: chunk.sample(position - start) };
  }
}

type Extent = Pick<RunRow, 'key' | 'samples'>;

async function wantedStarts(db: Reader, run: Extent, wanted?: Uint8Array): Promise<number[]> {
  const chosen: number[] = [];
  let start: number | undefined;
  function endChunkAt(end: number) {
    if (start !== undefined && start < run.samples && (wanted?.subarray(start, end).includes(1) ?? true))
      chosen.push(start);
    start = end;
  }
  for await (const starts of eachChunkStarts(db, run.key)) starts.forEach(endChunkAt);
  if (start === undefined && run.samples > 0) throw replaced();
  endChunkAt(run.samples);
  return chosen;
}

/** The chunks of a run's first `samples` samples. With `wanted`, only those that hold a position at which it has 1. */
export async function* eachChunk(db: Reader, run: Extent, wanted?: Uint8Array): AsyncGenerator<[ChunkRow, OpenChunk]> {
  // The next few inflate on other threads while the caller works on these.
  const ahead: [ChunkRow, Promise<OpenChunk>][] = [];
  async function* takeAllBut(left: number): AsyncGenerator<[ChunkRow, OpenChunk]> {
    while (ahead.length > left) {
      const [row, opening] = ahead.shift()!;
      const chunk = await opening;
      await ownTurn();
      yield [row, chunk];
    }
  }
  const chosen = await wantedStarts(db, run, wanted);
  for (let at = 0; at < chosen.length; at += CHUNKS_PER_READ) {
    const starts = chosen.slice(at, at + CHUNKS_PER_READ);
    const rows = await readChunks(db, run.key, starts);
    if (rows.length < starts.length) throw replaced();
    for (const row of rows) ahead.push([row, awaitedLater(openChunk(row))]);
    yield* takeAllBut(CHUNKS_PER_READ);
  }
  yield* takeAllBut(0);
}

/** A failure is reported when the promise is awaited, and not at all if the caller has stopped by then. */
export function awaitedLater<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

/** A run's samples in batches, in constant memory. */
export async function* scanSamples(db: Reader, run: Extent): AsyncGenerator<PlacedSample[]> {
  for await (const [row, chunk] of eachChunk(db, run))
    yield chunk.offsets().map((offset) => ({ position: row.position + offset, sample: chunk.sample(offset) }));
}
