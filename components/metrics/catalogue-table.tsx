'use client';

import { useCallback, useMemo } from 'react';
import { DataTable } from '@/components/table/data-table';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { Catalogue } from '@/lib/services/views/catalogue/catalogue';
import { catalogueColumns } from './catalogue-columns';
import { countedWithin, type MetricRow } from './metric-row';

interface Props extends Pick<Catalogue, 'goals' | 'scorings'> {
  rows: MetricRow[];
  /** The rows are one page of those that the server found. */
  partial: boolean;
  period: PeriodQuery;
}

export function CatalogueTable({ rows, partial, goals, period, scorings }: Props) {
  const hasFamilies = rows.some(({ in_families }) => in_families.length > 0);
  const columns = useMemo(
    () =>
      catalogueColumns({
        period,
        scorings,
        hasFamilies,
        partial,
        titles: new Map(goals.map(({ id, title }) => [id, title])),
      }),
    [goals, period, scorings, hasFamilies, partial],
  );
  const narrow = useCallback(
    (row: MetricRow, facets: Record<string, string>) => countedWithin(row, facets, goals),
    [goals],
  );
  return (
    <DataTable
      label="Metrics"
      data={rows}
      columns={columns}
      getRowId={(row) => row.id}
      defaultSort="metric"
      narrow={narrow}
      partial={partial}
    />
  );
}
