/** The parts of long texts that a reader of a comparison needs. */
import { weightOf } from '@/lib/domain/memory';
import type { Json } from '@/lib/domain/records';
import { textOf } from '@/lib/services/reading/samples/page';
import { withoutSharedOpening } from '@/lib/services/reading/samples/shared-opening';

/** A text of up to this many characters is shown whole. */
const WHOLE = 700;
const QUESTION = 500;
const OPENING = 120;
const AROUND = 100;
const ENDING = 300;
const KEPT_END = 20_000;

const isShort = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value)).length <= WHOLE;

/** Without halves of characters. A piece cut from a long string would keep all of that string alive. */
const copied = (text: string) => Buffer.from(text.replace(/\p{Cs}/gu, '')).toString();

/** Enough of a very long input to make its excerpt from. */
export function bothEnds(input: Json): Json {
  if (weightOf(input) <= 4 * KEPT_END) return input;
  const text = textOf(input);
  if (text.length <= 4 * KEPT_END) return text;
  // From a round place, so that inputs of about one length still share their opening.
  const last = text.slice(text.length - (text.length % KEPT_END) - KEPT_END);
  return copied(`${text.slice(0, KEPT_END)} […] ${last}`);
}

/** The opening, what surrounds `focus` and the ending, where an answer is. */
function excerpt(text: string, focus = 0): string {
  if (text.length <= WHOLE) return text;
  const ending = text.length - ENDING;
  const spans = [
    [0, OPENING],
    [Math.min(focus - AROUND, ending), focus + AROUND],
    [ending, text.length],
  ] as const;
  let [shown, reached] = ['', 0];
  for (const [from, to] of spans) {
    shown += from > reached ? ` […] ${text.slice(from, to)}` : text.slice(reached, Math.max(reached, to));
    reached = Math.max(reached, to);
  }
  return copied(shown);
}

export const shortened = (value: Json): Json => (isShort(value) ? value : excerpt(textOf(value)));

/** Two outputs, cut so that the place where they first differ shows. They read alike only if they are. */
export function outputExcerpts(a: Json, b: Json): [Json, Json] {
  if (a === null || b === null || (isShort(a) && isShort(b))) return [shortened(a), shortened(b)];
  const textsBy = (read: (value: Json) => string) => [read(a), read(b)] as const;
  const lastTurns = textsBy(textOf);
  const [one, other] =
    lastTurns[0] === lastTurns[1] && typeof a !== 'string' ? textsBy((value) => JSON.stringify(value)) : lastTurns;
  let fork = 0;
  while (fork < one.length && one[fork] === other[fork]) fork++;
  return [excerpt(one, fork), excerpt(other, fork)];
}

const ending = (text: string) => (text.length <= WHOLE ? text : `…${text.slice(-QUESTION).replace(/^\p{Cs}/u, '')}`);

/** What an ending has before its first blank line is the rest of an example. */
const wholeParagraphs = (text: string) => (text.length <= WHOLE ? text : ending(text).replace(/^.*?\n\n+/s, '…'));

/** The inputs of one subset's items, each cut to the part that tells it from the others. A prompt mostly ends on that. */
export function inputExcerpts(inputs: Json[]): Json[] {
  if (inputs.every(isShort)) return inputs;
  const texts = withoutSharedOpening(inputs.map(textOf));
  const kinds = new Set(texts).size;
  const cuts = kinds > 1 ? [wholeParagraphs, ending] : [ending];
  const telling = cuts.map((cut) => texts.map(cut)).find((parts) => new Set(parts).size === kinds);
  return telling ?? texts.map((text) => excerpt(text, OPENING + AROUND));
}
