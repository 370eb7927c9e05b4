import { isUtf8 } from 'node:buffer';
import { LIMITS } from '@/lib/domain/limits';
import { isFaultOfFile } from '@/lib/domain/memory';
import type { Json } from '@/lib/domain/records';
import { notUtf8, type Piece, type ReadableFile, readChunks, tooLarge, utf8Text, WHOLE_FILE } from './bytes';
import { parseJson, tryParseJson } from './json';

const NEWLINE = 0x0a;
const BATCH_LINES = 1000;

export interface TextLine {
  text: string;
  /** From 1. */
  line: number;
  /** False for a last line that no line break follows. */
  ended: boolean;
}

export interface JsonLine {
  value: Json;
  line: number;
}

export interface LineOptions {
  piece?: Piece;
  /** If given, a last line that stops midway is passed over and reported here. Otherwise it is an error. */
  onTornLine?: (line: number) => void;
  /** The same for any other line that cannot be read, as a program leaves one when it is killed and then resumed. */
  onDamagedLine?: (line: number) => void;
}

/** Where the last character of `bytes` starts if it takes several, as the next piece may hold its end; else their length. */
function beforeLastWideCharacter(bytes: Buffer): number {
  for (let at = bytes.length - 1; at >= Math.max(0, bytes.length - 3); at--) {
    if (bytes[at]! < 0x80) break;
    if (bytes[at]! >= 0xc0) return at;
  }
  return bytes.length;
}

/** A file's text in pieces of any length, without its BOM. A `TextDecoder` takes several times as long. */
export async function* readText(file: ReadableFile, piece = WHOLE_FILE): AsyncGenerator<string> {
  let held: Buffer = Buffer.alloc(0);
  let isStart = piece.start === 0;
  function decode(bytes: Buffer): string {
    const text = utf8Text(bytes, file.name);
    const hasBom = isStart && text[0] === '\uFEFF';
    isStart &&= text === '';
    return hasBom ? text.slice(1) : text;
  }
  for await (const chunk of readChunks(file, piece, true)) {
    const bytes = held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    const end = beforeLastWideCharacter(bytes);
    held = Buffer.from(bytes.subarray(end));
    yield decode(bytes.subarray(0, end));
  }
  if (held.length > 0) yield decode(held);
}

/** The lines that are not blank, in batches. Only \n ends a line, because Python leaves U+2028 unescaped. */
export async function* readLines(
  file: ReadableFile,
  { piece = WHOLE_FILE, onTornLine, onDamagedLine }: LineOptions = {},
): AsyncGenerator<TextLine[]> {
  let line = piece.row;
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  let batch: TextLine[] = [];

  function hold(bytes: Buffer): void {
    pending.push(bytes);
    pendingBytes += bytes.length;
    if (pendingBytes > LIMITS.lineBytes) throw tooLarge(`${file.name}, line ${line}`, LIMITS.lineBytes);
  }

  function take(bytes: Buffer, start: number, end: number, ended: boolean): void {
    const text = bytes.toString('utf8', start, end - Number(end > start && bytes[end - 1] === 0x0d));
    // A BOM may start any line of files that were joined together.
    if (text.trim() !== '') batch.push({ text: text[0] === '\uFEFF' ? text.slice(1) : text, line, ended });
  }

  function endLine(ended: boolean): void {
    const bytes = pending.length === 1 ? pending[0]! : Buffer.concat(pending);
    if (isUtf8(bytes)) take(bytes, 0, bytes.length, ended);
    else if (!ended && onTornLine) onTornLine(line);
    else if (onDamagedLine) onDamagedLine(line);
    else throw notUtf8(`${file.name}, line ${line}`);
    pending = [];
    pendingBytes = 0;
    line += 1;
  }

  for await (const chunk of readChunks(file, piece, true)) {
    let start = 0;
    // The lines after the first lie wholly in this chunk, so one check serves them all.
    const isSound = isUtf8(chunk.subarray(chunk.indexOf(NEWLINE) + 1, chunk.lastIndexOf(NEWLINE) + 1));
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      if (isSound && start > 0) {
        take(chunk, start, end, true);
        line += 1;
      } else {
        hold(chunk.subarray(start, end));
        endLine(true);
      }
      start = end + 1;
      if (batch.length === BATCH_LINES) yield batch.splice(0);
    }
    hold(Buffer.from(chunk.subarray(start)));
    if (batch.length > 0) yield batch;
    batch = [];
  }
  endLine(false);
  if (batch.length > 0) yield batch;
}

/** A line's place is spelled out only if it has a fault, as that takes a tenth as long as parsing a short one. */
function parseLine(text: string, name: string, line: number): Json {
  try {
    return parseJson(text, name);
  } catch {
    return parseJson(text, `${name}, line ${line}`);
  }
}

export async function* readJsonLines(file: ReadableFile, options: LineOptions = {}): AsyncGenerator<JsonLine[]> {
  for await (const lines of readLines(file, options)) {
    const last = lines.at(-1)!;
    if (!last.ended && options.onTornLine && 'cause' in tryParseJson(last.text, `${file.name}, line ${last.line}`)) {
      options.onTornLine(last.line);
      lines.pop();
    }
    const values: JsonLine[] = [];
    for (const { text, line } of lines) {
      try {
        values.push({ value: parseLine(text, file.name, line), line });
      } catch (error) {
        if (!options.onDamagedLine || !isFaultOfFile(error) || 'value' in tryParseJson(text)) throw error;
        options.onDamagedLine(line);
      }
    }
    if (values.length > 0) yield values;
  }
}
