/** Most scores are 0 or 1. Held as bits, they are read, paired and counted 32 at a time. */
import { allBits, type Bits, countBits, lowestBit, noBits } from './bits';
import { zeros } from './zeros';

export interface Passes {
  length: number;
  ones: Bits;
  /** How many those are. */
  count: number;
  /** Those that have a score; null where all do. */
  scored: Bits | null;
  /** Kept by `numbersOf`. */
  numbers: Float64Array | null;
}

/** Scores as numbers, in which NaN is missing, or as passes. */
export type Vector = Float64Array | Passes;

export const isPasses = (vector: Vector): vector is Passes => !(vector instanceof Float64Array);

export const scoredOf = ({ scored, length }: Passes) => scored ?? allBits(length);

/** Null unless each score is 0, 1 or missing. */
export function passesOf(vector: Vector): Passes | null {
  if (isPasses(vector)) return vector;
  const { length } = vector;
  if (vector[0]! * (vector[0]! - 1)) return null;
  const ones = noBits(length);
  let scored: Bits | null = null;
  for (let at = 0; at < length; at++) {
    const score = vector[at]!;
    // Without a branch on whether it is 0 or 1, which no processor could predict.
    if (score * (score - 1) === 0) ones[at >>> 5]! |= score << at;
    else if (!Number.isNaN(score)) return null;
    else {
      scored ??= allBits(length);
      scored[at >>> 5]! &= ~(1 << at);
    }
  }
  return { length, ones, count: countBits(ones), scored, numbers: null };
}

/** The indexes of the missing scores. */
export function unscoredIn(vector: Vector): number[] {
  const missing: number[] = [];
  if (!isPasses(vector)) {
    for (let at = 0; at < vector.length; at++) if (Number.isNaN(vector[at]!)) missing.push(at);
    return missing;
  }
  const { scored, length } = vector;
  for (let word = 0; scored && word < scored.length; word++) {
    for (let rest = ~scored[word]!; rest !== 0; rest &= rest - 1) {
      const at = 32 * word + lowestBit(rest);
      if (at < length) missing.push(at);
    }
  }
  return missing;
}

/** A new list, which the caller may change. */
export function unpackPasses(passes: Passes): Float64Array {
  const { length, ones } = passes;
  const numbers = zeros(length);
  for (let at = 0; at < length; at++) numbers[at] = (ones[at >>> 5]! >>> at) & 1;
  for (const at of unscoredIn(passes)) numbers[at] = Number.NaN;
  return numbers;
}

/** Do not change the result. */
export function numbersOf(vector: Vector): Float64Array {
  if (!isPasses(vector)) return vector;
  vector.numbers ??= unpackPasses(vector);
  return vector.numbers;
}
