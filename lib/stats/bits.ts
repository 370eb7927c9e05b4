/** A yes or no for each of many items, 32 to a word. The last word's spare bits are 0. */
import { zeroWords } from './zeros';

export type Bits = Int32Array;

export const noBits = (length: number): Bits => zeroWords((length + 31) >>> 5);

export function allBits(length: number): Bits {
  const bits = noBits(length).fill(-1);
  if (length & 31) bits[bits.length - 1] = (1 << (length & 31)) - 1;
  return bits;
}

export const bitAt = (bits: Bits, index: number) => (bits[index >>> 5]! >>> index) & 1;

export function setBit(bits: Bits, index: number): void {
  bits[index >>> 5]! |= 1 << index;
}

/** The place in a word of its lowest set bit. `word &= word - 1` then clears that bit. */
export const lowestBit = (word: number) => 31 - Math.clz32(word & -word);

export function countWord(word: number): number {
  const twos = word - ((word >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function countBits(bits: Bits): number {
  let count = 0;
  for (let at = 0; at < bits.length; at++) count += countWord(bits[at]!);
  return count;
}

/** The bits of `all` that are not in `some`. */
export function without(all: Bits, some: Bits): Bits {
  const rest = zeroWords(all.length);
  for (let at = 0; at < all.length; at++) rest[at] = all[at]! & ~some[at]!;
  return rest;
}

/** Adds 1 to the count of each item that has its bit set, and returns how many do. */
export function countUp(counts: Uint32Array, bits: Bits): number {
  let found = 0;
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]!; rest !== 0; rest &= rest - 1, found++) counts[32 * word + lowestBit(rest)]!++;
  }
  return found;
}
