/** An opening shorter than this leaves room in a preview for what follows it. */
const LONG_OPENING = 80;

/**
 * The texts without the instructions and examples that they all start with, which would make every preview the same.
 * The cut is at the start of a line, or else of a word.
 */
export function withoutSharedOpening(texts: string[], leastCut = LONG_OPENING): string[] {
  const sorted = texts.toSorted();
  const [first = '', last = ''] = [sorted[0], sorted.at(-1)];
  if (first === last) return texts;
  let shared = 0;
  while (first[shared] === last[shared]) shared++;
  const opening = first.slice(0, shared);
  const line = opening.lastIndexOf('\n') + 1;
  const cut = shared - line < LONG_OPENING ? line : Math.max(line, opening.lastIndexOf(' ') + 1);
  return cut < leastCut ? texts : texts.map((text) => `…${text.slice(cut)}`);
}
