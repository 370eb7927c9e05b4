'use client';

import { useAddress } from '@/components/address/use-address';
import { Input } from '@/components/ui/field';
import { FilterInput } from '@/components/ui/filter-input';

const FIRST_PAGE = { row_offset: null, dataset_offset: null };

/** The server filters, since a page holds only part of the matrix. */
export function MatrixFilters() {
  const [{ systems, datasets }, change] = useAddress(['systems', 'datasets', 'row_offset', 'dataset_offset'], 'typing');
  return (
    <>
      <FilterInput
        label="Filter systems"
        value={systems ?? ''}
        onChange={(event) => change({ ...FIRST_PAGE, systems: event.target.value })}
      />
      <Input
        type="search"
        aria-label="Filter datasets"
        placeholder="Filter datasets"
        className="w-full sm:w-56"
        value={datasets ?? ''}
        onChange={(event) => change({ ...FIRST_PAGE, datasets: event.target.value })}
      />
    </>
  );
}
