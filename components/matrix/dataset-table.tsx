'use client';

import { useMemo } from 'react';
import { usePeriodQuery } from '@/components/period/use-period-query';
import type { Column } from '@/components/table/column';
import { DataTable } from '@/components/table/data-table';
import { GLOSSARY } from '@/components/ui/glossary';
import { Missing } from '@/components/ui/marks';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { DatasetSummary } from '@/lib/services/reading/datasets';
import { formatCount, formatTime } from '@/lib/view/format';
import { armsHref, datasetHref, goalHref, tasksHref } from '@/lib/view/links';

function datasetColumns(period: PeriodQuery, zone: string): Column<DatasetSummary>[] {
  const link = (address: string, text: string, className = 'link-quiet') => (
    <a key={address} className={className} href={address}>
      {text}
    </a>
  );
  return [
    {
      id: 'name',
      header: 'Dataset',
      className: 'min-w-48 wrap-anywhere',
      value: (row) => row.name,
      cell: (row) => link(datasetHref(row.name, period), row.name, 'link font-medium'),
    },
    {
      id: 'goals',
      header: 'Goals',
      className: 'min-w-48 wrap-anywhere',
      text: (row) => row.goals.map(({ title }) => title).join(' '),
      cell: ({ goals }) =>
        goals.length === 0 ? (
          <Missing reason="No goal" />
        ) : (
          goals.map(({ id, title }) => link(goalHref(id, period), title, 'link-quiet block'))
        ),
    },
    {
      id: 'arms',
      header: 'Arms',
      hint: `${GLOSSARY.arm} Rescored and judged arms count here.`,
      numeric: true,
      value: (row) => row.arms,
      cell: (row) => link(armsHref({ ...period, dataset: row.name, scorings: true }), formatCount(row.arms)),
    },
    {
      id: 'runs',
      header: 'Runs',
      numeric: true,
      value: (row) => row.runs,
      cell: (row) => link(tasksHref({ ...period, dataset: row.name }), formatCount(row.runs)),
    },
    {
      id: 'last_run',
      header: 'Last run',
      numeric: true,
      value: (row) => row.last_run_at,
      cell: (row) => formatTime(row.last_run_at, zone),
    },
  ];
}

export function DatasetTable({ datasets, zone }: { datasets: DatasetSummary[]; zone: string }) {
  const period = usePeriodQuery();
  const columns = useMemo(() => datasetColumns(period, zone), [period, zone]);
  return <DataTable label="Datasets" rows={datasets} columns={columns} rowId={(row) => row.name} defaultSort="name" />;
}
