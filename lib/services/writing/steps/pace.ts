/** Much work for the store, done in transactions so short that other writers hardly notice. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Writer } from '@/db/executor';

const STEP_MS = 20;
/** Longer than a waiting writer of SQLite sleeps between its tries. */
const GAP_MS = 6;

/** One transaction of several. */
export type Step = <Result>(work: (tx: Writer) => Promise<Result>) => Promise<Result>;

/** Leaves the lock free for a moment between one transaction and the next. */
export function spaced(write: Step): Step {
  let endedAt = -Infinity;
  return async (work) => {
    const rest = endedAt + GAP_MS - performance.now();
    if (rest > 0) await sleep(rest);
    return write(work).finally(() => {
      endedAt = performance.now();
    });
  };
}

/** Repeats `work` while it returns true. It is given as many rows to do as fit a step, and never fewer than `least`. */
export async function inSteps(step: Step, least: number, work: (tx: Writer, rows: number) => Promise<boolean>) {
  for (let [rows, goesOn] = [least, true]; goesOn; ) {
    let began = 0;
    goesOn = await step((tx) => {
      began = performance.now();
      return work(tx, rows);
    });
    rows = Math.max(least, Math.round(rows * Math.min(2, STEP_MS / (performance.now() - began))));
  }
}
