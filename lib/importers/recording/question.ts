import { hash } from 'node:crypto';
import type { Json } from '@/lib/domain/records';
import { isObject } from '../parsing/json';

const OPTION = /^(?:[Cc]hoices?|[Oo]ptions?|endings?)_?[\da-jA-J]?$|^[A-J]$/;
const ANSWER = /answer|gold|label|target|solution/i;
const PROMPT = /prompt|query|^inputs?$|instruction$|formatted|^messages$/i;
const RAW_QUESTION = /^(?:question|problem)$/i;
/** A letter or an index, such as `(B)`, which moves when options are shuffled. */
const POINTER = /^\(?(?:[A-Za-z]|\d\d?)\)?$/;
/** Less than this, such as a category's name, may be in a prompt that is the only text of its question. */
const QUOTED_LENGTH = 30;

const SEPARATOR = '\0';

function textsIn(value: Json | undefined, texts: string[]): string[] {
  if (typeof value === 'string') {
    // An image is logged as its repr, with an address in memory.
    texts.push(value.startsWith('<') ? value.replace(/ at 0x[\da-f]+/gi, '') : value.trim());
  } else if (typeof value !== 'object') texts.push(String(value));
  else if (value !== null) for (const part of Array.isArray(value) ? value : Object.values(value)) textsIn(part, texts);
  return texts;
}

/**
 * Stands for a dataset's record, however a task formats it. The order of its options, the pointer to the right one
 * and any prompt that is made of its other fields are left out.
 */
export function questionOf(record: Json | undefined): string | undefined {
  if (!isObject(record)) return undefined;
  const options: string[] = [];
  const prompts: string[] = [];
  const quotable: string[] = [];
  let content = '';
  for (const key of Object.keys(record).sort()) {
    if (OPTION.test(key)) textsIn(record[key], options);
    else if (PROMPT.test(key) && !ANSWER.test(key)) textsIn(record[key], prompts);
    else {
      const isAnswer = ANSWER.test(key);
      for (const text of textsIn(record[key], [])) {
        if (isAnswer && !Array.isArray(record[key]) && POINTER.test(text)) continue;
        content += key + SEPARATOR + text + SEPARATOR;
        if (!isAnswer && text !== '' && (text.length >= QUOTED_LENGTH || RAW_QUESTION.test(key))) quotable.push(text);
      }
    }
  }
  for (const text of prompts) if (!quotable.some((quote) => text.includes(quote))) content += text + SEPARATOR;
  content += options.sort().join(SEPARATOR);
  // This runs for every sample, and `fingerprint` would first write the text as JSON.
  return content === '' ? undefined : hash('sha256', content).slice(0, 16);
}

/** Stands for a question that the source gives apart from its options, in whatever order those are. */
export function choiceKey(question: Json, options: Json[]): string {
  const texts = [...textsIn(question, []), ...textsIn(options, []).sort()];
  return hash('sha256', texts.join(SEPARATOR)).slice(0, 16);
}
