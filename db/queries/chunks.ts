import { hash } from 'node:crypto';
import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import type { ChunkRow } from '../rows';
import { pick, rowsOf, select, update } from '../sql';
import { chunks, pushedSamples } from '../sqlite/schema';
import { insertGrams, type PlacedGrams } from './grams';
import { isInRun } from './runs';

export async function insertChunks(tx: Writer, placed: readonly (ChunkRow & PlacedGrams)[]): Promise<void> {
  await tx.insert(chunks, placed);
  await insertGrams(tx, placed);
}

const from = (runKey: number, position: number) => sql`
  where ${chunks.run_key} = ${runKey} and ${chunks.position} >= ${position} and ${isInRun(chunks.position, runKey)}
  order by ${chunks.position}`;

/** A run's chunks from `position` on, without their text. */
export function readChunkScores(
  db: Reader,
  runKey: number,
  position = 0,
): Promise<Pick<ChunkRow, 'samples' | 'head' | 'scores' | 'answers'>[]> {
  return db.all(
    select(pick(chunks, 'samples', 'head', 'scores', 'answers'), sql`from ${chunks} ${from(runKey, position)}`),
  );
}

const HASH_ROWS = 100;

export async function* eachChunkHashes(db: Reader, runKey: number): AsyncGenerator<Buffer> {
  for (let after = -1; ; ) {
    const rows = await db.all(
      select(pick(chunks, 'position', 'hashes'), sql`from ${chunks} ${from(runKey, after + 1)} limit ${HASH_ROWS}`),
    );
    for (const row of rows) yield row.hashes;
    if (rows.length < HASH_ROWS) return;
    after = rows.at(-1)!.position;
  }
}

const holding = (runKey: number, position: number) =>
  sql`where ${chunks.run_key} = ${runKey} and ${chunks.position} <= ${position} order by ${chunks.position} desc limit 1`;

/** The chunk that holds the sample at `position`. */
export function readChunkAt(db: Reader, runKey: number, position: number): Promise<ChunkRow | undefined> {
  return db.get(rowsOf(chunks, holding(runKey, position)));
}

export function readChunkHeadAt(db: Reader, runKey: number, position: number) {
  return db.get(select(pick(chunks, 'position', 'samples', 'head'), sql`from ${chunks} ${holding(runKey, position)}`));
}

/** Only an upgrade rewrites a chunk, to add what follows from its text. */
export async function writeChunkHead(tx: Writer, { run_key, position, head, answers }: ChunkRow): Promise<void> {
  await tx.run(
    update(chunks, { head, answers }, sql`${chunks.run_key} = ${run_key} and ${chunks.position} = ${position}`),
  );
}

/** Long ids are hashed, as an index holds only short keys. */
export function pushedKey({ item, subset, repeat }: { item: string; subset?: string | null; repeat?: number }): string {
  const key = JSON.stringify(subset || repeat ? [item, subset || null, repeat ?? 0] : item);
  return key.length > 100 ? hash('sha256', key, 'base64') : key;
}

/** Where those of these samples are that have been pushed before. */
export function findPushed(db: Reader, runKey: number, samples: readonly string[]) {
  const { run_key, sample, position } = pushedSamples;
  return db.all(
    select(
      { sample, position },
      sql`from ${pushedSamples} where ${run_key} = ${runKey} and ${sample} in ${db.list(samples)}
      and ${isInRun(position, runKey)}`,
    ),
  );
}
