import { flexRender, type Header, type RowData } from '@tanstack/react-table';
import clsx from 'clsx';
import { Icon } from '@/components/ui/icon';
import { Hint } from '@/components/ui/term';
import type { Features } from './features';

export function HeaderCell<Data extends RowData>({ header }: { header: Header<Features, Data> }) {
  const { column } = header;
  const { mark, hint, numeric, className } = column.columnDef.meta ?? {};
  const label = flexRender(column.columnDef.header, header.getContext());
  const sorted = column.getCanSort() && column.getIsSorted();
  return (
    <th scope="col" aria-sort={sorted ? `${sorted}ending` : undefined} className={className}>
      <div className={clsx('flex items-center gap-0.5', numeric && 'justify-end text-right')}>
        {column.getCanSort() ? (
          <button
            type="button"
            onClick={column.getToggleSortingHandler()}
            className={clsx(
              '-my-1 inline-flex min-h-6 min-w-6 items-center gap-0.5 [text-align:inherit] hover:text-ink',
              numeric && 'justify-end',
              sorted && 'text-ink',
            )}
          >
            {label}
            {sorted && <Icon name="down" className={sorted === 'asc' ? 'rotate-180' : undefined} />}
          </button>
        ) : (
          label
        )}
        {mark}
        {hint && <Hint text={hint} about={String(column.columnDef.header)} />}
      </div>
    </th>
  );
}
