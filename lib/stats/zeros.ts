const BLOCK = 8_192;
let block = new ArrayBuffer(0);
let used = BLOCK;

/** A new vector. Short ones are cut from a shared block, since a buffer of its own costs more than a hundred sums. */
export function zeros(length: number): Float64Array {
  if (length === 0 || length > BLOCK / 8) return new Float64Array(length);
  if (used + length > BLOCK) [block, used] = [new ArrayBuffer(8 * BLOCK), 0];
  used += length;
  return new Float64Array(block, 8 * (used - length), length);
}
