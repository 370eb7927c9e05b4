'use client';

import { useMemo } from 'react';
import { extentOf, IntervalBar } from '@/components/charts/interval-bar';
import { LOOKS, lookOf } from '@/components/goals/arm-look';
import { valueFormat } from '@/components/goals/formats';
import { ArmBadges, familyColumn, statusColumn, weighedColumns } from '@/components/goals/ranking-columns';
import { SettingsLine } from '@/components/settings/settings-line';
import { DataTable } from '@/components/table/data-table';
import { columnHelper } from '@/components/table/features';
import { DownloadLink } from '@/components/ui/button';
import { GLOSSARY } from '@/components/ui/glossary';
import { Difference, Missing, Value } from '@/components/ui/marks';
import { SIGNIFICANCE } from '@/lib/domain/decision/significance';
import { asGroup } from '@/lib/services/views/goals/suite-group';
import type { Suite, SuiteRowView } from '@/lib/services/views/goals/suite-types';
import { formatDifference, formatInterval, formatPercent } from '@/lib/view/format';
import { apiHref, compareSystemsHref, type Query, taskHref } from '@/lib/view/links';
import { shortNames } from '@/lib/view/short-names';

const column = columnHelper<SuiteRowView>();
const labelOf = (row: SuiteRowView) => row.label;

interface Props {
  suite: Suite;
  /** The route that gives this suite. */
  source: { path: string[]; query: Query };
  /** What a comparison of two of its rows needs, to show the same figures. */
  compareQuery: Query;
}

function suiteColumns(suite: Suite, compareQuery: Query) {
  const { systems, reference } = suite;
  const group = asGroup(suite);
  const format = valueFormat(group);
  const signed = (value?: number | null) => formatDifference(value, format);
  const short = shortNames(systems.map(({ system }) => system));
  const extent = extentOf(systems.flatMap((row) => [row.value, ...(row.ci ?? [])]));
  const leading = systems.find(({ label }) => label === suite.leader)?.value;
  const against = reference === suite.baseline ? 'baseline' : 'front-runner';
  return column.columns([
    column.accessor('rank', {
      header: '#',
      sortDescFirst: false,
      meta: { numeric: true, className: 'w-8 text-muted' },
      cell: ({ getValue }) => getValue() ?? <Missing reason="Not ranked" />,
    }),
    column.accessor('label', {
      id: 'system',
      header: 'System',
      meta: { namesRow: true, className: 'w-96 min-w-40' },
      cell: ({ row: { original: row } }) => (
        <span className="flex flex-wrap items-center gap-x-1.5">
          <a className="link-quiet font-medium wrap-anywhere" title={row.label} href={taskHref(row.task_id)}>
            {short(row.system, row.label)}
          </a>
          <ArmBadges arm={row} group={group} />
          <SettingsLine label={row.label} settings={row.settings} />
        </span>
      ),
    }),
    column.accessor('value', {
      header: 'Mean',
      meta: { numeric: true, hint: suite.metric.description ?? undefined },
      cell: ({ row: { original: row } }) => (
        <Value value={row.value} format={format} note={row.ci && formatInterval(row.ci, format)} />
      ),
    }),
    column.display({
      id: 'interval',
      header: '95% interval',
      meta: {
        hint: `${GLOSSARY.interval} The line is the leader, and the shaded band the margin.`,
        className: 'w-[14%]',
      },
      cell: ({ row: { original: row } }) =>
        row.value !== null && (
          <IntervalBar
            {...{ value: row.value, ci: row.ci, extent, band: suite.margin_band, line: leading }}
            label={row.ci ? formatInterval(row.ci, format) : 'No interval'}
            className={LOOKS[lookOf(row, group)].colour}
          />
        ),
    }),
    column.accessor((row) => row.versus?.difference, {
      id: 'difference',
      header: `Against the ${against}`,
      meta: { numeric: true },
      cell: ({
        row: {
          original: { versus, label },
        },
      }) =>
        versus && (
          <a
            className="link-quiet whitespace-nowrap"
            href={compareSystemsHref({ ...compareQuery, a: reference, b: label })}
          >
            <Difference
              value={versus.difference}
              format={format}
              better="higher"
              conclusive={(versus.p ?? 1) <= SIGNIFICANCE}
            />
            {versus.ci && <span className="pl-1 text-xs text-muted"> {formatInterval(versus.ci, signed)}</span>}
          </a>
        ),
    }),
    column.accessor((row) => row.versus?.retained, {
      id: 'retained',
      header: 'Retained',
      meta: { numeric: true, hint: `Its mean as a share of the ${against}'s.` },
      cell: ({
        row: {
          original: { versus },
        },
      }) => versus && formatPercent(versus.retained),
    }),
    column.accessor((row) => row.versus?.wins, {
      id: 'wins',
      header: 'Won–lost',
      meta: {
        numeric: true,
        hint: `The datasets on which its value is better and worse than the ${against}'s, by however little.`,
      },
      cell: ({
        row: {
          original: { versus, label },
        },
      }) =>
        versus && (
          <a className="link" href={compareSystemsHref({ ...compareQuery, a: reference, b: label })}>
            {versus.wins}–{versus.losses}
          </a>
        ),
    }),
    column.accessor((row) => row.versus?.worst?.difference, {
      id: 'worst',
      header: 'Loses most on',
      meta: { className: 'min-w-36 wrap-anywhere' },
      cell: ({
        row: {
          original: { versus, status, reason },
        },
      }) =>
        status === 'out' && !versus ? (
          <span className="text-muted">{reason}</span>
        ) : (
          versus?.worst && (
            <>
              {versus.worst.column}{' '}
              <span className="text-xs whitespace-nowrap text-muted">{signed(versus.worst.difference)}</span>
            </>
          )
        ),
    }),
    ...weighedColumns<SuiteRowView>(group),
    ...familyColumn(suite.systems),
    statusColumn<SuiteRowView>(),
  ]);
}

export function SuiteRanking({ suite, source, compareQuery }: Props) {
  const columns = useMemo(() => suiteColumns(suite, compareQuery), [suite, compareQuery]);
  const download = (format: string) => apiHref(source.path, { ...source.query, format });
  return (
    <DataTable
      label="Systems"
      data={suite.systems}
      columns={columns}
      getRowId={labelOf}
      rowClassName={(row) => (row.label === suite.recommended ? 'bg-good-soft' : undefined)}
      toolbar={
        <>
          <DownloadLink href={download('csv')}>CSV</DownloadLink>
          <DownloadLink href={download('md')}>Markdown</DownloadLink>
          <DownloadLink href={download('html')}>HTML</DownloadLink>
        </>
      }
    />
  );
}
