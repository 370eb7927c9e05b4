'use client';

import { createContext, useContext } from 'react';

/** What the reader is searching a sample for. Folded text opens where it is. */
export const Sought = createContext<RegExp | null>(null);

/** Marking more would hold up typing, and tell no more. */
const MOST_MARKS = 200;

export function Marked({ text }: { text: string }) {
  const sought = useContext(Sought);
  if (!sought) return text;
  const pieces = text.split(new RegExp(`(${sought.source})`, sought.flags), 2 * MOST_MARKS);
  pieces.push(text.slice(pieces.join('').length));
  return [...pieces.entries()].map(([at, piece]) =>
    at % 2 === 1 && at < pieces.length - 1 ? (
      <mark key={at} className="rounded-xs bg-warn-soft text-warn">
        {piece}
      </mark>
    ) : (
      piece
    ),
  );
}
