const BLOCK_BYTES = 65_536;
let block = new ArrayBuffer(0);
let used = BLOCK_BYTES;

const isShort = (bytes: number) => bytes > 0 && bytes <= BLOCK_BYTES / 8;

/** Where the next `bytes` of the shared block start. */
function reserve(bytes: number): number {
  if (used + bytes > BLOCK_BYTES) [block, used] = [new ArrayBuffer(BLOCK_BYTES), 0];
  const start = used;
  used += (bytes + 7) & ~7;
  return start;
}

/** A new vector. Short ones are cut from a shared block, since a buffer of its own costs more than a hundred sums. */
export function zeros(length: number): Float64Array {
  if (!isShort(8 * length)) return new Float64Array(length);
  const start = reserve(8 * length);
  return new Float64Array(block, start, length);
}

export function zeroWords(length: number): Int32Array {
  if (!isShort(4 * length)) return new Int32Array(length);
  const start = reserve(4 * length);
  return new Int32Array(block, start, length);
}
