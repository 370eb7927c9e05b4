/** Scores as bytes. In memory a missing score is NaN. Layout: one byte for the form, four for the length, the body. */
import { type Bits, countBits, noBits } from '@/lib/stats/bits';
import { type Passes, passesOf, unpackPasses, type Vector } from '@/lib/stats/passes';
import { zeros } from '@/lib/stats/zeros';

const BYTES = 0;
const DOUBLES = 1;
const SPARSE = 2;
const SHORTS = 3;
/** Only in figures, never in the record: the bits of the ones, then, if some score is missing, of those that are not. */
const PASSES = 4;
const HEADER = 5;
const MISSING_BYTE = 255;
const MISSING_SHORT = 65_535;
/** Digests hash these bits, so every machine must use the same NaN. */
const MISSING_BITS = 0x7ff8_0000_0000_0000n;

export function makeMissing(values: Float64Array): Float64Array {
  new BigUint64Array(values.buffer, values.byteOffset, values.length).fill(MISSING_BITS);
  return values;
}

export function missingVector(length: number): Float64Array {
  return makeMissing(new Float64Array(length));
}

export function bytesOf(values: ArrayBufferView): Buffer {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength);
}

/** Copies, because stored bytes need not be aligned. */
export function unpackPositions(bytes: Buffer): Uint32Array {
  return new Uint32Array(new Uint8Array(bytes).buffer);
}

function start(form: number, length: number, bodyBytes: number): Buffer {
  const out = Buffer.allocUnsafe(HEADER + bodyBytes);
  out[0] = form;
  out.writeUInt32LE(length, 1);
  return out;
}

/**
 * Takes the smallest exact form: one or two bytes for small whole numbers, a double, or position and double where most
 * are missing.
 */
export function packVector(values: Float64Array): Buffer {
  const { length } = values;
  let present = 0;
  let width = 1;
  for (let at = 0; at < length; at++) {
    const value = values[at]!;
    if (Number.isNaN(value)) continue;
    present++;
    if ((value & 0xffff) !== value || value === MISSING_SHORT) width = 8;
    else if (value >= MISSING_BYTE && width === 1) width = 2;
  }
  if (present * 12 < length * width) {
    const out = start(SPARSE, length, present * 12);
    for (let at = 0, offset = HEADER; at < length; at++) {
      if (!Number.isNaN(values[at])) offset = out.writeDoubleLE(values[at]!, out.writeUInt32LE(at, offset));
    }
    return out;
  }
  const out = start(width === 1 ? BYTES : width === 2 ? SHORTS : DOUBLES, length, length * width);
  if (width === 8) out.set(bytesOf(values), HEADER);
  for (let at = 0; width < 8 && at < length; at++) {
    const whole = Number.isNaN(values[at]) ? MISSING_SHORT : values[at]!;
    out[HEADER + at * width] = whole;
    if (width === 2) out[HEADER + at * 2 + 1] = whole >> 8;
  }
  return out;
}

/** As `packVector`, for scores that are derived from the record. Where each is 0 or 1 they take a bit each. */
export function packScores(values: Float64Array): Buffer {
  const passes = passesOf(values);
  if (!passes || (passes.scored && 12 * countBits(passes.scored) < 2 * passes.ones.byteLength))
    return packVector(values);
  const lists = passes.scored ? [passes.ones, passes.scored] : [passes.ones];
  return Buffer.concat([start(PASSES, values.length, 0), ...lists.map(bytesOf)]);
}

/** The scores that are there, of a vector in which most are missing. `places` ascend. */
export interface FewScores {
  places: Uint32Array;
  values: Float64Array;
}

export function packFew({ places, values }: FewScores, length: number): Buffer {
  const out = start(SPARSE, length, places.length * 12);
  for (let at = 0, offset = HEADER; at < places.length; at++)
    offset = out.writeDoubleLE(values[at]!, out.writeUInt32LE(places[at]!, offset));
  return out;
}

/** At least as many as the scores that are there, without a look at them. */
export const mostScores = (packed: Buffer) =>
  packed[0] === SPARSE ? (packed.length - HEADER) / 12 : packed.readUInt32LE(1);

/** Visits the scores that are there, in order. */
export function eachScore(packed: Buffer, visit: (score: number, place: number) => void): void {
  if (packed[0] === SPARSE) {
    for (let at = HEADER; at < packed.length; at += 12) visit(packed.readDoubleLE(at + 4), packed.readUInt32LE(at));
    return;
  }
  const values = unpackVector(packed);
  for (let at = 0; at < values.length; at++) if (!Number.isNaN(values[at])) visit(values[at]!, at);
}

/** For a few words, a loop is quicker than a call to copy them. */
function bitsAt(packed: Buffer, offset: number, length: number): Bits {
  const bits = noBits(length);
  if (bits.length > 32) packed.copy(bytesOf(bits), 0, offset);
  else for (let at = 0; at < bits.length; at++) bits[at] = packed.readInt32LE(offset + 4 * at);
  return bits;
}

/** Null where the scores were not packed as passes. */
export function openPasses(packed: Buffer): Passes | null {
  if (packed[0] !== PASSES) return null;
  const length = packed.readUInt32LE(1);
  const ones = bitsAt(packed, HEADER, length);
  const end = HEADER + 4 * ones.length;
  return {
    length,
    ones,
    count: countBits(ones),
    scored: end < packed.length ? bitsAt(packed, end, length) : null,
    numbers: null,
  };
}

/** Writes scores of the record into `target` from `offset` on, where it must be missing so far. */
export function unpackInto(packed: Buffer, target: Float64Array, offset: number): void {
  if (packed[0] === DOUBLES) {
    packed.copy(bytesOf(target), offset * 8, HEADER);
  } else if (packed[0] === BYTES) {
    for (let at = HEADER; at < packed.length; at++) {
      if (packed[at] !== MISSING_BYTE) target[offset + at - HEADER] = packed[at]!;
    }
  } else if (packed[0] === SHORTS) {
    for (let at = HEADER; at < packed.length; at += 2) {
      const whole = packed[at]! | (packed[at + 1]! << 8);
      if (whole !== MISSING_SHORT) target[offset + ((at - HEADER) >> 1)] = whole;
    }
  } else {
    for (let at = HEADER; at < packed.length; at += 12)
      target[offset + packed.readUInt32LE(at)] = packed.readDoubleLE(at + 4);
  }
}

export function unpackVector(packed: Buffer): Float64Array {
  const passes = openPasses(packed);
  if (passes) return unpackPasses(passes);
  const values = zeros(packed.readUInt32LE(1));
  if (packed[0] === SPARSE || (packed[0] !== DOUBLES && packed.includes(MISSING_BYTE, HEADER))) makeMissing(values);
  unpackInto(packed, values, 0);
  return values;
}

export const openVector = (packed: Buffer): Vector => openPasses(packed) ?? unpackVector(packed);

/** Four scores at a time: their bits lead to a word of their four classes. */
function classifyPasses({ length, ones, scored }: Passes, classify: (score: number) => number): Uint8Array {
  const [zero, one, missing] = [classify(0), classify(1), classify(Number.NaN)];
  const table = new Int32Array(256);
  for (let key = 0; key < 256; key++) {
    for (let at = 0; at < 4; at++)
      table[key]! |= (key & (16 << at) ? (key & (1 << at) ? one : zero) : missing) << (8 * at);
  }
  const words = new Int32Array(8 * ones.length);
  for (let word = 0, at = 0; word < ones.length; word++) {
    const own = ones[word]!;
    const present = scored ? scored[word]! : -1;
    for (let shift = 0; shift < 32; shift += 4)
      words[at++] = table[((own >>> shift) & 15) | (((present >>> shift) & 15) << 4)]!;
  }
  return new Uint8Array(words.buffer, 0, length);
}

/** A byte for each score. Where scores are bits or bytes, `classify` sees each value once instead of each score. */
export function classifyScores(packed: Buffer, classify: (score: number) => number): Uint8Array {
  const passes = openPasses(packed);
  if (passes) return classifyPasses(passes, classify);
  const classes = new Uint8Array(packed.readUInt32LE(1));
  if (packed[0] === BYTES) {
    const table = new Uint8Array(256).map((_, byte) => classify(byte === MISSING_BYTE ? Number.NaN : byte));
    for (let at = 0; at < classes.length; at++) classes[at] = table[packed[HEADER + at]!]!;
  } else {
    const scores = unpackVector(packed);
    for (let at = 0; at < classes.length; at++) classes[at] = classify(scores[at]!);
  }
  return classes;
}
