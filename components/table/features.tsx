import {
  type CellData,
  type ColumnDef,
  columnFacetingFeature,
  columnFilteringFeature,
  columnGroupingFeature,
  columnVisibilityFeature,
  createColumnHelper,
  createFacetedUniqueValues,
  createFilteredRowModel,
  createGroupedRowModel,
  createSortedRowModel,
  globalFilteringFeature,
  type Row,
  type RowData,
  rowSelectionFeature,
  rowSortingFeature,
  sortFn_alphanumeric,
  type TableFeatures,
  tableFeatures,
} from '@tanstack/react-table';
import type { ReactNode } from 'react';
import { Missing } from '@/components/ui/marks';

declare module '@tanstack/react-table' {
  interface ColumnMeta<
    in out TFeatures extends TableFeatures,
    in out TData extends RowData,
    TValue extends CellData = CellData,
  > {
    /** It says which row this is, so it stays in view while the table scrolls sideways. */
    namesRow?: boolean;
    /** Right-aligned with tabular digits. */
    numeric?: boolean;
    /** For the header and every cell, such as a width. */
    className?: string;
    /** Shown after the header, such as a direction mark. */
    mark?: ReactNode;
    /** A one-line explanation beside the header. */
    hint?: string;
    /** What the word filter searches. Defaults to the value, where that is text. */
    text?: (row: TData) => string;
    /** The order of the values in a sort, a filter and a grouping, where it is not alphabetical. */
    order?: readonly string[];
    /** What the filter's values are, where the header does not say: `dataset` under "Recorded on". */
    facetName?: string;
    /** Words for a filter's value, where that is an id. */
    facetLabel?: (value: string) => string;
    /** It filters and groups without being shown. */
    hidden?: boolean;
    /** The table offers no filter for it, because the page has one. */
    groupsOnly?: boolean;
  }
}

export const features = tableFeatures({
  columnFacetingFeature,
  columnFilteringFeature,
  columnGroupingFeature,
  columnVisibilityFeature,
  globalFilteringFeature,
  rowSelectionFeature,
  rowSortingFeature,
  facetedUniqueValues: createFacetedUniqueValues(),
  filteredRowModel: createFilteredRowModel(),
  groupedRowModel: createGroupedRowModel(),
  sortedRowModel: createSortedRowModel(),
});

export type Features = typeof features;

/** A column's id names it in the address: `sort=-id`, and with `enableColumnFilter`, `id=value` and `group=id`. */
export const columnHelper = <Data extends RowData>() => createColumnHelper<Features, Data>();

const isMissing = (value: unknown) => value === null || value === undefined || Number.isNaN(value);

/** Missing values are last both ways, and the digits in a text count as numbers. */
function compareRows<Data extends RowData>(a: Row<Features, Data>, b: Row<Features, Data>, id: string): number {
  const [first, second] = [a.getValue(id), b.getValue(id)];
  if (typeof first === 'number' && typeof second === 'number' && !Number.isNaN(first - second)) return first - second;
  const column = a.table.getColumn(id)!;
  if (isMissing(first) || isMissing(second))
    return (+isMissing(first) - +isMissing(second)) * (column.getIsSorted() === 'desc' ? -1 : 1);
  const order = column.columnDef.meta?.order;
  return order ? order.indexOf(String(first)) - order.indexOf(String(second)) : sortFn_alphanumeric(a, b, id);
}

export const defaultColumn = <Data extends RowData>(): Partial<ColumnDef<Features, Data>> => ({
  cell: ({ getValue }) => getValue<ReactNode>() ?? <Missing />,
  sortFn: compareRows,
  sortUndefined: 'last',
  enableColumnFilter: false,
  enableGlobalFilter: false,
  filterFn: (row, id, wanted: string) => row.getUniqueValues(id).includes(wanted),
});
