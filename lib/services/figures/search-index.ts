import type { Writer } from '@/db/executor';
import { eachChunkRow } from '@/db/queries/chunk-scan';
import { eraseGrams, FILTERS_PER_ROW, insertGrams, type PlacedGrams } from '@/db/queries/grams';
import type { RunRow } from '@/db/rows';
import { decompressBytes } from '@/lib/packing/compress';
import { gramsOf } from '@/lib/packing/grams';

/** Makes the filters of a run's chunks afresh from their text. */
export async function rebuildGrams(tx: Writer, run: RunRow): Promise<void> {
  await eraseGrams(tx, run.key);
  const placed: PlacedGrams[] = [];
  for await (const { run_key, position, samples, texts } of eachChunkRow(tx, run.key)) {
    // What a killed push left past the end is not the run's.
    if (position >= run.samples) break;
    // Damaged text must not keep the rest of a store shut. `verify` names it.
    const lines = await decompressBytes(texts).catch(() => null);
    if (lines) placed.push({ run_key, position, samples, grams: gramsOf(lines, texts.length) });
    if (placed.length === FILTERS_PER_ROW) await insertGrams(tx, placed.splice(0));
  }
  await insertGrams(tx, placed);
}
