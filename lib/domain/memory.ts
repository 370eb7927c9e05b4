/** A few bytes of input can stand for a great deal of memory. What must be held whole is weighed before it is built. */
import { getHeapStatistics } from 'node:v8';
import { isProblem, Problem } from './errors';
import { LIMITS } from './limits';

const MIB = 2 ** 20;
/** What is read is copied a few times on its way into the store. */
const SHARE_OF_HEAP = 1 / 4;
const HEAP_BYTES = getHeapStatistics().heap_size_limit;
const MEMBER_BYTES = 16;

export const fitsInMemory = (bytes: number, share = SHARE_OF_HEAP) =>
  bytes <= Math.min(LIMITS.heldBytes, share * HEAP_BYTES);

/** `what` names the file and the place. */
export function tooLargeToHold(what: string, share = SHARE_OF_HEAP): Problem {
  const limit = Math.min(LIMITS.heldBytes, share * HEAP_BYTES);
  const mend = limit < LIMITS.heldBytes ? ', which a larger --max-old-space-size in NODE_OPTIONS raises' : '';
  const message = `${what} would take more memory than the limit of ${Math.floor(limit / MIB)} MiB${mend}`;
  return Object.assign(new Problem('too_large', message), { isTooLargeToHold: true });
}

export function checkFits(bytes: number, what: string): void {
  if (!fitsInMemory(bytes)) throw tooLargeToHold(what);
}

/** A fault of the file, which a reader may note and pass over. What is stored must not depend on the machine's memory. */
export const isFaultOfFile = (error: unknown): error is Problem => isProblem(error) && !('isTooLargeToHold' in error);

/** About the bytes of a value once it is written out: a string that it holds twice counts twice. */
export function weightOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  let weight = 0;
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) weight += MEMBER_BYTES + weightOf(value[at]);
  else for (const key in value) weight += MEMBER_BYTES + key.length + weightOf(value[key as keyof object]);
  return weight;
}

/** Cuts `count` values into ranges of at most `most`, each of which ends once it weighs `weight`. */
export function* rangesByWeight(
  count: number,
  weightAt: (at: number) => number,
  { most = Infinity, weight }: { most?: number; weight: number },
): Generator<[from: number, to: number]> {
  for (let from = 0, to = 0; from < count; from = to) {
    for (let sum = 0; to < count && to - from < most && sum < weight; to++) sum += weightAt(to);
    yield [from, to];
  }
}
