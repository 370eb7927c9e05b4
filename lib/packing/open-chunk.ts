/** Reads a stored chunk. Only the lines that are asked for are decoded and parsed. */
import { patternOf } from '@/lib/domain/text-search';
import { type Chunk, type ChunkHead, columnsOf, type Line, NEWLINE, type StoredSample } from './chunk';
import { decompressBytes } from './compress';
import { unpackVector } from './vector';

/** Text is searched in pieces, as a larger string takes the engine several times as long to allocate. */
const PIECE_BYTES = 48 * 1024;

/** The start of a line, without escapes, that ends inside a string among its first seven members. */
const INTO_A_VALUE = /^\[(?:(?:"[^"\\]*"|null|\d+),){0,6}"[^"\\]*$/;

/** A metric may be named `constructor`. An object that has no prototype at all would be much slower to fill. */
const NO_MEMBERS = Object.create(null);

/** As `Object.fromEntries`, which takes several times as long. */
function byName(pairs: [string, string][] = []): Record<string, string> {
  const texts: Record<string, string> = {};
  for (const [name, text] of pairs) {
    if (name === '__proto__') return Object.fromEntries(pairs);
    texts[name] = text;
  }
  return texts;
}

/** Leaves the lists of samples before it unparsed. Only a member's name can stand between a quote and a colon. */
const metricsPart = (head: string): ChunkHead => JSON.parse(`{${head.slice(head.lastIndexOf('"metrics":'))}`);

/** A text as it stands in a line, with JSON's escapes. */
export const spelled = (text: string) => JSON.stringify(text).slice(1, -1);

export class OpenChunk {
  /** Where each line starts, and where the one after the last would. */
  private readonly starts = [0];
  private columns?: (readonly [string, Float64Array])[];

  constructor(
    private readonly stored: Pick<Chunk, 'head' | 'scores'>,
    /** The lines, as UTF-8. */
    readonly bytes: Buffer,
  ) {
    for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) this.starts.push(at + 1);
    this.starts.push(bytes.length + 1);
  }

  get size(): number {
    return this.starts.length - 1;
  }

  offsets(): number[] {
    return this.starts.slice(1).map((_, offset) => offset);
  }

  line(offset: number): string {
    return this.bytes.toString('utf8', this.starts[offset], this.starts[offset + 1]! - 1);
  }

  /**
   * The lines that hold `text`, in either case. It may stand in a member's name or in the line's syntax, so `confirm` decides
   * unless it is plainly in the item, subset, input, expected answer, output or error.
   */
  offsetsHolding(text: string, confirm: (offset: number) => boolean): number[] {
    const isPlain = spelled(text) === text;
    const pattern = new RegExp(patternOf(spelled(text)), 'gi');
    // No other character is the same as an ASCII one in either case, so the others need not be decoded.
    const encoding = /^\p{ASCII}*$/u.test(text) ? 'latin1' : 'utf8';
    const found: number[] = [];
    for (let first = 0, next = 1; first < this.size; first = next++) {
      while (next < this.size && this.starts[next]! - this.starts[first]! < PIECE_BYTES) next++;
      const piece = this.bytes.toString(encoding, this.starts[first], this.starts[next]! - 1);
      const startAfter = (at: number) => piece.indexOf('\n', at) + 1 || Infinity;
      for (let offset = first, start = 0; pattern.test(piece); offset++) {
        for (; startAfter(start) <= pattern.lastIndex; offset++) start = startAfter(start);
        const isSure = isPlain && INTO_A_VALUE.test(piece.slice(start, pattern.lastIndex - text.length));
        if (isSure || confirm(offset)) found.push(offset);
        start = startAfter(start);
        pattern.lastIndex = Math.min(start, piece.length);
      }
    }
    return found;
  }

  /** The sample with `scores` left empty, which spares unpacking them. */
  texts(offset: number): StoredSample {
    const [item, subset, repeat, input, expected, output, error, tags, extras]: Line = JSON.parse(this.line(offset));
    return {
      item,
      subset,
      repeat,
      question: extras?.question ?? null,
      input,
      expected,
      output,
      turns: extras?.turns ?? [],
      explanations: byName(extras?.explanations),
      error,
      tags: byName(tags),
      scores: Object.create(NO_MEMBERS),
    };
  }

  sample(offset: number): StoredSample {
    const { head, scores } = this.stored;
    this.columns ??= columnsOf(metricsPart(head), scores).map(([metric, packed]) => [metric, unpackVector(packed)]);
    const sample = this.texts(offset);
    for (const [metric, values] of this.columns)
      if (!Number.isNaN(values[offset])) sample.scores[metric] = values[offset]!;
    return sample;
  }
}

export async function openChunk(chunk: Pick<Chunk, 'head' | 'scores' | 'texts'>): Promise<OpenChunk> {
  return new OpenChunk(chunk, await decompressBytes(chunk.texts));
}
