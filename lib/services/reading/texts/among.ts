/** A few samples that lie scattered over a run. */
import type { Reader } from '@/db/executor';
import { readChunkAt, readChunkHeadAt } from '@/db/queries/chunks';
import type { ChunkHead, StoredSample } from '@/lib/packing/chunk';
import { openChunk } from '@/lib/packing/open-chunk';
import { awaitedLater, replaced } from './read';

/** How many chunks inflate on other threads at once. */
const AT_ONCE = 4;

type Placed = { position: number; samples: number };

/** Each chunk that holds some of the positions, with those. */
async function* chunksHolding<Row extends Placed>(
  positions: readonly number[],
  readAt: (position: number) => Promise<Row | undefined>,
): AsyncGenerator<[Row, number[]]> {
  const ascending = positions.toSorted((a, b) => a - b);
  for (let start = 0, end = 0; start < ascending.length; start = end) {
    const row = await readAt(ascending[start]!);
    if (!row || row.position + row.samples <= ascending[start]!) throw replaced();
    while (ascending[end]! < row.position + row.samples) end++;
    yield [row, ascending.slice(start, end)];
  }
}

/** By position. */
export async function samplesAmong(db: Reader, runKey: number, positions: readonly number[]) {
  const samples = new Map<number, StoredSample>();
  const opening: Promise<void>[] = [];
  for await (const [row, held] of chunksHolding(positions, (position) => readChunkAt(db, runKey, position))) {
    const opened = openChunk(row).then((chunk) => {
      for (const position of held) samples.set(position, chunk.sample(position - row.position));
    });
    if (opening.push(awaitedLater(opened)) > AT_ONCE) await opening.shift();
  }
  await Promise.all(opening);
  return samples;
}

/** The samples' item ids, by position. No text is read. */
export async function idsAmong(db: Reader, runKey: number, positions: readonly number[]) {
  const ids = new Map<number, string>();
  for await (const [row, held] of chunksHolding(positions, (position) => readChunkHeadAt(db, runKey, position))) {
    const { items }: ChunkHead = JSON.parse(row.head);
    for (const position of held) ids.set(position, items[position - row.position]!);
  }
  return ids;
}
