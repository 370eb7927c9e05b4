import { messageOf, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { checkFits, fitsInMemory } from '@/lib/domain/memory';
import type { Json, JsonObject } from '@/lib/domain/records';
import { type ReadableFile, readWholeText } from './bytes';

/** Parses JSON as Python writes it: bare `NaN` and `Infinity` become null, and an integer that would lose digits becomes text. `where` names the file, or file and line. */
export function parseJson(text: string, where: string): Json {
  const parsed = tryParseJson(text, where);
  if ('cause' in parsed) {
    const line = text.slice(0, parsed.position).split('\n').length;
    const place = text.includes('\n') ? `line ${line}` : `character ${parsed.position + 1}`;
    throw invalidJson(`${where}, ${place}`, parsed.cause);
  }
  if (text.length > 2 * LIMITS.nesting && nestsDeeperThan(parsed.value, LIMITS.nesting)) throw nestedTooDeeply(where);
  return parsed.value;
}

export async function readJson(file: ReadableFile): Promise<Json> {
  return parseJson(await readWholeText(file), file.name);
}

export function invalidJson(where: string, cause: string): Problem {
  return new Problem('invalid', `${where}: not valid JSON (${cause})`);
}

export function nestedTooDeeply(where: string): Problem {
  return new Problem('too_large', `${where}: nested deeper than the limit of ${LIMITS.nesting} levels`);
}

export const ENDS_EARLY = 'it ends too early, so it may be cut short or still being written';

/** About what V8 takes for a list or an object, for a key, and for a value's place. */
const SIGN_BYTES: Record<string, number> = { '[': 64, '{': 64, ':': 48, ',': 16 };

function checkFitsParsed(text: string, where: string): void {
  if (fitsInMemory((1 + SIGN_BYTES['{']!) * text.length)) return;
  let bytes = text.length;
  checkFits(bytes, where);
  const sign = /["[{:,]/g;
  while (sign.test(text)) {
    const at = sign.lastIndex - 1;
    if (text[at] === '"') sign.lastIndex = endOfString(text, at);
    else bytes += SIGN_BYTES[text[at]!]!;
    checkFits(bytes, where);
  }
}

/** The value, or the cause and place of the fault. Does not check nesting, and throws only where it would not fit in memory. */
export function tryParseJson(
  text: string,
  where = 'JSON inside a record',
): { value: Json } | { cause: string; position: number } {
  checkFitsParsed(text, where);
  try {
    return { value: parseExactly(text) };
  } catch {
    const mended = withoutBareNumbers(text);
    try {
      return { value: parseExactly(mended) };
    } catch (error) {
      return faultIn(mended, messageOf(error));
    }
  }
}

/** V8 gives either a position or a quotation. The quotation may hold a secret, so it serves only to find the place. */
function faultIn(text: string, message: string): { cause: string; position: number } {
  const quoted = /^Unexpected token '(.+?)', (\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(message);
  if (quoted) {
    const [, token = '', cutBefore, quotation = ''] = quoted;
    const position = text.indexOf(quotation) + (cutBefore ? 10 : quotation.indexOf(token));
    return { cause: `unexpected ${JSON.stringify(token)}`, position };
  }
  const [, cause = '', at] = /^(.*?)(?: in JSON)? at position (\d+)/s.exec(message) ?? [];
  if (at !== undefined && Number(at) < text.length) return { cause: cause.toLowerCase(), position: Number(at) };
  return { cause: text.trim() === '' ? 'it is empty' : ENDS_EARLY, position: text.length };
}

const withoutBareNumbers = (text: string) => replaceOutsideStrings(text, /"|NaN|-?Infinity/g, () => 'null');

export const isLongInteger = (value: unknown) => typeof value === 'string' && /^-?\d{16,}$/.test(value);

function parseExactly(text: string): Json {
  const value: Json = JSON.parse(text);
  if (!hasHugeNumber(value, LIMITS.nesting)) return value;
  // A number that JavaScript wrote prints as it was written, so it stays a number and an export keeps its digest.
  const exact = (token: string) => (isLongInteger(token) && String(Number(token)) !== token ? `"${token}"` : token);
  return JSON.parse(replaceOutsideStrings(text, /"|-?\d[\d.eE+-]*/g, exact));
}

function hasHugeNumber(value: Json | undefined, levels: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null || levels === 0) return false;
  if (Array.isArray(value)) return value.some((element) => hasHugeNumber(element, levels - 1));
  for (const key in value) if (hasHugeNumber(value[key], levels - 1)) return true;
  return false;
}

/** `token` must match a quotation mark too. */
function replaceOutsideStrings(text: string, token: RegExp, replace: (token: string) => string): string {
  let mended = '';
  let copied = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') {
      token.lastIndex = endOfString(text, match.index);
    } else {
      mended += text.slice(copied, match.index) + replace(match[0]);
      copied = token.lastIndex;
    }
  }
  return mended + text.slice(copied);
}

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === '\\') backslashes += 1;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function nestsDeeperThan(value: Json | undefined, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((element) => nestsDeeperThan(element, levels - 1));
  for (const key in value) if (nestsDeeperThan(value[key], levels - 1)) return true;
  return false;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The object, else an empty one, so that reads chain: `asObject(asObject(log).eval).model`. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** The array, else an empty one. */
export function asArray(value: unknown): Json[] {
  return Array.isArray(value) ? value : [];
}

/** A string that is not empty, or a number as text; else null. */
export function asText(value: unknown): string | null {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value !== '' ? value : null;
}

const DECIMAL = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

/** A finite number, also where it is written as a string; else null. */
export function asNumber(value: unknown): number | null {
  const number = typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : null;
}

/** As `asNumber`, and booleans (also Python's, as strings) are 1 and 0. */
export function asScore(value: unknown): number | null {
  if (value === true || value === 'True' || value === 'true') return 1;
  if (value === false || value === 'False' || value === 'false') return 0;
  return asNumber(value);
}

/** A whole number from 0 up; else null. */
export function asCount(value: unknown): number | null {
  const number = asNumber(value);
  return number !== null && Number.isSafeInteger(number) && number >= 0 ? number : null;
}

/** Reads a key that is users' text, and so may be `constructor`. */
export function member(object: unknown, key: string): Json | undefined {
  return isObject(object) && Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Leaves out the members that say nothing: undefined, null, and empty strings, arrays and objects. */
export function compact(object: Record<string, Json | undefined>): JsonObject {
  const says = (value: Json | undefined) =>
    typeof value === 'object' ? value !== null && Object.keys(value).length > 0 : value !== undefined && value !== '';
  return Object.fromEntries(Object.entries(object).filter(([, value]) => says(value))) as JsonObject;
}

/** A list's only value, or the list where it has several. */
export const oneOrAll = (values: Json[]): Json | undefined => (values.length > 1 ? values : values[0]);

export const objectsIn = (list: Json | undefined) => asArray(list).filter(isObject);
