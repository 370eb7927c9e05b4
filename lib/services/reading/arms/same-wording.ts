/** Tells one set of questions in two wordings from two sets of questions that share their ids. */
import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import type { Json } from '@/lib/domain/records';
import { samplesAt } from '../texts/read';
import { readOwnSamplePlaces } from './item-samples';

const ITEMS_PER_STRETCH = 8;
const PROBED_ITEMS = 3 * ITEMS_PER_STRETCH;
/** More than two stretches' worth, so that ids which slip part-way, as after an inserted item, are noticed. */
const SHARE_ALIKE = 0.7;

/** The items that are read to settle it: a stretch each from the start, middle and end, which inflates few chunks. */
export function probed(items: readonly number[]): readonly number[] {
  if (items.length <= PROBED_ITEMS) return items;
  const last = items.length - ITEMS_PER_STRETCH;
  return [0, last >> 1, last].flatMap((start) => items.slice(start, start + ITEMS_PER_STRETCH));
}

export interface Wording {
  words: Set<string>;
  expected: string;
}

function textOf(value: Json | undefined): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'object' ? Object.values(value).map(textOf).join(' ') : String(value);
}

/** The words of these items of a run, but for those that all of them have, which are the prompt's. */
export async function readWordings(db: Reader, run: RunRow, items: readonly number[]): Promise<Wording[]> {
  const placesOf = await readOwnSamplePlaces(db, run);
  const positions = items.map((item) => placesOf(item)[0]!.position);
  const read = new Map<number, Wording>();
  const ascending = positions.toSorted((a, b) => a - b);
  for await (const { position, sample } of samplesAt(db, run.key, ascending)) {
    const words = textOf(sample.input).toLowerCase();
    read.set(position, { words: new Set(words.match(/[\p{L}\p{N}]+/gu)), expected: textOf(sample.expected).trim() });
  }
  const wordings = positions.map((position) => read.get(position)!);
  const common = [...wordings[0]!.words].filter((word) => wordings.every(({ words }) => words.has(word)));
  for (const { words } of wordings) for (const word of common) words.delete(word);
  return wordings;
}

function itemsByWord(wordings: readonly Wording[]): Map<string, number[]> {
  const holders = new Map<string, number[]>();
  wordings.forEach(({ words }, item) => {
    for (const word of words) (holders.get(word) ?? holders.set(word, []).get(word)!).push(item);
  });
  return holders;
}

/** Answers that vary from item to item and agree on each, as they do for a translation, are no coincidence. */
function haveSameAnswers(a: readonly Wording[], b: readonly Wording[]): boolean {
  const agreeing = (shift: number) => a.filter(({ expected }, at) => expected === b[(at + shift) % b.length]!.expected);
  return agreeing(0).length === a.length && a.length - agreeing(1).length >= PROBED_ITEMS / 4;
}

/**
 * Whether each of `a` asks what the one at its place in `b` does: most must share more of their rarer words with that
 * one than with any other. Null where the texts give nothing to go by.
 */
export function askTheSame(a: readonly Wording[], b: readonly Wording[]): boolean | null {
  if (haveSameAnswers(a, b)) return true;
  const [inA, inB] = [itemsByWord(a), itemsByWord(b)];
  const verdicts = a.flatMap(({ words }, at) => {
    if (words.size === 0 || b[at]!.words.size === 0) return [];
    const likeness = b.map(() => 0);
    for (const word of words) {
      const holders = inB.get(word) ?? [];
      for (const other of holders) likeness[other]! += 1 / (holders.length * inA.get(word)!.length);
    }
    return likeness[at]! > 0 && likeness[at] === Math.max(...likeness);
  });
  return verdicts.length === 0 ? null : verdicts.filter(Boolean).length > verdicts.length * SHARE_ALIKE;
}
