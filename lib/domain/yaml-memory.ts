import { Lexer } from 'yaml';
import { LIMITS } from './limits';
import { checkFits, fitsInMemory } from './memory';

/** The parser keeps every token, twice over, until the document is whole. */
const TOKEN_BYTES = 250;
const VALUE_BYTES = 16;

export function checkYamlFits(text: string, file: string): void {
  if (fitsInMemory(TOKEN_BYTES * text.length)) return;
  let tokens = 0;
  for (const _ of new Lexer().lex(text)) checkFits(TOKEN_BYTES * ++tokens, file);
}

/** An alias stands for all that its anchor holds, which may be the alias itself. So this stops as soon as it is too much. */
export function checkAliasesFit(document: unknown, file: string): void {
  const what = `${file}, with its aliases written out,`;
  let bytes = 0;
  function add(value: unknown, levels: number): void {
    // It is written out as JSON and read back.
    bytes += VALUE_BYTES + (typeof value === 'string' ? 2 * value.length : 0);
    checkFits(bytes, what);
    if (typeof value !== 'object' || value === null || levels === 0) return;
    for (const member of Object.entries(value).flat()) add(member, levels - 1);
  }
  add(document, LIMITS.nesting);
}
