import {
  type ColumnFiltersState,
  functionalUpdate,
  type GroupingState,
  type SortingState,
  type Updater,
} from '@tanstack/react-table';
import { useMemo } from 'react';
import { useAddress } from '@/components/address/use-address';
import { cleared } from '@/lib/view/links';

/** `-cost` is by cost, from the largest. */
function parseSort(sort: string | undefined): SortingState {
  return sort ? [{ id: sort.replace(/^[- ]/, ''), desc: sort.startsWith('-') }] : [];
}

/** An id that itself starts with a sign is set off by a space, which an address shows as a plus. */
function writeSort([sort]: SortingState): string | undefined {
  return sort && `${sort.desc ? '-' : /^[- ]/.test(sort.id) ? ' ' : ''}${sort.id}`;
}

/** A table's state and its handlers, kept in the address as `q`, `sort`, `group` and a parameter for each facet. */
export function useAddressState(facets: string[], defaultSort: string | undefined, reload: boolean) {
  const keys = ['q', 'sort', 'group', ...facets];
  const [address, write] = useAddress(reload ? [...keys, 'page'] : keys, reload ? 'step' : 'view');
  // Where the server pages the list, another view of it starts on its first page.
  const change: typeof write = (changes) => write(reload ? { ...changes, page: null } : changes);
  const state = useMemo(
    () => ({
      globalFilter: address.q ?? '',
      sorting: parseSort(address.sort ?? defaultSort),
      grouping: facets.filter((id) => id === address.group),
      columnFilters: facets.flatMap((id): ColumnFiltersState => (address[id] ? [{ id, value: address[id] }] : [])),
    }),
    [address, facets, defaultSort],
  );
  const handlers = {
    onGlobalFilterChange: (next: Updater<string>) => change({ q: functionalUpdate(next, state.globalFilter) }),
    onSortingChange: (next: Updater<SortingState>) =>
      change({ sort: writeSort(functionalUpdate(next, state.sorting)) }),
    onGroupingChange: (next: Updater<GroupingState>) => change({ group: functionalUpdate(next, state.grouping)[0] }),
    onColumnFiltersChange(next: Updater<ColumnFiltersState>) {
      const chosen = functionalUpdate(next, state.columnFilters).map(({ id, value }) => [id, value]);
      change({ ...cleared(facets), ...Object.fromEntries(chosen) });
    },
  };
  return { state, handlers, reset: () => change(cleared(keys)) };
}
