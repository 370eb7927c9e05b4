import { functionalUpdate, type RowData, type RowSelectionState, type Updater } from '@tanstack/react-table';
import { useMemo, useState } from 'react';
import { columnHelper } from './features';

/** A checkbox for each row. `nameOf` tells a screen reader which row that is. */
export function selectColumn<Data extends RowData>(nameOf: (row: Data) => string) {
  return columnHelper<Data>().display({
    id: 'select',
    header: () => <span className="sr-only">Selected</span>,
    meta: { className: 'w-6 pr-0' },
    cell: ({ row }) => (
      <input
        type="checkbox"
        className="row-check"
        aria-label={`Select ${nameOf(row.original)}`}
        checked={row.getIsSelected()}
        onChange={(event) => row.toggleSelected(event.target.checked)}
      />
    ),
  });
}

export interface Selection {
  state: RowSelectionState;
  onChange(next: Updater<RowSelectionState>): void;
}

/**
 * Up to `most` selected rows, in the order of their choosing: one more takes the place of the oldest. They stay chosen
 * while the reader filters and turns pages.
 */
export function useSelection<Data>(rows: Data[], idOf: (row: Data) => string, most: number) {
  const [chosen, setChosen] = useState<Data[]>([]);
  const state = useMemo<RowSelectionState>(
    () => Object.fromEntries(chosen.map((row) => [idOf(row), true])),
    [chosen, idOf],
  );
  function onChange(updater: Updater<RowSelectionState>) {
    const next = new Set(Object.keys(functionalUpdate(updater, state)));
    const kept = chosen.filter((row) => next.delete(idOf(row)));
    setChosen([...kept, ...rows.filter((row) => next.has(idOf(row)))].slice(-most));
  }
  return { chosen, state, onChange, clear: () => setChosen([]) };
}
