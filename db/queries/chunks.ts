import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import type { ChunkRow } from '../rows';

/** A run's chunks from `position` on, without their text. */
export function readChunkScores(
  db: Reader,
  runKey: number,
  position = 0,
): Promise<Pick<ChunkRow, 'samples' | 'head' | 'scores'>[]> {
  return db.all(sql`
    select samples, head, scores from chunks
    where run_key = ${runKey} and position >= ${position} order by position`);
}

const HASH_ROWS = 100;

export async function* eachChunkHashes(db: Reader, runKey: number): AsyncGenerator<Buffer> {
  for (let after = -1; ; ) {
    const rows = await db.all<Pick<ChunkRow, 'position' | 'hashes'>>(sql`
      select position, hashes from chunks where run_key = ${runKey} and position > ${after} order by position limit ${HASH_ROWS}`);
    for (const row of rows) yield row.hashes;
    if (rows.length < HASH_ROWS) return;
    after = rows.at(-1)!.position;
  }
}

/** The chunk that holds the sample at `position`. */
export function readChunkAt(db: Reader, runKey: number, position: number): Promise<ChunkRow | undefined> {
  return db.get(sql`
    select * from chunks where run_key = ${runKey} and position <= ${position} order by position desc limit 1`);
}

/** A few whole chunks from `position` on: few, because one may hold a very long output. */
export function readChunksFrom(db: Reader, runKey: number, position: number): Promise<ChunkRow[]> {
  return db.all(sql`
    select * from chunks where run_key = ${runKey} and position >= ${position} order by position limit 6`);
}

/** Only an upgrade rewrites a head, to add what follows from the chunk's text. */
export async function writeChunkHead(tx: Writer, { run_key, position, head }: ChunkRow): Promise<void> {
  await tx.run(sql`update chunks set head = ${head} where run_key = ${run_key} and position = ${position}`);
}
