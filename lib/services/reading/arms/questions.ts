import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import type { StoredSample } from '@/lib/packing/chunk';
import { samplesAmong } from '../texts/among';
import { type Alignment, type PlacesOf, readSamplePlaces } from './items';

export type Question = Pick<StoredSample, 'input' | 'expected'>;

/** Gives a function that reads what aligned items ask, each from the first of these runs that has it. */
export function questionReader(db: Reader, placing: Alignment | PlacesOf, runs: readonly RunRow[]) {
  const finders = new Map<RunRow, ReturnType<typeof readSamplePlaces>>();
  const sources = [...groupBy(runs, (run) => run.item_set_key).values()].map(([first]) => first);
  return async (items: readonly number[]): Promise<Map<number, Question>> => {
    const questions = new Map<number, Question>();
    for (const run of sources) {
      const wanted = items.filter((item) => !questions.has(item));
      if (wanted.length === 0) break;
      if (!finders.has(run)) finders.set(run, readSamplePlaces(db, placing, run));
      const placesOf = await finders.get(run)!;
      const itemAt = new Map(
        wanted.flatMap((item) =>
          placesOf(item)
            .slice(0, 1)
            .map(({ position }) => [position, item] as const),
        ),
      );
      for (const [position, sample] of await samplesAmong(db, run.key, [...itemAt.keys()]))
        questions.set(itemAt.get(position)!, { input: sample.input, expected: sample.expected });
    }
    return questions;
  };
}
