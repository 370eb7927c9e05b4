/** Says how two sides' items were paired, or why they were not. */
import type { RunRow } from '@/db/rows';
import type { Alignment } from '@/lib/services/reading/arms/items';
import type { Measure } from '@/lib/services/reading/arms/measure';

/** Nothing where the ids simply agree. */
export function pairingNotes(alignment: Alignment, runs: readonly RunRow[]): string[] {
  const placements = runs.flatMap((run) => alignment.placementOf(run) ?? []);
  const some = (how: 'moved' | 'reworded' | 'parted') => placements.some((placement) => placement[how]);
  return [
    some('moved') && 'These runs have the same questions under different ids, so items are paired by their content.',
    some('reworded') &&
      'The text of some items differs between these runs, as another prompt would make it. They are paired by id.',
    some('parted') &&
      'Some ids are not shown to stand for the same question in each run, so those items are not paired.',
  ].filter((note) => note !== false);
}

/** Completes a sentence about a side that has a value but no scores to pair. */
export function lackOfScores({ unaligned }: Measure): string {
  return unaligned ? 'repeats whose items cannot be matched' : 'no per-item scores that give its value';
}
