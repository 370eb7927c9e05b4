/** A suite row's passes on many datasets in one list of bits, so that two rows meet without leaving the processor's cache. */
import { type Bits, countWord } from './bits';
import { type Passes, scoredOf } from './passes';

export interface JoinedPasses {
  ones: Bits;
  scored: Bits;
  /** By dataset: the word after its last, and what one of its passes is worth in the mean. */
  ends: Int32Array;
  worths: Float64Array;
}

export function joinPasses(parts: readonly { passes: Passes; worth: number }[]): JoinedPasses {
  const words = parts.reduce((sum, { passes }) => sum + passes.ones.length, 0);
  const [ones, scored, ends] = [new Int32Array(words), new Int32Array(words), new Int32Array(parts.length)];
  for (const [at, { passes }] of parts.entries()) {
    const start = ends[at - 1] ?? 0;
    ones.set(passes.ones, start);
    scored.set(scoredOf(passes), start);
    ends[at] = start + passes.ones.length;
  }
  return { ones, scored, ends, worths: Float64Array.from(parts, ({ worth }) => worth) };
}

/** What those datasets add to B's contrast with A. Null where the two share no item on one of them. */
export function contrastOfJoined(a: JoinedPasses, b: JoinedPasses) {
  const { ones: onesA, scored: scoredA, ends, worths } = a;
  const { ones: onesB, scored: scoredB } = b;
  let items = 0;
  let difference = 0;
  let variance = 0;
  let fragility = 0;
  for (let at = 0, word = 0; at < ends.length; at++) {
    let n = 0;
    let higher = 0;
    let differing = 0;
    for (const end = ends[at]!; word < end; word++) {
      const shared = scoredA[word]! & scoredB[word]!;
      const apart = (onesA[word]! ^ onesB[word]!) & shared;
      n += shared === -1 ? 32 : countWord(shared);
      differing += countWord(apart);
      higher += countWord(apart & onesB[word]!);
    }
    if (n === 0) return null;
    const net = 2 * higher - differing;
    const step = worths[at]! / n;
    items += n;
    difference += net * step;
    variance += ((differing * n - net * net) * step * step) / (n > 1 ? n - 1 : 1);
    if (Math.abs(step) > fragility) fragility = Math.abs(step);
  }
  return { n: items, difference, variance, fragility };
}
