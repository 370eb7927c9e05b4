/** One fact about each sample, such as its answer, as a mark: a 32-bit number that stands for it. The mark 0 is none. */
import { bytesOf } from './vector';

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** Samples are counted by their codes, which are small and dense. The code 0 always has the mark 0. */
export interface Column {
  codes: Codes;
  /** By code, in order of first appearance. */
  marks: Uint32Array;
}

/** The number of samples, then the number of marks. Where that is 0, the body is each sample's own mark. */
const HEADER = 8;

const codesFor = (marks: number) => (marks <= 2 ** 8 ? Uint8Array : marks <= 2 ** 16 ? Uint16Array : Uint32Array);

/** Most columns have a few marks, for which a table this small stays in the cache. */
const FEW_MARKS = 255;
const fewSlots = new Uint32Array(4 * (FEW_MARKS + 1));
const fewMarks = new Uint32Array(FEW_MARKS + 1);

/** With a table of its own, as a `Map` of a million marks takes ten times the time and memory. Null once `marks` is full. */
function encodeInto(each: Uint32Array, slots: Uint32Array, marks: Uint32Array, codes: Codes): Column | null {
  const shift = Math.clz32(slots.length) + 1;
  let count = 1;
  for (let at = 0; at < each.length; at++) {
    const mark = each[at]!;
    if (mark === 0) continue;
    let slot = Math.imul(mark, 0x9e3779b1) >>> shift;
    while (slots[slot] !== 0 && marks[slots[slot]!] !== mark) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === 0) {
      if (count === marks.length) return null;
      marks[count] = mark;
      slots[slot] = count++;
    }
    codes[at] = slots[slot]!;
  }
  const Narrowest = codesFor(count);
  return { codes: codes instanceof Narrowest ? codes : new Narrowest(codes), marks: marks.slice(0, count) };
}

export function encode(each: Uint32Array): Column {
  const { length } = each;
  const few = encodeInto(each, fewSlots.fill(0), fewMarks, new Uint8Array(length));
  if (few) return few;
  const slots = new Uint32Array(2 ** (33 - Math.clz32(length)));
  return encodeInto(each, slots, new Uint32Array(length + 1), new Uint32Array(length))!;
}

/** Each sample's mark. */
export function decode({ codes, marks }: Column): Uint32Array {
  const each = new Uint32Array(codes.length);
  for (let at = 0; at < each.length; at++) each[at] = marks[codes[at]!]!;
  return each;
}

/** How many samples have each code. */
export function tally({ codes, marks }: Column): Uint32Array {
  const counts = new Uint32Array(marks.length);
  for (let at = 0; at < codes.length; at++) counts[codes[at]!]!++;
  return counts;
}

/** Codes are kept where marks recur, as finding them again takes time. Where no sample has a mark there is only the header. */
export function packColumn(column: Column): Buffer {
  const { codes, marks } = column;
  const isCoded = 2 * marks.length <= codes.length + 2;
  const parts = marks.length === 1 ? [] : isCoded ? [marks, codes] : [decode(column)];
  const packed = Buffer.allocUnsafe(parts.reduce((sum, part) => sum + part.byteLength, HEADER));
  let end = packed.writeUInt32LE(isCoded ? marks.length : 0, packed.writeUInt32LE(codes.length));
  for (const part of parts) end += bytesOf(part).copy(packed, end);
  return packed;
}

/** The bytes of the packed column that `bytes` start with. */
export function packedLength(bytes: Buffer): number {
  const [samples, count] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
  if (count <= 1) return HEADER + (count === 0 ? 4 * samples : 0);
  return HEADER + 4 * count + samples * codesFor(count).BYTES_PER_ELEMENT;
}

/** Writes each sample's mark into `target` from `offset` on, where it must be 0 so far. */
export function decodeInto(packed: Buffer, target: Uint32Array, offset: number): void {
  const count = packed.readUInt32LE(4);
  if (count === 0) packed.copy(bytesOf(target), 4 * offset, HEADER);
  if (count <= 1) return;
  const { codes, marks } = unpackColumn(packed);
  for (let at = 0; at < codes.length; at++) target[offset + at] = marks[codes[at]!]!;
}

export function unpackColumn(packed: Buffer): Column {
  const [samples, count] = [packed.readUInt32LE(0), packed.readUInt32LE(4)];
  if (count === 1) return { codes: new Uint8Array(samples), marks: new Uint32Array(1) };
  // Copied, because stored bytes need not be aligned.
  const { buffer } = new Uint8Array(packed.subarray(HEADER));
  if (count === 0) return encode(new Uint32Array(buffer, 0, samples));
  return { marks: new Uint32Array(buffer, 0, count), codes: new (codesFor(count))(buffer, 4 * count, samples) };
}

/** A sample's mark, by its index. */
export type MarkAt = (index: number) => number;

/** Looks marks up where they lie. Unpacking a column of mostly distinct marks would make codes for them all. */
export function markReader(packed: Buffer): MarkAt {
  if (packed.readUInt32LE(4) === 0) return (index) => packed.readUInt32LE(HEADER + 4 * index);
  return marksOf(unpackColumn(packed));
}

export const marksOf =
  ({ codes, marks }: Column): MarkAt =>
  (index) =>
    marks[codes[index]!]!;
