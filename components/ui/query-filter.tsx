'use client';

import { useAddress } from '@/components/address/use-address';
import { FilterInput } from './filter-input';

/** A word filter that the server applies, once typing pauses. */
export function QueryFilter({ name, label }: { name: string; label: string }) {
  const [address, change] = useAddress([name, 'page'], 'typing');
  return (
    <FilterInput
      label={label}
      value={address[name] ?? ''}
      onChange={(event) => change({ [name]: event.target.value, page: null })}
    />
  );
}
