import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import type { StoredSample } from '@/lib/packing/chunk';
import { samplesAt } from '../texts/read';
import { type Alignment, readSamplePlaces } from './items';

export type Question = Pick<StoredSample, 'input' | 'expected'>;

/** Gives a function that reads what aligned items ask, each from the first of these runs that has it. */
export function questionReader(db: Reader, alignment: Alignment, runs: readonly RunRow[]) {
  const finders = new Map<RunRow, ReturnType<typeof readSamplePlaces>>();
  const sources = runs.filter((run, at) => runs.findIndex((other) => other.item_set_key === run.item_set_key) === at);
  return async (items: readonly number[]): Promise<Map<number, Question>> => {
    const questions = new Map<number, Question>();
    for (const run of sources) {
      const wanted = items.filter((item) => !questions.has(item));
      if (wanted.length === 0) break;
      if (!finders.has(run)) finders.set(run, readSamplePlaces(db, alignment, run));
      const placesOf = await finders.get(run)!;
      const itemAt = new Map(
        wanted.flatMap((item) =>
          placesOf(item)
            .slice(0, 1)
            .map(({ position }) => [position, item] as const),
        ),
      );
      const ascending = [...itemAt.keys()].sort((a, b) => a - b);
      for await (const { position, sample } of samplesAt(db, run.key, ascending))
        questions.set(itemAt.get(position)!, { input: sample.input, expected: sample.expected });
    }
    return questions;
  };
}
