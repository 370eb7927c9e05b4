/** Scores as bytes. In memory a missing score is NaN. Layout: one byte for the form, four for the length, the body. */
import { zeros } from '@/lib/stats/zeros';

const BYTES = 0;
const DOUBLES = 1;
const SPARSE = 2;
const SHORTS = 3;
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

/** Writes the scores into `target` from `offset` on, where it must be missing so far. */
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
  const values = zeros(packed.readUInt32LE(1));
  if (packed[0] === SPARSE || (packed[0] !== DOUBLES && packed.includes(MISSING_BYTE, HEADER))) makeMissing(values);
  unpackInto(packed, values, 0);
  return values;
}

/** A byte for each score. Where scores are bytes too, `classify` sees each value once instead of each score. */
export function classifyScores(packed: Buffer, classify: (score: number) => number): Uint8Array {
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
