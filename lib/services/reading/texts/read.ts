import type { Reader } from '@/db/executor';
import { readChunkAt, readChunksFrom } from '@/db/queries/chunks';
import type { ChunkRow, RunRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { type OpenChunk, openChunk, type StoredSample } from '@/lib/packing/chunk';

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
    if (!chunk || position < start || position >= start + chunk.lines.length) {
      const row = await readChunkAt(db, runKey, position);
      if (!row) throw replaced();
      start = row.position;
      chunk = await openChunk(row);
    }
    yield { position, sample: chunk.sample(position - start) };
  }
}

/** The chunks of a run's first `samples` samples, inflated a few at a time. */
export async function* eachChunk(
  db: Reader,
  run: Pick<RunRow, 'key' | 'samples'>,
): AsyncGenerator<[ChunkRow, OpenChunk]> {
  async function readFrom(position: number) {
    if (position >= run.samples) return [];
    const rows = (await readChunksFrom(db, run.key, position)).filter((row) => row.position < run.samples);
    if (rows.length === 0) throw replaced();
    return rows.map((row) => ({ row, opening: awaitedLater(openChunk(row)) }));
  }
  // The next few inflate on other threads while the caller works on these.
  for (let current = await readFrom(0); current.length > 0; ) {
    const { position, samples } = current.at(-1)!.row;
    const next = await readFrom(position + samples);
    for (const { row, opening } of current) yield [row, await opening];
    current = next;
  }
}

/** A failure is reported when the promise is awaited, and not at all if the caller has stopped by then. */
export function awaitedLater<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

/** A run's samples in batches, in constant memory. `wanted` sees each one's position and JSON line before it is parsed. */
export async function* scanSamples(
  db: Reader,
  run: Pick<RunRow, 'key' | 'samples'>,
  wanted: (position: number, line: string) => boolean = () => true,
): AsyncGenerator<PlacedSample[]> {
  for await (const [row, chunk] of eachChunk(db, run)) {
    const batch: PlacedSample[] = [];
    chunk.lines.forEach((line, offset) => {
      const position = row.position + offset;
      if (wanted(position, line)) batch.push({ position, sample: chunk.sample(offset) });
    });
    if (batch.length > 0) yield batch;
  }
}
