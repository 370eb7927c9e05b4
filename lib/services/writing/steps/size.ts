import type { Reader } from '@/db/executor';
import { readRunSizes } from '@/db/queries/runs';

/** `small` work takes a few milliseconds. `large` work may take seconds, and much memory. */
export type Size = 'small' | 'medium' | 'large';

const SMALL = { samples: 2_000, scores: 20_000, figures: 200, characters: 100_000 };
const LARGE_SCORES = 1_000_000;

/** What it takes to work out, or to erase, all of a task. */
export async function sizeOfTask(db: Reader, taskKey: number): Promise<Size> {
  let [samples, scores, figures, characters] = [0, 0, 0, 0];
  for (const run of await readRunSizes(db, taskKey)) {
    samples += run.samples;
    scores += run.samples * run.metrics;
    figures += run.metrics;
    characters += run.characters;
  }
  if (scores >= LARGE_SCORES) return 'large';
  const isSmall =
    samples <= SMALL.samples && scores <= SMALL.scores && figures <= SMALL.figures && characters <= SMALL.characters;
  return isSmall ? 'small' : 'medium';
}
