'use client';

import { type Row, type RowData, useTable } from '@tanstack/react-table';
import { type ReactNode, useMemo } from 'react';
import { NothingMatches } from '@/components/ui/empty';
import { columnHelper, type Features } from './features';
import { type ListProps, listOptions } from './paged-table';
import { TableGrid } from './table-grid';
import { TableToolbar } from './table-toolbar';
import { useAddressState } from './use-address-state';

interface Props<Data extends RowData> extends ListProps<Data> {
  /** Such as `-value`. Without it, rows start in the order given. */
  defaultSort?: string;
  /** The server left rows out. A new filter, sort or grouping asks it again, for all that match or their first page. */
  partial?: boolean;
  /** The row as it stands under these filters and its group, by column id, where its figures depend on them. */
  narrow?: (row: Data, facets: Record<string, string>) => Data;
  /** More controls at the end of the toolbar. */
  toolbar?: ReactNode;
}

type Definition<Data extends RowData> = ListProps<Data>['columns'][number];

const idOf = <Data extends RowData>(column: Definition<Data>) =>
  column.id ?? ('accessorKey' in column ? String(column.accessorKey) : '');

/** The words of a filter may each be in another column, so one unseen column holds the text of them all. */
function wordsColumn<Data extends RowData>(columns: Definition<Data>[]): Definition<Data> {
  const textOf = (column: Definition<Data>, row: Data, index: number) => {
    if (column.meta?.text) return column.meta.text(row);
    if ('accessorFn' in column) return column.accessorFn?.(row, index);
    return 'accessorKey' in column ? row[column.accessorKey as keyof Data] : null;
  };
  return columnHelper<Data>().accessor(
    (row, index): unknown =>
      columns
        .map((column) => textOf(column, row, index))
        .filter((text) => typeof text === 'string')
        .join('\n')
        .toLowerCase(),
    { id: 'words', enableGlobalFilter: true, meta: { hidden: true } },
  );
}

function hasWords<Data extends RowData>(row: Row<Features, Data>, id: string, filter: string): boolean {
  const text = row.getValue<string>(id);
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** The table puts a row in one group, so a row that belongs in several is listed once for each. */
function perGroup<Data extends RowData>(rows: Data[], groupBy: Definition<Data> | undefined, only: unknown) {
  return rows.flatMap((row, index) => {
    const groups = only ? [only] : Array.from(groupBy?.getUniqueValues?.(row, index) ?? []);
    return (groups.length > 0 ? groups : ['']).map((group, copy) => ({ row, group, copy }));
  });
}

/** A list that filters, groups and sorts in the browser, and keeps that view in the address. */
export function DataTable<Data extends RowData>(props: Props<Data>) {
  const {
    label,
    data: rows,
    columns: given,
    getRowId,
    defaultSort,
    partial = false,
    toolbar,
    rowClassName,
    narrow,
  } = props;
  const facets = useMemo(() => given.filter((column) => column.enableColumnFilter).map(idOf), [given]);
  const { state, handlers, reset } = useAddressState(facets, defaultSort, partial);
  const groupBy = given.find((column) => idOf(column) === state.grouping[0]);
  const only = state.columnFilters.find(({ id }) => id === state.grouping[0])?.value;

  const filters = narrow && state.columnFilters;

  // Rows cache their values, so they are made anew with the columns.
  const { data, columns, columnVisibility, entries } = useMemo(() => {
    const entries = perGroup(rows, groupBy, only);
    const columns = [...given, wordsColumn(given)].map(
      (column): Definition<Data> => ({
        sortDescFirst: column.meta?.numeric ?? false,
        getGroupingValue: column.getUniqueValues && ((_, index) => entries[index]!.group),
        ...column,
      }),
    );
    const columnVisibility = Object.fromEntries(columns.map((column) => [idOf(column), !column.meta?.hidden]));
    const chosen = Object.fromEntries(filters?.map(({ id, value }) => [id, String(value)]) ?? []);
    const data = entries.map(
      ({ row, group }) =>
        narrow?.(row, groupBy && group ? { ...chosen, [idOf(groupBy)]: String(group) } : chosen) ?? row,
    );
    return { data, columns, columnVisibility, entries };
  }, [rows, given, groupBy, only, narrow, filters]);

  const options = listOptions(props);
  const table = useTable<Features, Data>({
    ...options,
    ...handlers,
    data,
    columns,
    state: { ...options.state, ...state, columnVisibility },
    getRowId: (row, index) => (entries[index]!.copy ? `${getRowId(row)}\n${index}` : getRowId(row)),
    globalFilterFn: hasWords,
    groupedColumnMode: false,
    enableMultiSort: false,
    enableSortingRemoval: false,
  });
  const shown = new Set(table.getFilteredRowModel().rows.map((row) => getRowId(row.original))).size;

  return (
    <div className="flex min-w-0 flex-col gap-2">
      <TableToolbar label={label} table={table} shown={shown}>
        {toolbar}
      </TableToolbar>
      {shown === 0 ? (
        <NothingMatches reset={reset} />
      ) : (
        <TableGrid label={label} table={table} rowClassName={rowClassName} />
      )}
    </div>
  );
}
