'use client';

import { type ReactNode, startTransition, useOptimistic } from 'react';
import { useAddress } from '@/components/address/use-address';
/** Controls for a search parameter that the server reads. A change reloads the page's data from its first page. */
import { cleared } from '@/lib/view/links';
import { ActionSelect } from './action-select';
import { Checkbox, Field } from './field';

interface QuerySelectProps {
  name: string;
  label: string;
  /** The choice in force, where the address may leave it out. */
  value?: string;
  /** An empty value removes the parameter. */
  options: { value: string; label: string }[];
  /** Other parameters that a change makes meaningless. */
  clears?: string[];
}

export function QuerySelect({ name, label, value, options, clears = [] }: QuerySelectProps) {
  const stale = ['page', ...clears];
  const [address, change] = useAddress([name, ...stale]);
  const [chosen, show] = useOptimistic(value ?? address[name] ?? '');
  const choose = (next: string) =>
    startTransition(async () => {
      show(next);
      await change({ ...cleared(stale), [name]: next });
    });
  return (
    <Field inline label={label}>
      <ActionSelect aria-label={label} value={chosen} onChoose={choose} className="max-w-64">
        {!options.some((option) => option.value === chosen) && <option>{chosen}</option>}
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </ActionSelect>
    </Field>
  );
}

/** Sets `name=true`. */
export function QuerySwitch({ name, children }: { name: string; children: ReactNode }) {
  const [address, change] = useAddress([name, 'page']);
  return (
    <Checkbox
      checked={address[name] === 'true'}
      onChange={(event) => change({ [name]: event.target.checked || null, page: null })}
    >
      {children}
    </Checkbox>
  );
}
