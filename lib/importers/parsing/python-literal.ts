import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { checkFits } from '@/lib/domain/memory';
import type { Json, JsonObject } from '@/lib/domain/records';
import { nestedTooDeeply } from './json';

const VALUE_BYTES = 64;
const STRING_START = /([rRbBuUfF]{0,2})("""|'''|"|')/y;
const NUMBER = /[-+]?(?:\d[\d_]*(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/iy;
const CONSTANT = /(?:True|False|None)\b/y;
const DICT_CALL = /dict\s*\(/y;
const KEYWORD = /([\p{L}_][\p{L}\d_]*)\s*=(?!=)/uy;
const SPACE = /\s+|#[^\n]*|\\\r?\n/y;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([0-7]{1,3})|(\r?\n|.))/g;
const ESCAPED = new Map(
  Object.entries({ n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v', '\n': '', '\r\n': '' }),
);
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const CONSTANTS = new Map(Object.entries({ True: true, False: false, None: null }));

function unescaped(text: string): string {
  return text.replace(ESCAPE, (whole, byte, unit, point, octal, other) => {
    if (other === undefined)
      return String.fromCodePoint(Number.parseInt(byte ?? unit ?? point ?? octal, octal ? 8 : 16));
    return ESCAPED.get(other) ?? (`\\'"`.includes(other) ? other : whole);
  });
}

/** Reads Python as data. Whatever is not a literal is kept as its text: nothing is ever evaluated. */
class LiteralReader {
  private at = 0;
  private values = 0;

  constructor(
    private readonly text: string,
    private readonly fileName: string,
  ) {}

  assignments(wanted: readonly string[]): JsonObject {
    const found: [string, Json][] = [];
    for (this.skipSpace(); this.at < this.text.length; this.skipSpace()) {
      const name = this.take(KEYWORD)?.[1];
      if (name !== undefined && wanted.includes(name)) found.push([name, this.literalOrText(0, '\n')]);
      else this.skipUntil('\n');
    }
    return Object.fromEntries(found);
  }

  /** `ends` holds the characters that may follow the value. */
  private literalOrText(depth: number, ends: string): Json {
    if (depth > LIMITS.nesting) throw nestedTooDeeply(this.fileName);
    checkFits(VALUE_BYTES * ++this.values, this.fileName);
    this.skipSpace();
    const start = this.at;
    const value = this.literal(depth);
    if (depth > 0) this.skipSpace();
    const rest = this.at;
    this.skipUntil(ends);
    if (value !== undefined && /^\s*(#|$)/.test(this.text.slice(rest, this.at))) return value;
    if (this.at === start) throw this.fault('a value is missing');
    return this.text.slice(start, this.at).trim();
  }

  private literal(depth: number): Json | undefined {
    if (this.take(DICT_CALL)) return this.dictCall(depth + 1);
    const closer = CLOSERS.get(this.text[this.at] ?? '');
    if (closer) {
      this.at += 1;
      return closer === '}' ? this.braces(depth + 1) : this.sequence(depth + 1, closer);
    }
    const constant = this.take(CONSTANT);
    if (constant) return CONSTANTS.get(constant[0]);
    const digits = this.take(NUMBER)?.[0];
    if (digits === undefined) return this.adjacentStrings(depth);
    const number = Number(digits.replaceAll('_', ''));
    return Number.isFinite(number) ? number : null;
  }

  private sequence(depth: number, closer: string): Json {
    const values: Json[] = [];
    const commas = this.eachEntry(closer, () => values.push(this.literalOrText(depth, `,${closer}`)));
    return closer === ')' && values.length === 1 && commas === 0 ? values[0]! : values;
  }

  /** A dictionary, or a set as a list. */
  private braces(depth: number): Json {
    const entries: [string, Json][] = [];
    const members: Json[] = [];
    this.eachEntry('}', () => {
      const key = this.literalOrText(depth, ':,}');
      if (this.text[this.at] !== ':') return members.push(key);
      this.at += 1;
      // Writing out a tuple key at every level of a nest would double its length each time.
      return entries.push([
        typeof key === 'object' ? `key ${entries.length}` : String(key),
        this.literalOrText(depth, ',}'),
      ]);
    });
    return members.length > 0 && entries.length === 0 ? members : Object.fromEntries(entries);
  }

  private dictCall(depth: number): Json {
    const entries: [string, Json][] = [];
    this.eachEntry(')', () => {
      const keyword = this.take(KEYWORD)?.[1];
      if (this.text.startsWith('**', this.at)) this.at += 2;
      const value = this.literalOrText(depth, ',)');
      if (keyword !== undefined) entries.push([keyword, value]);
      else if (typeof value === 'object') for (const entry of Object.entries(value ?? {})) entries.push(entry);
    });
    return Object.fromEntries(entries);
  }

  /** Reads up to and past `closer`, and counts the commas. */
  private eachEntry(closer: string, readEntry: () => void): number {
    let commas = 0;
    for (this.skipSpace(); this.text[this.at] !== closer; this.skipSpace()) {
      if (this.at >= this.text.length) throw this.fault(`"${closer}" is missing`);
      readEntry();
      if (this.text[this.at] !== ',') continue;
      this.at += 1;
      commas += 1;
    }
    this.at += 1;
    return commas;
  }

  private adjacentStrings(depth: number): string | undefined {
    let joined: string | undefined;
    for (let start = this.take(STRING_START); start; start = this.take(STRING_START)) {
      const body = this.stringBody(start[2]!);
      joined = (joined ?? '') + (/r/i.test(start[1]!) || !body.includes('\\') ? body : unescaped(body));
      if (depth > 0) this.skipSpace();
    }
    return joined;
  }

  private stringBody(quote: string): string {
    const start = this.at;
    while (this.text[this.at] !== quote[0] || !this.text.startsWith(quote, this.at)) {
      if (this.at >= this.text.length) {
        this.at = start;
        throw this.fault('a string is not closed');
      }
      this.at += this.text[this.at] === '\\' ? 2 : 1;
    }
    this.at += quote.length;
    return this.text.slice(start, this.at - quote.length);
  }

  /** Stops at the first of `ends` that is outside strings, comments and brackets. */
  private skipUntil(ends: string): void {
    let open = 0;
    for (let next = this.text[this.at]; next !== undefined; next = this.text[this.at]) {
      if (open === 0 && ends.includes(next)) return;
      if (next === '"' || next === "'") this.stringBody(this.take(STRING_START)![2]!);
      else if (next === '#') this.take(SPACE);
      else {
        if (CLOSERS.has(next)) open += 1;
        else if (')]}'.includes(next) && --open < 0) throw this.fault(`unexpected "${next}"`);
        this.at += 1;
      }
    }
    if (open > 0) throw this.fault('a bracket is not closed');
  }

  private skipSpace(): void {
    while (this.take(SPACE));
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private fault(cause: string): Problem {
    const line = this.text.slice(0, this.at).split('\n').length;
    return new Problem('invalid', `${this.fileName}, line ${line}: not valid Python (${cause})`);
  }
}

/** The `wanted` top-level `name = value` assignments of a Python file. */
export function readAssignments(text: string, wanted: readonly string[], fileName: string): JsonObject {
  return new LiteralReader(text, fileName).assignments(wanted);
}
