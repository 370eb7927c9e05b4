'use client';

import { type ReactNode, startTransition, useId, useOptimistic } from 'react';
import { useAddress } from '@/components/address/use-address';
import { cleared } from '@/lib/view/links';
import { MOST_CHOICES } from '@/lib/view/paged';
import { ActionSelect } from './action-select';
import { Checkbox, Field, Input } from './field';

export interface QuerySelectProps {
  name: string;
  label: string;
  /** The choice in force, where the address may leave it out. */
  value?: string;
  /** An empty value removes the parameter. */
  options: { value: string; label: string }[];
  /** Other parameters that a change makes meaningless. */
  clears?: string[];
  /** What the address has before a typed name, such as `tag:`. */
  prefix?: string;
}

type TypedChoiceProps = Pick<QuerySelectProps, 'label' | 'options' | 'prefix'> & {
  chosen: string;
  inline?: boolean;
  onChoose(value: string): void;
};

/** For more choices than a menu can list. It suggests the first of them, and takes any. */
export function TypedChoice({ label, options, prefix = '', chosen, inline, onChoose }: TypedChoiceProps) {
  const list = useId();
  function choose(typed: string) {
    const isValue = typed === '' || typed.startsWith(prefix) || options.some(({ value }) => value === typed);
    const value = isValue ? typed : prefix + typed;
    if (value !== chosen) onChoose(value);
  }
  return (
    <Field inline={inline} label={label}>
      <Input
        key={chosen}
        aria-label={label}
        list={list}
        defaultValue={chosen}
        placeholder="Type its name"
        onBlur={({ currentTarget }) => choose(currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && choose(currentTarget.value)}
      />
      <datalist id={list}>
        {options.slice(0, MOST_CHOICES).map((option) => (
          <option key={option.value} {...option} />
        ))}
      </datalist>
    </Field>
  );
}

export function QueryMenu({ name, label, value, options, prefix, clears = [] }: QuerySelectProps) {
  const stale = ['page', ...clears];
  const [address, change] = useAddress([name, ...stale]);
  const [chosen, show] = useOptimistic(value ?? address[name] ?? '');
  const choose = (next: string) =>
    startTransition(async () => {
      show(next);
      await change({ ...cleared(stale), [name]: next });
    });
  const named = options.filter((option) => option.value !== '');
  if (named.length > MOST_CHOICES)
    return <TypedChoice inline {...{ label, prefix, chosen }} options={named} onChoose={choose} />;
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
