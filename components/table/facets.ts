import type { Column, RowData } from '@tanstack/react-table';
import { byText } from '@/lib/domain/decision/order';
import type { Features } from './features';

export function facetName<Data extends RowData>({ columnDef: { meta, header } }: Column<Features, Data>): string {
  return meta?.facetName ?? String(header).toLowerCase();
}

/** The empty value stands for the rows that have none. */
export function facetLabel<Data extends RowData>(column: Column<Features, Data>, value: string): string {
  return value === '' ? `No ${facetName(column)}` : (column.columnDef.meta?.facetLabel?.(value) ?? value);
}

export function facetOrder<Data extends RowData>(column: Column<Features, Data>) {
  const order = column.columnDef.meta?.order;
  return (a: string, b: string) =>
    +(a === '') - +(b === '') ||
    (order ? order.indexOf(a) - order.indexOf(b) : byText(facetLabel(column, a), facetLabel(column, b)));
}
