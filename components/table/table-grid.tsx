import { flexRender, type ReactTable, type Row, type RowData } from '@tanstack/react-table';
import clsx from 'clsx';
import { memo, useMemo } from 'react';
import { formatCount } from '@/lib/view/format';
import { facetLabel, facetOrder } from './facets';
import type { Features } from './features';
import { HeaderCell } from './header-cell';
import { RowWindow } from './row-window';
import { Sheet } from './sheet';

interface RowProps<Data extends RowData> {
  row: Row<Features, Data>;
  selected: boolean;
  className?: string;
}

function DataRow<Data extends RowData>({ row, selected, className }: RowProps<Data>) {
  return (
    <tr className={selected ? 'bg-accent-soft' : className}>
      {row.getVisibleCells().map((cell) => {
        const { meta, cell: content } = cell.column.columnDef;
        return (
          <td key={cell.column.id} className={clsx(meta?.numeric && 'num', meta?.className) || undefined}>
            {flexRender(content, cell.getContext())}
          </td>
        );
      })}
    </tr>
  );
}
const MemoisedRow = memo(DataRow) as typeof DataRow;

const groupOf = (row: { groupingValue?: unknown }) => String(row.groupingValue ?? '');

interface Props<Data extends RowData> {
  label: string;
  table: ReactTable<Features, Data>;
  rowClassName?: (row: Data) => string | undefined;
}

/** The headers and rows of a table, each group under its heading. */
export function TableGrid<Data extends RowData>({ label, table, rowClassName }: Props<Data>) {
  const columns = table.getVisibleLeafColumns();
  const groupBy = table.getAllLeafColumns().find((column) => column.getIsGrouped());
  const { rows } = table.getRowModel();
  const lines = useMemo(() => {
    if (!groupBy) return rows;
    const order = facetOrder(groupBy);
    return rows.toSorted((a, b) => order(groupOf(a), groupOf(b))).flatMap((group) => [group, ...group.subRows]);
  }, [rows, groupBy]);

  const renderLine = (row: Row<Features, Data>) =>
    groupBy && row.getIsGrouped() ? (
      <tr key={`group\n${row.id}`}>
        <th scope="rowgroup" colSpan={columns.length} className="bg-sunken font-semibold wrap-anywhere">
          <span className="sticky left-3 inline-block max-w-[80vw]">
            {facetLabel(groupBy, groupOf(row))}{' '}
            <span className="pl-1 font-normal text-muted">{formatCount(row.subRows.length)}</span>
          </span>
        </th>
      </tr>
    ) : (
      <MemoisedRow key={row.id} row={row} selected={row.getIsSelected()} className={rowClassName?.(row.original)} />
    );

  return (
    <Sheet label={label} nameColumn={columns.findIndex(({ columnDef }) => columnDef.meta?.namesRow) + 1 || 1}>
      <thead>
        {table.getHeaderGroups().map(({ id, headers }) => (
          <tr key={id}>
            {headers.map((header) => (
              <HeaderCell key={header.id} header={header} />
            ))}
          </tr>
        ))}
      </thead>
      <RowWindow lines={lines} render={renderLine} />
    </Sheet>
  );
}
