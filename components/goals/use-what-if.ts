import { type ChangeEvent, type KeyboardEvent, useEffect, useState } from 'react';
import { useAddress } from '@/components/address/use-address';
import { readAmount, readLimit } from '@/components/definitions/limit-input';
import { NO_BASELINE, parseLimits, type WhatIfLimit, writeLimits } from '@/lib/domain/decision/limits-param';
import { WHAT_IF_KEYS } from '@/lib/view/links';
import { useHeldClicks } from './use-held-clicks';

type Terms = Partial<Record<(typeof WHAT_IF_KEYS)[number], string>>;

/** What is being typed, and the change that it stands for. Without one, `fault` says why it cannot be applied. */
interface Draft {
  text: string;
  change?: Terms;
  fault?: string;
  /** The fault shows once the field is left, not at every key on the way to a number. */
  refused?: boolean;
}

/** Changes the what-if terms, and gives props for the fields that they are typed in. `answered` is the page's query. */
export function useWhatIf(answered: Terms) {
  const [, changeAddress] = useAddress(WHAT_IF_KEYS);
  /** Changes whose answer has not come yet. */
  const [sent, setSent] = useState<Terms>({});
  const query = { ...answered, ...sent };
  const [drafts, setDrafts] = useState(new Map<string, Draft>());
  const limits = parseLimits(query.limits ?? '') ?? new Map<string, WhatIfLimit>();
  const withLimit = (metric: string, limit: WhatIfLimit) => ({
    limits: writeLimits(new Map(limits).set(metric, limit)),
  });
  const discard = () => setDrafts(new Map());

  function change(terms: Terms) {
    setSent((earlier) => ({ ...earlier, ...terms }));
    changeAddress(terms);
  }

  useEffect(() => {
    const address = new URLSearchParams(location.search);
    if (WHAT_IF_KEYS.every((key) => (address.get(key) || undefined) === answered[key])) setSent({});
  }, [answered]);

  function apply(): boolean {
    const faulty = [...drafts].filter(([, draft]) => !draft.change);
    for (const draft of drafts.values()) if (draft.change) change(draft.change);
    setDrafts(new Map(faulty.map(([key, draft]) => [key, { ...draft, refused: true }])));
    return faulty.length === 0;
  }

  useHeldClicks({
    typed: drafts.size > 0,
    loading: WHAT_IF_KEYS.some((key) => query[key] !== answered[key]),
    apply,
  });

  useEffect(() => {
    function forget() {
      setDrafts(new Map());
      setSent({});
    }
    window.addEventListener('popstate', forget);
    return () => window.removeEventListener('popstate', forget);
  }, []);

  /** A field takes effect on Enter or on leaving it, and otherwise shows what is in force. */
  function field(key: string, current: string | number, read: (text: string) => Omit<Draft, 'text'>) {
    function onChange({ target: { value: text } }: ChangeEvent<HTMLInputElement>) {
      const next = new Map(drafts).set(key, { text, ...read(text.trim()) });
      if (text === String(current)) next.delete(key);
      setDrafts(next);
    }
    function onKeyDown(event: KeyboardEvent) {
      if (event.key === 'Enter') apply();
      if (event.key === 'Escape') discard();
    }
    const draft = drafts.get(key);
    return {
      value: draft?.text ?? current,
      'aria-invalid': draft?.refused,
      autoComplete: 'off',
      onChange,
      onKeyDown,
      onBlur: apply,
    };
  }

  return {
    change,
    discard,
    faults: [...drafts.values()].flatMap(({ fault, refused }) => (refused && fault) || []),
    weigh: (metric: string) => change(withLimit(metric, 'none')),

    marginField: (inForce?: number) =>
      field('margin', query.margin ?? inForce ?? '', (text) => {
        if (text === '') return { change: { margin: undefined } };
        const margin = readAmount(text);
        return margin >= 0
          ? { change: { margin: String(margin) } }
          : { fault: `The margin "${text}" is not applied. Give a number of 0 or more, such as 0.02.` };
      }),

    baselineField: (inForce?: string) =>
      field('baseline', query.baseline === NO_BASELINE ? '' : (query.baseline ?? inForce ?? ''), (text) => ({
        change: { baseline: text || NO_BASELINE },
      })),

    limitField(metric: string, inForce: WhatIfLimit | null) {
      const current = limits.get(metric) ?? inForce ?? 'none';
      return field(`limit on ${metric}`, current === 'none' ? '' : current, (text) => {
        const limit = text === '' ? 'none' : readLimit(text);
        if (!Number.isNaN(limit)) return { change: withLimit(metric, limit) };
        return {
          fault: `The limit "${text}" on ${metric} is not applied. Give a number, such as 0.003, or "baseline".`,
        };
      });
    },
  };
}
