import { checkFits } from '@/lib/domain/memory';
import type { Json } from '@/lib/domain/records';
import { type ReadableFile, readChunks, readRange, utf8Text } from './bytes';
import { ENDS_EARLY, invalidJson, tryParseJson } from './json';
import { type JsonPath, JsonScanner, type Span } from './json-scanner';

export interface JsonEntry {
  /** A member's key, or an element's index as text. */
  key: string;
  value: Json;
}

/** An array or object that is left on disk until it is read. */
export interface JsonCollection {
  /** With the actual key or index in place of each `*`. */
  path: string[];
  isArray: boolean;
  /** In batches of at most a thousand entries or about a megabyte. May be called again. */
  entries(): AsyncGenerator<JsonEntry[]>;
}

export interface JsonDocument {
  /** The document, with every collection left empty. */
  rest: Json;
  /** In the order of the file. */
  collections: JsonCollection[];
}

/**
 * Opens a JSON document of any size. One quick pass finds the arrays and objects at `paths`, so the rest of the
 * document is known before any of their entries, wherever in the file it stands.
 */
export async function openJson(file: ReadableFile, paths: readonly JsonPath[]): Promise<JsonDocument> {
  const scanner = new JsonScanner(paths, file.name);
  for await (const chunk of readChunks(file)) scanner.push(chunk);
  if (scanner.open) throw invalidJson(file.name, ENDS_EARLY);

  const kept = Buffer.concat(scanner.kept);
  const outside = `${file.name}: the part outside its records`;
  checkFits(kept.length, outside);
  const text = utf8Text(kept, file.name);
  // Three spaces take up as many bytes as the BOM did, so positions stay true.
  const outline = text.replace(/^\uFEFF/, '   ');
  const parsed = tryParseJson(outline, outside);
  if ('cause' in parsed) {
    let offset = Buffer.byteLength(outline.slice(0, parsed.position));
    for (const { cuts } of scanner.spans) if (cuts[0]! < offset) offset += cuts.at(-1)! - cuts[0]! - 1;
    throw invalidJson(await placeOf(file, offset), parsed.cause);
  }
  const collections = scanner.spans.map((span) => ({
    path: span.path,
    isArray: span.isArray,
    entries: () => readEntries(file, span),
  }));
  return { rest: parsed.value, collections };
}

async function* readEntries(file: ReadableFile, { cuts, isArray }: Span): AsyncGenerator<JsonEntry[]> {
  let index = 0;
  for (let batch = 1; batch < cuts.length; batch++) {
    const start = cuts[batch - 1]!;
    // The range runs from one comma or bracket to the next; with brackets in their place it is a document.
    const bytes = await readRange(file, start, cuts[batch]! + 1);
    bytes.write(isArray ? '[' : '{', 0);
    bytes.write(isArray ? ']' : '}', Math.max(0, bytes.length - 1));
    const text = utf8Text(bytes, file.name);
    const parsed = tryParseJson(text, `${file.name}: a record at byte ${start}`);
    if ('cause' in parsed) {
      throw invalidJson(await placeOf(file, start + Buffer.byteLength(text.slice(0, parsed.position))), parsed.cause);
    }
    const entries = Array.isArray(parsed.value)
      ? parsed.value.map((value) => ({ key: String(index++), value }))
      : Object.entries(parsed.value ?? {}).map(([key, value]) => ({ key, value }));
    if (entries.length > 0) yield entries;
    else if (cuts.length > 2) throw invalidJson(await placeOf(file, start), 'a comma has no value beside it');
  }
}

async function placeOf(file: ReadableFile, offset: number): Promise<string> {
  let line = 1;
  let remaining = offset;
  for await (const chunk of readChunks(file)) {
    for (let at = chunk.indexOf(0x0a); at !== -1 && at < remaining; at = chunk.indexOf(0x0a, at + 1)) line += 1;
    remaining -= chunk.length;
    if (remaining <= 0) break;
  }
  return `${file.name}, ${line > 1 ? `line ${line}` : `byte ${offset + 1}`}`;
}
