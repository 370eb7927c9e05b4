'use client';

import { type ColumnDef, type RowData, useTable } from '@tanstack/react-table';
import { useMemo } from 'react';
import { defaultColumn, type Features, features } from './features';
import type { Selection } from './selection';
import { TableGrid } from './table-grid';

export interface ListProps<Data extends RowData> {
  /** What the rows are, in the plural: "Metrics". */
  label: string;
  data: Data[];
  /** Keep its identity between renders: a constant, or `useMemo`. */
  columns: ColumnDef<Features, Data>[];
  getRowId: (row: Data) => string;
  rowClassName?: (row: Data) => string | undefined;
  /** From `useSelection`, with a `selectColumn` among the columns. */
  selection?: Selection;
}

const NONE = {};

/** The options that every list gives its table. */
export const listOptions = <Data extends RowData>({ selection }: ListProps<Data>) => ({
  features,
  defaultColumn: defaultColumn<Data>(),
  state: { rowSelection: selection?.state ?? NONE },
  onRowSelectionChange: selection?.onChange,
});

/** One page of a list that the server filters and orders. It does not sort, since that would sort only this page. */
export function PagedTable<Data extends RowData>(props: ListProps<Data>) {
  const { label, columns, getRowId, rowClassName } = props;
  // Rows cache their values, so new columns need new rows.
  const data = useMemo(() => [...props.data], [props.data, columns]);
  const table = useTable<Features, Data>({ ...listOptions(props), data, columns, getRowId, enableSorting: false });
  return <TableGrid label={label} table={table} rowClassName={rowClassName} />;
}
