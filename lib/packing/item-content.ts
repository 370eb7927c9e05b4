import { crc32 } from 'node:zlib';
import type { Json } from '@/lib/domain/records';

/** What an item asks: its `question`, or the mark of its input. Null is unknown. */
export type Content = string | number | null;

/** Stands for the input of a sample that has no `question`. Two inputs may share a mark by chance, so it is only evidence. */
export function inputMark(input: Json | undefined): number | null {
  if (typeof input === 'string') return input === '' ? null : crc32(input);
  const json = JSON.stringify(input ?? null);
  return json === 'null' ? null : crc32(json);
}

export const hasQuestions = (contents: readonly Content[] = []) => contents.some((own) => typeof own === 'string');

/** An input that many items share is an instruction, and the question is elsewhere, such as in a picture. */
export function tellsItemsApart(contents: readonly Content[]): boolean {
  if (hasQuestions(contents)) return true;
  const known = contents.filter((content) => content !== null);
  return new Set(known).size >= 0.9 * known.length;
}

/**
 * Where a run's repeats number the questions differently, moves each sample to the item that asks its question.
 * `itemOf` is changed in place. No item is added, so repeats that are worded differently never pass for more items.
 */
export function regroupRepeats(
  itemOf: Uint32Array,
  items: { subsets: [string | null, number][]; contents: Content[] },
  sampleAt: (at: number) => { content: Content; repeat: number },
): void {
  const { contents } = items;
  const strays = new Set<number>();
  itemOf.forEach((item, at) => {
    const { content } = sampleAt(at);
    if (content !== null && content !== contents[item]) strays.add(at);
  });
  if (strays.size === 0 || !tellsItemsApart(contents)) return;

  let [item, at] = [0, 0];
  for (const [, count] of items.subsets) {
    const asking = new Map<Content, number[]>();
    for (const end = item + count; item < end; item++)
      (asking.get(contents[item]!) ?? asking.set(contents[item]!, []).get(contents[item]!)!).push(item);
    const first = at;
    const filled = new Set<string>();
    for (; at < itemOf.length && itemOf[at]! < item; at++)
      if (!strays.has(at)) filled.add(`${itemOf[at]} ${sampleAt(at).repeat}`);
    for (let stray = first; stray < at; stray++) {
      if (!strays.has(stray)) continue;
      const { content, repeat } = sampleAt(stray);
      const same = asking.get(content);
      if (!same) continue;
      // A question that the run asks twice is two items, and each takes one attempt of a repeat.
      itemOf[stray] = same.find((candidate) => !filled.has(`${candidate} ${repeat}`)) ?? same[0]!;
      filled.add(`${itemOf[stray]} ${repeat}`);
    }
  }
}
