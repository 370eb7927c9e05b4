'use client';

import type { FormEvent } from 'react';
import { useAddress } from '@/components/address/use-address';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';

interface Props {
  below: number | null;
  above: number | null;
  /** The reported scale, which thresholds are on, over that of the scores in the list. */
  scale: number;
}

/** Says which scores fail, for this view only. */
export function ThresholdControl({ below, above, scale }: Props) {
  const [, change] = useAddress(['fails_below', 'fails_above', 'page']);

  function apply(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const chosen = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    change({ ...chosen, page: null });
  }

  return (
    <form onSubmit={apply} aria-label="Threshold" className="flex flex-wrap items-center gap-2">
      <Field inline label="Fails below">
        <Input name="fails_below" type="number" step="any" defaultValue={below ?? ''} className="w-20" />
      </Field>
      <Field inline label="or above">
        <Input name="fails_above" type="number" step="any" defaultValue={above ?? ''} className="w-20" />
      </Field>
      {scale !== 1 && <span className="text-xs text-muted">as reported: {scale} times the scores below</span>}
      <Button type="submit">Apply</Button>
    </form>
  );
}
