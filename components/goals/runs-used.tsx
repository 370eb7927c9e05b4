'use client';

import { useMemo } from 'react';
import { DataTable } from '@/components/table/data-table';
import { columnHelper } from '@/components/table/features';
import type { Group } from '@/lib/services/views/goals/types';
import { formatTime } from '@/lib/view/format';
import { RunLinks } from './run-links';

const column = columnHelper<Group['arms'][number]>();

const runColumns = (zone: string) =>
  column.columns([
    column.accessor('label', { id: 'arm', header: 'Arm', meta: { className: 'min-w-40 font-medium wrap-anywhere' } }),
    column.accessor('measured_at', {
      header: `Last measured (${zone})`,
      sortDescFirst: true,
      meta: { className: 'whitespace-nowrap tabular-nums' },
      cell: ({ getValue }) => formatTime(getValue(), zone),
    }),
    column.display({
      id: 'runs',
      header: 'Runs used',
      meta: { className: 'min-w-64', text: (arm) => arm.runs.join(' ') },
      cell: ({ row }) => <RunLinks arm={row.original} />,
    }),
  ]);

export function RunsUsed({ group, zone, partial }: { group: Group; zone: string; partial: boolean }) {
  const columns = useMemo(() => runColumns(zone), [zone]);
  return (
    <>
      <p className="text-muted">
        An arm's value comes from its completed runs of the fullest size, pooled as repeats. Smaller and unfinished runs
        never dilute it, nor do runs from before its score last really changed.
      </p>
      <DataTable
        label="Runs used"
        data={group.arms}
        columns={columns}
        getRowId={(arm) => arm.label}
        partial={partial}
      />
    </>
  );
}
