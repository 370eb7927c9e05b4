import { debounce, type Options, parseAsString, useQueryStates } from 'nuqs';
import { useCallback } from 'react';
import type { Query } from '@/lib/view/links';
import { useLoading } from './navigation';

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
  const { start, busy } = useLoading();
  const [values, setValues] = useQueryStates(Object.fromEntries(keys.map((key) => [key, parseAsString])));
  const change = useCallback(
    (changes: Partial<Record<Key, Query[string]>>) => {
      // Rewriting the address cancels a load that is under way, which would leave the old figures under the new address.
      const options = MODES[mode === 'view' && busy.current ? 'step' : mode];
      const texts = Object.entries(changes).map(([key, value]) => [key, String(value ?? '') || null]);
      return setValues(Object.fromEntries(texts), { ...options, startTransition: options.shallow ? undefined : start });
    },
    [setValues, mode, start, busy],
  );
  return [values as Record<Key, string | null>, change] as const;
}
