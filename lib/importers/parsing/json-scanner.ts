import { LIMITS } from '@/lib/domain/limits';
import { CHUNK_BYTES, tooLarge, WHOLE_TEXT_BYTES } from './bytes';
import { asText, nestedTooDeeply, tryParseJson } from './json';

const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const BATCH_ENTRIES = 1000;
const LONGEST_KEY_BYTES = 8 * LIMITS.nameLength;

/** Keys from the top of the document. `*` matches any key or index, and the empty path is the document itself. */
export type JsonPath = readonly string[];

export interface Span {
  path: string[];
  isArray: boolean;
  /** File offsets of the opening bracket, of a comma after every batch of entries, and of the closing bracket. */
  cuts: number[];
}

interface Level {
  isArray: boolean;
  index: number;
  /** Null until the current member's key has been read. */
  key: string | null;
}

/** Finds where the containers at `paths` lie, and keeps all other bytes. It checks no syntax: `JSON.parse` does that. */
export class JsonScanner {
  readonly spans: Span[] = [];
  /** The document with those containers emptied. */
  readonly kept: Buffer[] = [];
  /** The container that the scanner is inside, if any. */
  open: Span | null = null;

  private readonly levels: Level[] = [];
  private keptBytes = 0;
  private offset = 0;
  private inString = false;
  private escaped = false;
  private keyBytes: number[] | null = null;
  private depthInSpan = 0;
  private entriesInBatch = 0;

  constructor(
    private readonly paths: readonly JsonPath[],
    private readonly fileName: string,
  ) {}

  push(chunk: Buffer): void {
    let at = 0;
    while (at < chunk.length) at = this.open ? this.skipSpan(this.open, chunk, at) : this.keepOutline(chunk, at);
    this.offset += chunk.length;
    if (this.open && this.offset - this.open.cuts.at(-1)! > LIMITS.lineBytes + CHUNK_BYTES) {
      throw tooLarge(`${this.fileName}: a record at byte ${this.open.cuts.at(-1)}`, LIMITS.lineBytes);
    }
    if (this.keptBytes > WHOLE_TEXT_BYTES)
      throw tooLarge(`${this.fileName}: the part outside its records`, WHOLE_TEXT_BYTES);
  }

  private keepOutline(chunk: Buffer, start: number): number {
    let at = start;
    while (at < chunk.length && !this.open) {
      const byte = chunk[at++]!;
      if (this.inString) this.stringByte(byte);
      else if (byte > 0x20) this.structureByte(byte, this.offset + at - 1);
    }
    // A copy, so that a few kept bytes do not hold a whole chunk in memory.
    this.kept.push(Buffer.from(chunk.subarray(start, at)));
    this.keptBytes += at - start;
    return at;
  }

  private stringByte(byte: number): void {
    if (this.keyBytes && this.keyBytes.length < LONGEST_KEY_BYTES) this.keyBytes.push(byte);
    if (this.escaped) this.escaped = false;
    else if (byte === BACKSLASH) this.escaped = true;
    else if (byte === QUOTE) this.inString = false;
    if (this.inString || !this.keyBytes) return;
    const key = tryParseJson(Buffer.from(this.keyBytes).toString());
    this.levels.at(-1)!.key = ('value' in key && asText(key.value)) || '';
    this.keyBytes = null;
  }

  private structureByte(byte: number, position: number): void {
    const level = this.levels.at(-1);
    if (byte === QUOTE) {
      this.inString = true;
      if (level?.isArray === false && level.key === null && this.leadsToPath(this.levels.length - 1))
        this.keyBytes = [QUOTE];
    } else if (byte === COMMA && level) {
      level.index += 1;
      level.key = null;
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      this.levels.pop();
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      const isArray = byte === OPEN_ARRAY;
      if (this.paths.some((path) => path.length === this.levels.length && this.follows(path, path.length))) {
        this.open = { path: this.levels.map(stepOf), isArray, cuts: [position] };
        this.spans.push(this.open);
        this.entriesInBatch = 0;
      }
      if (this.levels.push({ isArray, index: 0, key: null }) > LIMITS.nesting) throw nestedTooDeeply(this.fileName);
    }
  }

  private leadsToPath(depth: number): boolean {
    return this.paths.some((path) => path.length > depth && this.follows(path, depth));
  }

  private follows(path: JsonPath, depth: number): boolean {
    for (let step = 0; step < depth; step++) {
      if (path[step] !== '*' && path[step] !== stepOf(this.levels[step]!)) return false;
    }
    return true;
  }

  /** Nearly every byte of a large file passes through here, so the state lives in locals. Stops at the closing bracket. */
  private skipSpan(span: Span, chunk: Buffer, start: number): number {
    const end = chunk.length;
    const deepest = LIMITS.nesting - this.levels.length;
    let { inString, depthInSpan: depth } = this;
    let at = this.escaped ? start + 1 : start;
    while (at < end) {
      if (inString) {
        while (at < end) {
          const byte = chunk[at++];
          if (byte === BACKSLASH) at += 1;
          else if (byte === QUOTE) {
            inString = false;
            break;
          }
        }
        continue;
      }
      const byte = chunk[at++]!;
      if (byte <= 0x20) continue;
      if (byte === QUOTE) inString = true;
      else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
        if (++depth > deepest) throw nestedTooDeeply(this.fileName);
      } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
        if (depth === 0) {
          span.cuts.push(this.offset + --at);
          this.open = null;
          break;
        }
        depth -= 1;
      } else if (byte === COMMA && depth === 0) this.endEntry(span, this.offset + at - 1);
    }
    this.inString = inString;
    this.depthInSpan = depth;
    this.escaped = at > end;
    return Math.min(at, end);
  }

  private endEntry(span: Span, position: number): void {
    if (++this.entriesInBatch < BATCH_ENTRIES && position - span.cuts.at(-1)! < CHUNK_BYTES) return;
    span.cuts.push(position);
    this.entriesInBatch = 0;
  }
}

function stepOf(level: Level): string {
  return level.isArray ? String(level.index) : (level.key ?? '');
}
