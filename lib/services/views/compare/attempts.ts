import type { Reader } from '@/db/executor';
import { readLayout, readSampleScores } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import type { StoredSample } from '@/lib/packing/chunk';
import { unpackPositions, unpackVector } from '@/lib/packing/vector';
import { readSortedRun } from '@/lib/services/figures/stored';
import { type ItemScores, type ItemsByKey, spread } from '@/lib/services/reading/arms/items';
import { samplesAt } from '@/lib/services/reading/samples/read';

/** One of an item's scored samples, and how many it has. */
export interface Attempt {
  run: RunRow;
  position: number;
  attempts: number;
}

/** Only a run with repeats needs its samples sorted again to tell where each item's start. */
async function layoutOf(db: Reader, run: RunRow): Promise<{ positions: Uint32Array | null; itemStarts?: Uint32Array }> {
  if (run.samples !== run.recorded) return readSortedRun(db, run.key);
  const packed = (await readLayout(db, run.key))?.positions;
  return { positions: packed ? unpackPositions(packed) : null };
}

/** For an index into one side's `scores`, finds the attempt that is most like the item's mean. */
export async function attemptFinder(
  db: Reader,
  runs: readonly RunRow[],
  metric: string,
  scores: ItemScores,
  items: ItemsByKey,
) {
  const maps = await Promise.all(
    runs.map(async (run) => {
      const own = items.get(run.item_set_key)!;
      const packed = await readSampleScores(db, run.key, metric);
      const { positions, itemStarts } = await layoutOf(db, run);
      return {
        run,
        positions,
        itemStarts,
        ownIndexes: spread(Float64Array.from(own.ids.keys()), own, scores.items!),
        values: unpackVector(packed!),
      };
    }),
  );
  return (index: number): Attempt => {
    let nearest = { run: runs[0]!, position: 0, distance: Infinity };
    let attempts = 0;
    for (const { run, positions, itemStarts, ownIndexes, values } of maps) {
      const item = ownIndexes[index]!;
      if (Number.isNaN(item)) continue;
      for (let at = itemStarts?.[item] ?? item; at < (itemStarts?.[item + 1] ?? item + 1); at++) {
        if (Number.isNaN(values[at])) continue;
        attempts++;
        const distance = Math.abs(values[at]! - scores.values[index]!);
        if (distance < nearest.distance) nearest = { run, position: positions?.[at] ?? at, distance };
      }
    }
    return { run: nearest.run, position: nearest.position, attempts };
  };
}

/** What `keep` takes from each attempt's sample. Each stored block is read once. */
export async function readAttempts<Kept>(
  db: Reader,
  attempts: readonly Attempt[],
  keep: (sample: StoredSample) => Kept,
): Promise<Kept[]> {
  const kept = new Map<Attempt, Kept>();
  for (const [run, own] of groupBy(attempts, (attempt) => attempt.run)) {
    own.sort((a, b) => a.position - b.position);
    let at = 0;
    for await (const { sample } of samplesAt(
      db,
      run.key,
      own.map(({ position }) => position),
    ))
      kept.set(own[at++]!, keep(sample));
  }
  return attempts.map((attempt) => kept.get(attempt)!);
}
