'use client';

import { useMemo } from 'react';
import { usePeriodQuery } from '@/components/period/use-period-query';
import { DataTable } from '@/components/table/data-table';
import { columnHelper } from '@/components/table/features';
import { GLOSSARY } from '@/components/ui/glossary';
import { Missing } from '@/components/ui/marks';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { DatasetSummary } from '@/lib/services/reading/datasets';
import { formatCount, formatTime } from '@/lib/view/format';
import { armsHref, datasetHref, goalHref, tasksHref } from '@/lib/view/links';

const column = columnHelper<DatasetSummary>();

function datasetColumns(period: PeriodQuery, zone: string) {
  const link = (address: string, text: string, className = 'link-quiet') => (
    <a key={address} className={className} href={address}>
      {text}
    </a>
  );
  return column.columns([
    column.accessor('name', {
      header: 'Dataset',
      meta: { className: 'min-w-48 wrap-anywhere' },
      cell: ({ getValue }) => link(datasetHref(getValue(), period), getValue(), 'link font-medium'),
    }),
    column.display({
      id: 'goals',
      header: 'Goals',
      meta: { className: 'min-w-48 wrap-anywhere', text: (row) => row.goals.map(({ title }) => title).join(' ') },
      cell: ({ row }) =>
        row.original.goals.length === 0 ? (
          <Missing reason="No goal" />
        ) : (
          row.original.goals.map(({ id, title }) => link(goalHref(id, period), title, 'link-quiet block'))
        ),
    }),
    column.accessor('arms', {
      header: 'Arms',
      meta: { numeric: true, hint: `${GLOSSARY.arm} Rescored and judged arms count here.` },
      cell: ({ row, getValue }) =>
        link(armsHref({ ...period, dataset: row.original.name, scorings: true }), formatCount(getValue())),
    }),
    column.accessor('runs', {
      header: 'Runs',
      meta: { numeric: true },
      cell: ({ row, getValue }) => link(tasksHref({ ...period, dataset: row.original.name }), formatCount(getValue())),
    }),
    column.accessor('last_run_at', {
      id: 'last_run',
      header: 'Last run',
      meta: { numeric: true },
      cell: ({ getValue }) => formatTime(getValue(), zone),
    }),
  ]);
}

export function DatasetTable({ datasets, zone }: { datasets: DatasetSummary[]; zone: string }) {
  const period = usePeriodQuery();
  const columns = useMemo(() => datasetColumns(period, zone), [period, zone]);
  return (
    <DataTable label="Datasets" data={datasets} columns={columns} getRowId={(row) => row.name} defaultSort="name" />
  );
}
