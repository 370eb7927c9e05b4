/** Whole chunks of a run, a few at a time. */
import { sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import type { ChunkRow } from '../rows';
import { pick, rowsOf, select } from '../sql';
import { chunks } from '../sqlite/schema';

/** Few, because one may hold a very long output. */
export const CHUNKS_PER_READ = 6;
const STARTS_PER_READ = 5000;

/** Where each of a run's chunks starts, read from the table's index alone. */
export async function* eachChunkStarts(db: Reader, runKey: number): AsyncGenerator<number[]> {
  for (let after = -1; ; ) {
    const rest = sql`from ${chunks} where ${chunks.run_key} = ${runKey} and ${chunks.position} > ${after}
      order by ${chunks.position} limit ${STARTS_PER_READ}`;
    const rows = await db.all(select(pick(chunks, 'position'), rest), 'bulk');
    yield rows.map((row) => row.position);
    if (rows.length < STARTS_PER_READ) return;
    after = rows.at(-1)!.position;
  }
}

export function readChunks(db: Reader, runKey: number, starts: readonly number[]): Promise<ChunkRow[]> {
  const chosen = sql`${chunks.run_key} = ${runKey} and ${chunks.position} in ${db.list(starts)}`;
  return db.all(rowsOf(chunks, sql`where ${chosen} order by ${chunks.position}`));
}

export async function* eachChunkRow(db: Reader, runKey: number): AsyncGenerator<ChunkRow> {
  for await (const starts of eachChunkStarts(db, runKey)) {
    while (starts.length > 0) yield* await readChunks(db, runKey, starts.splice(0, CHUNKS_PER_READ));
  }
}
