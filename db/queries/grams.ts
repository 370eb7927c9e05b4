/** A row holds the filters of several neighbouring chunks, as one alone would leave much of a page empty. */
import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import { rowsOf } from '../sql';
import { chunkGrams } from '../sqlite/schema';
import { isInRun } from './runs';

export interface PlacedGrams {
  run_key: number;
  position: number;
  samples: number;
  grams: Buffer;
}

export const FILTERS_PER_ROW = 64;
const ROWS_PER_READ = 32;
/** Before each filter: its chunk's position in four bytes, then its samples and its own length in two each. */
const HEAD_BYTES = 8;

function entryOf({ position, samples, grams }: PlacedGrams): Buffer[] {
  const head = Buffer.alloc(HEAD_BYTES);
  head.writeUInt32LE(position, 0);
  head.writeUInt16LE(samples, 4);
  head.writeUInt16LE(grams.length, 6);
  return [head, grams];
}

/** A run's chunks must be in order. */
export async function insertGrams(tx: Writer, placed: readonly PlacedGrams[]): Promise<void> {
  const rows: PlacedGrams[][] = [];
  for (const chunk of placed.filter(({ grams }) => grams.length > 0)) {
    const row = rows.at(-1);
    if (row && row[0]!.run_key === chunk.run_key && row.length < FILTERS_PER_ROW) row.push(chunk);
    else rows.push([chunk]);
  }
  if (rows.length === 0) return;
  await tx.insert(
    chunkGrams,
    rows.map((row) => ({
      run_key: row[0]!.run_key,
      position: row[0]!.position,
      filters: Buffer.concat(row.flatMap(entryOf)),
    })),
  );
}

/** The filters of a run's chunks that have one, in order, a batch at a time. */
export async function* eachGrams(db: Reader, run_key: number): AsyncGenerator<PlacedGrams[]> {
  for (let after = -1; ; ) {
    const rows = await db.all(
      rowsOf(
        chunkGrams,
        sql`where ${chunkGrams.run_key} = ${run_key} and ${chunkGrams.position} > ${after}
          and ${isInRun(chunkGrams.position, run_key)} order by ${chunkGrams.position} limit ${ROWS_PER_READ}`,
      ),
    );
    const placed: PlacedGrams[] = [];
    for (const { filters } of rows) {
      for (let at = 0; at < filters.length; at += HEAD_BYTES + placed.at(-1)!.grams.length) {
        const grams = filters.subarray(at + HEAD_BYTES, at + HEAD_BYTES + filters.readUInt16LE(at + 6));
        placed.push({ run_key, position: filters.readUInt32LE(at), samples: filters.readUInt16LE(at + 4), grams });
      }
    }
    yield placed;
    if (rows.length < ROWS_PER_READ) return;
    after = rows.at(-1)!.position;
  }
}

export async function eraseGrams(tx: Writer, runKey: number): Promise<void> {
  await tx.run(sql`delete from ${chunkGrams} where ${chunkGrams.run_key} = ${runKey}`);
}
