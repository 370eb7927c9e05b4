import type { RunRow } from '@/db/rows';
import { openVector, unpackVector } from '@/lib/packing/vector';
import type { Vector } from '@/lib/stats/passes';

/** The part of a run that a view is narrowed to: 1 for each of its items, and each of its sorted samples, that is in. */
export interface Within {
  items: Uint8Array;
  samples: Uint8Array;
}

/** What reviewers change in a run. Items and samples are known by their index in its scores. */
export interface Correction {
  bad: Set<number>;
  /** By metric, then by sample. */
  scores: Map<string, Map<number, number>>;
  /** The item of each sample; null where each item has one. */
  itemOf: Uint32Array | null;
}

/** Whatever measures a run sees only the items `within`, and sees them with the `correction`. */
export type NarrowedRun = RunRow & { within?: Within; correction?: Correction };

export const isCorrected = (run: NarrowedRun) => run.correction !== undefined;
export const isNarrowed = (run: NarrowedRun) => run.within !== undefined;

/** Makes a run's scores missing outside its part, in place. */
function keptWithin(scores: Float64Array, { within }: NarrowedRun, per: keyof Within): Float64Array {
  for (let at = 0; within && at < scores.length; at++) if (!within[per][at]) scores[at] = Number.NaN;
  return scores;
}

/** Each item's score is the mean of its attempts. */
export function itemMeans(samples: Float64Array, itemOf: Uint32Array | null): Float64Array {
  if (!itemOf) return samples;
  let items = 1;
  for (let at = 0; at < itemOf.length; at++) items = Math.max(items, itemOf[at]! + 1);
  const [sums, counts] = [new Float64Array(items), new Uint32Array(items)];
  for (let at = 0; at < samples.length; at++) {
    if (Number.isNaN(samples[at])) continue;
    sums[itemOf[at]!]! += samples[at]!;
    counts[itemOf[at]!]!++;
  }
  for (let item = 0; item < items; item++) sums[item]! /= counts[item]!;
  return sums;
}

/** Corrects the samples' scores in place. */
export function correctedScores(
  samples: Float64Array,
  { bad, scores, itemOf }: Correction,
  metric: string,
  per: keyof Within,
): Float64Array {
  for (const [index, score] of scores.get(metric) ?? []) samples[index] = score;
  if (!itemOf) for (const item of bad) samples[item] = Number.NaN;
  else for (let at = 0; at < samples.length; at++) if (bad.has(itemOf[at]!)) samples[at] = Number.NaN;
  return per === 'samples' ? samples : itemMeans(samples, itemOf);
}

/** A run's scores as its view sees them. `stored` are per sample where the run is corrected, and else `per`. */
export function scoresSeen(stored: Float64Array, run: NarrowedRun, metric: string, per: keyof Within): Float64Array {
  return keptWithin(run.correction ? correctedScores(stored, run.correction, metric, per) : stored, run, per);
}

/** The same for each item, from the stored bytes. Passes that the view leaves alone stay bits. */
export function itemScoresSeen(packed: Buffer, run: NarrowedRun, metric: string): Vector {
  return run.correction || run.within ? scoresSeen(unpackVector(packed), run, metric, 'items') : openVector(packed);
}
