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

/** With a table of its own, as a `Map` of a million marks takes ten times the time and memory. */
export function encode(each: Uint32Array): Column {
  const bits = 33 - Math.clz32(each.length);
  const slots = new Uint32Array(2 ** bits);
  const marks = new Uint32Array(each.length + 1);
  const codes = new Uint32Array(each.length);
  let count = 1;
  for (let at = 0; at < each.length; at++) {
    const mark = each[at]!;
    if (mark === 0) continue;
    let slot = Math.imul(mark, 0x9e3779b1) >>> (32 - bits);
    while (slots[slot] !== 0 && marks[slots[slot]!] !== mark) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] === 0) {
      marks[count] = mark;
      slots[slot] = count++;
    }
    codes[at] = slots[slot]!;
  }
  return { codes: new (codesFor(count))(codes), marks: marks.slice(0, count) };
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
  const header = (count: number) => bytesOf(Uint32Array.of(codes.length, count));
  if (marks.length === 1) return header(1);
  return 2 * marks.length <= codes.length + 2
    ? Buffer.concat([header(marks.length), bytesOf(marks), bytesOf(codes)])
    : Buffer.concat([header(0), bytesOf(decode(column))]);
}

/** The bytes of the packed column that `bytes` start with. */
export function packedLength(bytes: Buffer): number {
  const [samples, count] = [bytes.readUInt32LE(0), bytes.readUInt32LE(4)];
  if (count <= 1) return HEADER + (count === 0 ? 4 * samples : 0);
  return HEADER + 4 * count + samples * codesFor(count).BYTES_PER_ELEMENT;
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
