import { diffArrays } from 'diff';

/** A word with the space after it. Chinese has no spaces, so there it is a character. */
const WORD = /(?:\p{Script=Han}|[^\s\p{Script=Han}]+)\s*|\s+/gu;
/** Texts further apart than this are different throughout, and slow to line up. */
const MOST_CHANGED_WORDS = 400;

const wordsOf = (text: string) => text.match(WORD) ?? [];

/** `text`, with the words marked that `other` lacks. Nothing is marked where they have nothing in common. */
export function MarkedText({ text, other }: { text: string; other: string }) {
  // White space counts only where nothing else differs.
  const differsInSpace = text.replace(/\s/g, '') === other.replace(/\s/g, '');
  const changes = diffArrays(wordsOf(other), wordsOf(text), {
    maxEditLength: MOST_CHANGED_WORDS,
    comparator: (a, b) => (differsInSpace ? a === b : a.trimEnd() === b.trimEnd()),
  });
  const own = changes?.filter(({ removed }) => !removed) ?? [];
  if (own.every(({ added }) => added)) return text;
  return [...own.entries()].map(([at, { added, value }]) =>
    added ? (
      <mark key={at} className="rounded-xs bg-warn-soft text-warn">
        {value.join('')}
      </mark>
    ) : (
      value.join('')
    ),
  );
}
