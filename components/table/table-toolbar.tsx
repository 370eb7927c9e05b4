import type { Column, ReactTable, RowData } from '@tanstack/react-table';
import { type ReactNode, useMemo } from 'react';
import { Select } from '@/components/ui/field';
import { FilterInput } from '@/components/ui/filter-input';
import { formatCount } from '@/lib/view/format';
import { facetLabel, facetName, facetOrder } from './facets';
import type { Features } from './features';

const CHOSEN = 'border-accent bg-accent-soft text-accent';

function FacetSelect<Data extends RowData>({ column }: { column: Column<Features, Data> }) {
  const chosen = String(column.getFilterValue() ?? '');
  const counts = column.getFacetedUniqueValues();
  const options = useMemo(() => {
    const values = [...new Set<string>([...counts.keys(), chosen])].filter(Boolean);
    return values.sort(facetOrder(column)).map((value) => (
      <option key={value} value={value}>
        {facetLabel(column, value)}
      </option>
    ));
  }, [column, counts, chosen]);
  if (options.length === 0) return null;
  return (
    <Select
      aria-label={`Filter by ${facetName(column)}`}
      value={chosen}
      onChange={(event) => column.setFilterValue(event.target.value)}
      className={`max-w-40 field-sizing-content ${chosen && CHOSEN}`}
    >
      <option value="">Any {facetName(column)}</option>
      {options}
    </Select>
  );
}

interface Props<Data extends RowData> {
  label: string;
  table: ReactTable<Features, Data>;
  shown: number;
  children?: ReactNode;
}

export function TableToolbar<Data extends RowData>({ label, table, shown, children }: Props<Data>) {
  const facets = table.getAllLeafColumns().filter((column) => column.getCanFilter());
  const [group = ''] = table.state.grouping;
  return (
    <div className="flex flex-wrap items-center gap-2 print:hidden">
      <FilterInput
        label={`Filter ${label.toLowerCase()}`}
        value={table.state.globalFilter}
        onChange={(event) => table.setGlobalFilter(event.target.value)}
      />
      {facets
        .filter((column) => !column.columnDef.meta?.groupsOnly)
        .map((column) => (
          <FacetSelect key={column.id} column={column} />
        ))}
      {facets.length > 0 && (
        <Select
          aria-label="Group by"
          value={group}
          onChange={(event) => table.setGrouping([event.target.value])}
          className={`field-sizing-content ${group ? CHOSEN : ''}`}
        >
          <option value="">No grouping</option>
          {facets.map((column) => (
            <option key={column.id} value={column.id}>
              Group by {facetName(column)}
            </option>
          ))}
        </Select>
      )}
      <output className="px-1 text-muted">{`${formatCount(shown)} shown`}</output>
      {children && <div className="ml-auto flex flex-wrap items-center gap-2">{children}</div>}
    </div>
  );
}
