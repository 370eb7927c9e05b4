import type { RunRow } from '@/db/rows';

/** The part of a run that a view is narrowed to: 1 for each of its items, and each of its sorted samples, that is in. */
export interface Within {
  items: Uint8Array;
  samples: Uint8Array;
}

/** Whatever measures a run that has `within` sees only those items. */
export type NarrowedRun = RunRow & { within?: Within };

export const isNarrowed = (run: NarrowedRun) => run.within !== undefined;

/** Makes a run's scores missing outside its part, in place. */
export function keptWithin(scores: Float64Array, { within }: NarrowedRun, per: keyof Within): Float64Array {
  for (let at = 0; within && at < scores.length; at++) if (!within[per][at]) scores[at] = Number.NaN;
  return scores;
}
