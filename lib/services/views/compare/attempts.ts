import type { Reader } from '@/db/executor';
import { readSampleScores } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import type { StoredSample } from '@/lib/packing/chunk';
import { unpackVector } from '@/lib/packing/vector';
import { type Alignment, readSamplePlaces } from '@/lib/services/reading/arms/items';
import type { Measure } from '@/lib/services/reading/arms/measure';
import { samplesAt } from '@/lib/services/reading/texts/read';

/** One of an item's scored samples, and how many it has. */
export interface Attempt {
  run: RunRow;
  position: number;
  attempts: number;
}

/** For an aligned item and one side's score on it, finds the attempt whose score is nearest. */
export async function attemptFinder(db: Reader, { runs, factors }: Measure, metric: string, alignment: Alignment) {
  const sources = await Promise.all(
    runs.map(async (run, at) => ({
      run,
      factor: factors[at]!,
      placesOf: await readSamplePlaces(db, alignment, run),
      values: unpackVector((await readSampleScores(db, run.key, metric))!),
    })),
  );
  return (item: number, score: number): Attempt => {
    let nearest = { run: runs[0]!, position: 0, distance: Infinity };
    let attempts = 0;
    for (const { run, factor, placesOf, values } of sources) {
      for (const { index, position } of placesOf(item)) {
        if (Number.isNaN(values[index])) continue;
        attempts++;
        const distance = Math.abs(values[index]! * factor - score);
        if (distance < nearest.distance) nearest = { run, position, distance };
      }
    }
    return { run: nearest.run, position: nearest.position, attempts };
  };
}

/** What `keep` takes from each attempt's sample. Each stored block is read once. Null as soon as `keep` gives null. */
export async function readAttempts<Kept>(
  db: Reader,
  attempts: readonly Attempt[],
  keep: (sample: StoredSample) => Kept | null,
): Promise<Kept[] | null> {
  const kept = new Map<Attempt, Kept>();
  for (const [run, own] of groupBy(attempts, (attempt) => attempt.run)) {
    own.sort((a, b) => a.position - b.position);
    let at = 0;
    for await (const { sample } of samplesAt(
      db,
      run.key,
      own.map(({ position }) => position),
    )) {
      const part = keep(sample);
      if (part === null) return null;
      kept.set(own[at++]!, part);
    }
  }
  return attempts.map((attempt) => kept.get(attempt)!);
}
