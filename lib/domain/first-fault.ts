/**
 * Only a value's first fault is reported, but zod collects them all, at hundreds of bytes for each byte of bad input.
 * So a long list is cut after its first bad entry before zod sees it.
 */
import { z } from 'zod';

/** Shorter lists are not checked twice. Even nested, they have few enough faults. */
const CHECKED_AHEAD_FROM = 100;

/** The entries up to and with the first that is not sound, or null if all are. */
export function throughFirstFault<Entry>(entries: Entry[], isSound: (entry: Entry) => boolean): Entry[] | null {
  const at = entries.length < CHECKED_AHEAD_FROM ? -1 : entries.findIndex((entry) => !isSound(entry));
  return at < 0 ? null : entries.slice(0, at + 1);
}

/** For a list whose length its sender chooses. */
export function longList<List extends z.ZodArray>(list: List) {
  const isSound = (entry: unknown) => z.validate(list.element, entry);
  return z.preprocess((given) => (Array.isArray(given) && throughFirstFault(given, isSound)) || given, list);
}
