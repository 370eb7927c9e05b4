/**
 * A chunk's search index: a Bloom filter of the grams of its lines. A gram is 32 bits of neighbouring characters, in
 * either case: four letters of an alphabet, or two of a script such as Chinese. What sets a bit is a stored format.
 */

/** A filter takes this share of its chunk's compressed text, which grows with the variety of that text. */
const SHARE = 1 / 14;
/** A smaller chunk is read about as quickly as a filter would be. */
const LEAST_BYTES = 128;
const MOST_BYTES = 16 * 1024;

const GRAM_BITS = 32;
const FIRST_IDEOGRAPH = 0x2e80;
const ASCII_CASE = 0x20;

/** New versions of Unicode still give letters in these blocks a capital. All count as one, so any Node.js agrees. */
const UNSETTLED = /[\u0180-\u02af\u1c80-\u1dbf\u2c60-\u2c7f\ua640-\ua7ff\uab30-\uab6f]/;

/** The bits of a character, after a leading 1 that tells how many they are. Equal where a pattern's `i` flag says so. */
function codeOf(point: number): number {
  if (point < 0x80) return 0x100 | point | ASCII_CASE;
  if (point > 0xffff) return 0x10000 | (point & 0xffff);
  const upper = String.fromCharCode(point).toUpperCase();
  if (UNSETTLED.test(upper)) return 0x100;
  const folded = upper.length === 1 ? upper.charCodeAt(0) : point;
  return folded < FIRST_IDEOGRAPH ? 0x100 | ((folded ^ 0x80) & 0xff) : 0x10000 | folded;
}

const knownCodes = new Int32Array(0x10000);
const widthOf = (code: number) => (code < 0x10000 ? 8 : 16);

/** The gram that ends one character later. */
const slid = (gram: number, code: number) => (gram >>> widthOf(code)) | (code << (GRAM_BITS - widthOf(code)));

const bitOf = (gram: number, bytes: number) => Math.imul(Math.imul(gram, 0x9e3779b1) >>> 15, bytes) >>> 14;

/** A byte for each bit, as storing one is quicker than setting a bit. */
const seen = new Uint8Array(MOST_BYTES * 8);

function markGrams(text: Buffer, bytes: number): void {
  // This loop runs over every byte of an import. Plain locals keep it in registers.
  const marks = seen;
  const view = new DataView(text.buffer, text.byteOffset, text.length);
  const { length } = text;
  let gram = 0;
  for (let at = 0; at < length; ) {
    for (; at + 4 <= length; at += 4) {
      const four = view.getInt32(at, true) | 0x20202020;
      if (four & 0x80808080) break;
      marks[bitOf((gram >>> 8) | (four << 24), bytes)] = 1;
      marks[bitOf((gram >>> 16) | (four << 16), bytes)] = 1;
      marks[bitOf((gram >>> 24) | (four << 8), bytes)] = 1;
      marks[bitOf(four, bytes)] = 1;
      gram = four;
    }
    if (at === length) break;
    const lead = text[at++]!;
    const following = lead < 0x80 ? 0 : Math.clz32(~lead << 24) - 1;
    let point = following === 0 ? lead : lead & (0x3f >> following);
    for (const end = at + following; at < end; at++) point = (point << 6) | (text[at]! & 0x3f);
    if (point <= 0xffff) knownCodes[point] ||= codeOf(point);
    gram = slid(gram, point <= 0xffff ? knownCodes[point]! : codeOf(point));
    marks[bitOf(gram, bytes)] = 1;
  }
}

/** The filter of a chunk's lines, given as UTF-8. It is empty where the chunk is too small to need one. */
export function gramsOf(lines: Buffer, compressedBytes: number): Buffer {
  const bytes = Math.min(MOST_BYTES, Math.floor(compressedBytes * SHARE));
  if (bytes < LEAST_BYTES) return Buffer.alloc(0);
  seen.fill(0, 0, bytes * 8);
  markGrams(lines, bytes);
  const filter = Buffer.alloc(bytes);
  const view = new DataView(seen.buffer);
  // The product gathers the lowest bits of four bytes.
  const four = (at: number) => Math.imul(view.getInt32(at, true), 0x10204080) >>> 28;
  for (let at = 0; at < bytes; at++) filter[at] = four(at * 8) | (four(at * 8 + 4) << 4);
  return filter;
}

/** Tells whether a filter's lines may hold `text`: no is certain, and yes is not. Null for a text shorter than a gram. */
export function mayHold(text: string): ((filter: Buffer) => boolean) | null {
  const grams: number[] = [];
  let [gram, filled] = [0, 0];
  for (const character of text) {
    const code = codeOf(character.codePointAt(0)!);
    gram = slid(gram, code);
    filled += widthOf(code);
    if (filled >= GRAM_BITS) grams.push(gram);
  }
  if (grams.length === 0) return null;
  const isSet = (filter: Buffer, bit: number) => (filter[bit >>> 3]! >>> (bit & 7)) & 1;
  return (filter) => grams.every((gram) => isSet(filter, bitOf(gram, filter.length)));
}
