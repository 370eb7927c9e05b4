/** What findings need to know of each sample's text, kept beside its scores. */
import { crc32 } from 'node:zlib';
import { answerOf, answerText, isCutShort, normalAnswer } from '@/lib/domain/answers';
import type { Json, Sample } from '@/lib/domain/records';

export type Answered = Pick<Sample, 'output' | 'expected' | 'tags'> & { error?: string | null };

/** The shape of an output that was recorded, and is empty or white space. */
export const EMPTY_SHAPE = 1;

/** A message is known by how it starts and ends, so that a long one costs no more than a short one. */
const START_CHARACTERS = 96;
const END_CHARACTERS = 32;

const KEPT = 1;
const DIGIT = 2;
/** The sign bit, so that a shift makes a mask of it. */
const ENDS_WORD = -128;
/** Marks that join the pieces of an id, a number or a time count as its letters. */
const KINDS = new Int8Array(128).map((_, code) => {
  const character = String.fromCharCode(code);
  if (code <= 32) return ENDS_WORD;
  return KEPT | (/\d/.test(character) ? DIGIT : /[\w.:+-]/.test(character) ? 0 : ENDS_WORD);
});

const mixed = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);

/** Hashes about `wanted` characters from one end, leaving out white space and every word that has a digit. */
function hashWords(text: string, step: 1 | -1, wanted: number, seed: number): number {
  // Masks stand in for conditions: a branch at the end of each word is mispredicted, and this runs for every sample.
  const kinds = KINDS;
  const { length } = text;
  let hash = seed | 0;
  let hashBefore = hash;
  let kept = 0;
  let keptBefore = 0;
  let inWord = 0;
  for (let at = step === 1 ? 0 : length - 1; at >= 0 && at < length; at += step) {
    const code = text.charCodeAt(at);
    const kind = code < 128 ? kinds[code]! : KEPT | ENDS_WORD;
    inWord |= kind;
    const endsWord = kind >> 7;
    if (endsWord & inWord & DIGIT) {
      hash = hashBefore;
      kept = keptBefore;
      inWord = 0;
    }
    hash ^= (hash ^ mixed(hash, code)) & -(kind & KEPT);
    kept += kind & KEPT;
    if ((endsWord & (wanted - 1 - kept)) < 0) break;
    hashBefore ^= (hashBefore ^ hash) & endsWord;
    keptBefore ^= (keptBefore ^ kept) & endsWord;
  }
  return inWord & DIGIT ? hashBefore : hash;
}

const [OUTPUT_SEED, ERROR_SEED] = [0x1505, 0x2f6b];

/** Equal for errors, and for outputs, that differ only in ids, numbers and times. A number alone is only like itself. */
function shapeOf({ output, error }: Answered): number {
  const text = error || answerText(output);
  if (text === null) return 0;
  if (!error && !/\S/.test(text)) return EMPTY_SHAPE;
  const seed = error ? ERROR_SEED : OUTPUT_SEED;
  const start = hashWords(text, 1, START_CHARACTERS, seed);
  const isNumber = start === seed || !/[a-z\P{ASCII}]/iu.test(text);
  return Math.max(EMPTY_SHAPE + 1, isNumber ? crc32(text, seed) : hashWords(text, -1, END_CHARACTERS, start) >>> 0);
}

export const markOf = (text: string | null) => (text === null ? 0 : crc32(text) || 1);

/** Most datasets have a few one-word answers, which are marked once. */
const shortAnswers = new Map<string, number>();
const [SHORT_CHARACTERS, MOST_SHORT_ANSWERS] = [12, 1000];

function answerMark(answer: Json | undefined): number {
  const isShort = typeof answer === 'string' && answer.length <= SHORT_CHARACTERS;
  let mark = isShort ? shortAnswers.get(answer) : undefined;
  if (mark === undefined) {
    mark = markOf(normalAnswer(answer));
    if (isShort && shortAnswers.size < MOST_SHORT_ANSWERS) shortAnswers.set(answer, mark);
  }
  return mark;
}

/** In the order in which a chunk holds them. */
export const MARKERS = {
  answer: (sample: Answered) => (sample.error ? 0 : answerMark(answerOf(sample))),
  expected: (sample: Answered) => answerMark(sample.expected),
  shape: shapeOf,
  cut: (sample: Answered) => Number(isCutShort(sample)),
};

export type AnswerColumn = keyof typeof MARKERS;
export const ANSWER_COLUMNS = Object.keys(MARKERS) as AnswerColumn[];
