'use client';

import { useMemo } from 'react';
import type { Column } from '@/components/table/column';
import { DataTable } from '@/components/table/data-table';
import { DirectionMark } from '@/components/ui/marks';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { Plugin } from '@/lib/services/views/catalogue/plugins';
import { metricHref, metricsHref } from '@/lib/view/links';
import { KIND_NAMES } from './metric-row';

const kindOf = ({ kind }: Plugin) => kind && KIND_NAMES[kind];

function pluginColumns(period: PeriodQuery): Column<Plugin>[] {
  return [
    {
      id: 'plugin',
      header: 'Plugin id',
      value: (plugin) => plugin.id,
      className: 'min-w-56 wrap-anywhere',
      cell: ({ id, metrics }) => (
        <a
          href={metrics.length === 1 ? metricHref(metrics[0]!, period) : metricsHref({ ...period, q: id })}
          className="link-quiet font-mono text-xs text-accent"
        >
          {id}
        </a>
      ),
    },
    {
      id: 'framework',
      header: 'Framework',
      value: (plugin) => plugin.framework,
      facet: (plugin) => plugin.framework,
      className: 'whitespace-nowrap',
    },
    { id: 'kind', header: 'Kind', value: kindOf, facet: kindOf },
    { id: 'name', header: 'Native metric', value: (plugin) => plugin.name, cell: ({ name }) => <code>{name}</code> },
    {
      id: 'direction',
      header: 'Direction',
      value: (plugin) => plugin.better,
      facet: (plugin) => plugin.better ?? 'unknown',
      cell: ({ better }) => <DirectionMark better={better} />,
    },
    { id: 'aggregation', header: 'Aggregation', value: (plugin) => plugin.aggregation },
  ];
}

export function PluginsTable({ plugins, period }: { plugins: Plugin[]; period: PeriodQuery }) {
  const columns = useMemo(() => pluginColumns(period), [period]);
  return (
    <DataTable
      label="Plugins"
      rows={plugins}
      columns={columns}
      rowId={(plugin) => plugin.metrics[0]!}
      defaultSort="plugin"
    />
  );
}
