import { debounce, type Options, parseAsString, useQueryStates } from 'nuqs';
import { useCallback } from 'react';
import type { Query } from '@/lib/view/links';
import { useStartLoading } from './navigation';

const TYPING_PAUSE_MS = 200;

/** What a change does besides rewriting the address. */
const MODES = {
  /** The server answers it, and Back undoes it. */
  choice: { shallow: false, history: 'push' },
  /** The server answers it, and it leaves no entry in the history. */
  step: { shallow: false, history: 'replace' },
  /** A step, taken once typing pauses. */
  typing: { shallow: false, history: 'replace', limitUrlUpdates: debounce(TYPING_PAUSE_MS) },
  /** The browser has all that it needs, so nothing loads. */
  view: { shallow: true, history: 'replace' },
} satisfies Record<string, Options>;

/**
 * Some parameters of the page's address, and a function that changes them and keeps the others. A change shows in the
 * values at once. An empty value removes its parameter.
 */
export function useAddress<Key extends string>(keys: readonly Key[], mode: keyof typeof MODES = 'choice') {
  const startLoading = useStartLoading();
  const [values, setValues] = useQueryStates(Object.fromEntries(keys.map((key) => [key, parseAsString])), {
    ...MODES[mode],
    startTransition: mode === 'view' ? undefined : startLoading,
  });
  const change = useCallback(
    (changes: Partial<Record<Key, Query[string]>>) =>
      setValues(Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, String(value ?? '') || null]))),
    [setValues],
  );
  return [values as Record<Key, string | null>, change] as const;
}
