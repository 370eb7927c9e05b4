import { hash } from 'node:crypto';
import type { ScoredRun } from './scored-run';

/**
 * The indexes of the samples that the judge scored, in a random order that is the same every time and in every store.
 * Its first n are a simple random sample for any n, and take n steps to find.
 */
function* draw({ run, record, scores }: ScoredRun): Generator<number> {
  const seed = JSON.stringify([record.system, run.dataset, scores.length]);
  // A Fisher-Yates shuffle that keeps only the places that it has changed.
  const moved = new Map<number, number>();
  for (let at = 0; at < scores.length; at++) {
    const chosen = at + (hash('sha256', `${seed}${at}`, 'buffer').readUIntBE(0, 6) % (scores.length - at));
    const index = moved.get(chosen) ?? chosen;
    moved.set(chosen, moved.get(at) ?? at);
    if (!Number.isNaN(scores[index])) yield index;
  }
}

export function drawn(judge: ScoredRun, count: number): number[] {
  const indexes: number[] = [];
  for (const index of draw(judge)) if (indexes.push(index) === count) break;
  return indexes;
}

/** The samples at the start of the draw that have a label, and the first that has none. */
export function labelledStart(judge: ScoredRun, isLabelled: (index: number) => boolean) {
  const start: number[] = [];
  for (const index of draw(judge)) {
    if (!isLabelled(index)) return { start, next: index };
    start.push(index);
  }
  return { start, next: null };
}
