import type { Json } from '@/lib/domain/records';
import { isObject } from '../parsing/json';
import { fingerprint } from './settings';

const OPTION = /^(?:[Cc]hoices?|[Oo]ptions?|endings?)_?[\da-jA-J]?$|^[A-J]$/;
const ANSWER = /answer|gold|label|target|solution/i;
const PROMPT = /prompt|query|^inputs?$|instruction$|formatted|^messages$/i;
const RAW_QUESTION = /^(?:question|problem)$/i;
/** A letter or an index, such as `(B)`, which moves when options are shuffled. */
const POINTER = /^\(?(?:[A-Za-z]|\d\d?)\)?$/;
/** Less than this, such as a category's name, may be in a prompt that is the only text of its question. */
const QUOTED_LENGTH = 30;

function textsIn(value: Json | undefined, texts: string[] = []): string[] {
  if (typeof value === 'string')
    texts.push(value.includes(' at 0x') ? value.replace(/ at 0x[\da-f]+/gi, '') : value.trim());
  else if (typeof value !== 'object') texts.push(String(value));
  else if (value !== null) for (const part of Object.values(value)) textsIn(part, texts);
  return texts;
}

/**
 * Stands for a dataset's record, however a task formats it. The order of its options, the pointer to the right one
 * and any prompt that is made of its other fields are left out.
 */
export function questionOf(record: Json | undefined): string | undefined {
  if (!isObject(record)) return undefined;
  const options: string[] = [];
  const prompts: [string, string[]][] = [];
  const fields: [string, string[]][] = [];
  const quotable: string[] = [];
  for (const key of Object.keys(record).sort()) {
    const texts = textsIn(record[key]);
    if (texts.length === 0) continue;
    if (OPTION.test(key)) options.push(...texts);
    else if (ANSWER.test(key)) {
      if (texts.length > 1 || !POINTER.test(texts[0]!)) fields.push([key, texts]);
    } else if (PROMPT.test(key)) prompts.push([key, texts]);
    else {
      fields.push([key, texts]);
      const longest = texts.reduce((best, text) => (text.length > best.length ? text : best));
      if (longest.length >= (RAW_QUESTION.test(key) ? 1 : QUOTED_LENGTH)) quotable.push(longest);
    }
  }
  const own = prompts.filter(([, texts]) => !texts.some((text) => quotable.some((quote) => text.includes(quote))));
  if (fields.length + own.length + options.length === 0) return undefined;
  return fingerprint([...fields, ...own, options.sort()].flat(2).join('\n\0'), 16);
}
