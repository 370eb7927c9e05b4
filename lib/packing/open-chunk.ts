/** Reads a stored chunk. Only the lines that are asked for are decoded and parsed. */
import { patternOf } from '@/lib/domain/text-search';
import { type Chunk, columnsOf, type Line, NEWLINE, type StoredSample } from './chunk';
import { decompressBytes } from './compress';
import { unpackVector } from './vector';

/** Text is searched in pieces, as a larger string takes the engine several times as long to allocate. */
const PIECE_BYTES = 48 * 1024;

export type SampleTexts = Omit<StoredSample, 'scores'>;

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

  /** The lines that hold `text` anywhere, in either case: also in a member's name, or as a part of their syntax. */
  offsetsHolding(text: string): number[] {
    const pattern = new RegExp(patternOf(spelled(text)), 'gi');
    // No other character is the same as an ASCII one in either case, so the others need not be decoded.
    const encoding = /^\p{ASCII}*$/u.test(text) ? 'latin1' : 'utf8';
    const found: number[] = [];
    for (let first = 0, next = 1; first < this.size; first = next++) {
      while (next < this.size && this.starts[next]! - this.starts[first]! < PIECE_BYTES) next++;
      const piece = this.bytes.toString(encoding, this.starts[first], this.starts[next]! - 1);
      const startAfter = (at: number) => piece.indexOf('\n', at) + 1 || Infinity;
      for (let offset = first, start = 0; pattern.test(piece); offset++) {
        for (start = startAfter(start); start <= pattern.lastIndex; start = startAfter(start)) offset++;
        found.push(offset);
        pattern.lastIndex = Math.min(start, piece.length);
      }
    }
    return found;
  }

  texts(offset: number): SampleTexts {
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
      explanations: extras?.explanations ? Object.fromEntries(extras.explanations) : {},
      error,
      tags: Object.fromEntries(tags),
    };
  }

  sample(offset: number): StoredSample {
    const { head, scores: packed } = this.stored;
    this.columns ??= columnsOf(JSON.parse(head), packed).map(([metric, column]) => [metric, unpackVector(column)]);
    // No prototype: a metric may be named `constructor`.
    const scores: Record<string, number> = Object.create(null);
    for (const [metric, values] of this.columns) if (!Number.isNaN(values[offset])) scores[metric] = values[offset]!;
    return Object.assign(this.texts(offset), { scores });
  }
}

export async function openChunk(chunk: Pick<Chunk, 'head' | 'scores' | 'texts'>): Promise<OpenChunk> {
  return new OpenChunk(chunk, await decompressBytes(chunk.texts));
}
