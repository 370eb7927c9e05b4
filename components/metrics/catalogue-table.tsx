'use client';

import { useMemo } from 'react';
import { DataTable } from '@/components/table/data-table';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { Catalogue } from '@/lib/services/views/catalogue/catalogue';
import { catalogueColumns } from './catalogue-columns';
import type { MetricRow } from './metric-row';

interface Props extends Pick<Catalogue, 'goals' | 'scorings'> {
  rows: MetricRow[];
  period: PeriodQuery;
}

export function CatalogueTable({ rows, goals, period, scorings }: Props) {
  const columns = useMemo(
    () => catalogueColumns({ period, scorings, titles: new Map(goals.map(({ id, title }) => [id, title])) }),
    [goals, period, scorings],
  );
  return <DataTable label="Metrics" data={rows} columns={columns} getRowId={(row) => row.id} defaultSort="metric" />;
}
