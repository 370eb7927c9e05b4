/** What a sample answered, and when two answers or messages count as the same. */
import type { Json, Sample } from './records';

/** Longer text is prose, which two models do not repeat by agreeing. */
const LONGEST_ANSWER = 200;
const EXTRACTED = /^(?:extracted$|answer \()/;
/** What lm-evaluation-harness extracts where it finds nothing. */
const NOT_EXTRACTED = '[invalid]';
const OPENING = /^[\s("'*`]+/;
const CLOSING = /[\s)"'*`.]/;

/** What the scorers took from the output, where the source says and they agree; else the output. */
export function answerOf({ output, tags }: Pick<Sample, 'output' | 'tags'>): Json {
  let taken: string | undefined;
  for (const tag in tags) {
    if (!EXTRACTED.test(tag) || tags[tag] === NOT_EXTRACTED) continue;
    if (taken !== undefined && taken !== tags[tag]) return output ?? null;
    taken = tags[tag];
  }
  return taken ?? output ?? null;
}

/** A list of one answer is that answer. */
export function answerText(given: Json | undefined): string | null {
  const value = Array.isArray(given) && given.length === 1 ? given[0] : given;
  if (value === null || value === undefined) return null;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** `(A).`, `a` and `["A"]` are one answer. Null where there is none, or it is long. */
export function normalAnswer(value: Json | undefined): string | null {
  const text = answerText(value);
  if (text === null || text.length > LONGEST_ANSWER) return null;
  // A pattern that ends in $ would be tried at every space.
  let end = text.length;
  while (end > 0 && CLOSING.test(text[end - 1]!)) end--;
  return (text.slice(0, end).replace(OPENING, '') || text.trim()).toLowerCase() || null;
}

export const isCutShort = ({ tags }: Pick<Sample, 'tags'>) =>
  isTokenLimit(tags?.stop_reason ?? tags?.finish_reason ?? '');

/** Providers have several words for an answer that ran out of tokens. */
export const isTokenLimit = (reason: string) =>
  reason !== '' && /^(?:length|max_(?:output_)?tokens|model_length)$/i.test(reason);
