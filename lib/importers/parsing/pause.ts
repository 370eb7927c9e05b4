import { setImmediate as yieldToOthers } from 'node:timers/promises';

const LONGEST_TURN_MS = 10;
let pausedAt = 0;

/** Synchronous file calls are several times quicker than the thread pool's. A pause now and then lets other work in. */
export async function pauseIfDue(): Promise<void> {
  if (performance.now() - pausedAt < LONGEST_TURN_MS) return;
  await yieldToOthers();
  pausedAt = performance.now();
}
