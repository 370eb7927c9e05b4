'use client';

import { useMemo } from 'react';
import { DataTable } from '@/components/table/data-table';
import { columnHelper } from '@/components/table/features';
import { DirectionMark } from '@/components/ui/marks';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { Plugin } from '@/lib/services/views/catalogue/plugins';
import { metricHref, metricsHref } from '@/lib/view/links';
import { KIND_NAMES } from './metric-row';

const column = columnHelper<Plugin>();

const pluginHref = ({ id, metrics }: Plugin, period: PeriodQuery) =>
  metrics.length === 1 ? metricHref(metrics[0]!, period) : metricsHref({ ...period, q: id });

function pluginColumns(period: PeriodQuery) {
  return column.columns([
    column.accessor('id', {
      id: 'plugin',
      header: 'Plugin id',
      meta: { className: 'min-w-56 wrap-anywhere' },
      cell: ({ row, getValue }) => (
        <a href={pluginHref(row.original, period)} className="link-quiet font-mono text-xs text-accent">
          {getValue()}
        </a>
      ),
    }),
    column.accessor('framework', {
      header: 'Framework',
      enableColumnFilter: true,
      meta: { className: 'whitespace-nowrap' },
    }),
    column.accessor(({ kind }) => kind && KIND_NAMES[kind], { id: 'kind', header: 'Kind', enableColumnFilter: true }),
    column.accessor('name', { header: 'Native metric', cell: ({ getValue }) => <code>{getValue()}</code> }),
    column.accessor('better', {
      id: 'direction',
      header: 'Direction',
      enableColumnFilter: true,
      getUniqueValues: ({ better }) => [better ?? 'unknown'],
      cell: ({ getValue }) => <DirectionMark better={getValue()} />,
    }),
    column.accessor('aggregation', { header: 'Aggregation' }),
  ]);
}

export function PluginsTable({ plugins, period }: { plugins: Plugin[]; period: PeriodQuery }) {
  const columns = useMemo(() => pluginColumns(period), [period]);
  return (
    <DataTable
      label="Plugins"
      data={plugins}
      columns={columns}
      getRowId={(plugin) => plugin.metrics[0]!}
      defaultSort="plugin"
    />
  );
}
