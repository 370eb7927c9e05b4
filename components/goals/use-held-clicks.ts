import { useEffect, useEffectEvent, useState } from 'react';

/** What acts on the answer in view: buttons, downloads and links to another view of it. A table's rows are made anew. */
const ACTS_ON_ANSWER = 'main :is(button, a[download], a[href^="?"]):not(table *, dialog *, [data-discards-typing])';

/** A link that is keyed by its address is made anew with the answer. */
const successorOf = ({ textContent }: HTMLElement) =>
  [...document.querySelectorAll<HTMLElement>(ACTS_ON_ANSWER)].find((control) => control.textContent === textContent);

interface Options {
  /** Some field holds text that is not applied. */
  typed: boolean;
  /** The page does not yet show the answer for its address. */
  loading: boolean;
  /** Applies what is typed, or says that it cannot be. */
  apply(): boolean;
}

/** A click that follows typing must act on the answer with what was typed, so it waits for that answer. */
export function useHeldClicks({ typed, loading, apply }: Options): void {
  const [held, setHeld] = useState<HTMLElement | null>(null);

  const intercept = useEffectEvent((event: MouseEvent) => {
    const control = (typed || loading) && (event.target as Element).closest<HTMLElement>(ACTS_ON_ANSWER);
    if (!control) return;
    // The press keeps the focus in the field, as an answer that came before the release could move the control away.
    event.preventDefault();
    if (event.type === 'mousedown') return;
    event.stopPropagation();
    if (apply()) setHeld(control);
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['mousedown', 'click'] as const)
      window.addEventListener(type, (event) => intercept(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  useEffect(() => {
    if (!held || loading) return;
    setHeld(null);
    const control = held.isConnected ? held : successorOf(held);
    control?.focus({ preventScroll: true });
    control?.click();
  }, [held, loading]);
}
