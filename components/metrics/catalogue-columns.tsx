import { Fragment } from 'react';
import { columnHelper } from '@/components/table/features';
import { GLOSSARY } from '@/components/ui/glossary';
import { DirectionMark, JudgeMark, Missing } from '@/components/ui/marks';
import type { PeriodQuery } from '@/lib/domain/periods';
import { formatCount, plural } from '@/lib/view/format';
import { armsHref, datasetHref, goalHref, metricHref } from '@/lib/view/links';
import { type MetricRow, NO_FRAMEWORK } from './metric-row';
import { RoleBadge } from './role-badge';

/** A cell names this many datasets or goals, and leaves the rest to the metric's page. */
const NAMED = 12;
const ROLES = ['decides', 'weighs', 'describes'];

interface Context {
  period: PeriodQuery;
  scorings: boolean;
  hasFamilies: boolean;
  /** The rows are one page, so the menu of all datasets stands above the table. */
  partial: boolean;
  titles: Map<string, string>;
}

/** Lets a framework's long id wrap after its prefix and before its variant. */
function breakable(id: string) {
  const [, prefix, name, variant] = /^([^.]*\.)?([^:]*)(.*)$/s.exec(id)!;
  return prefix ? (
    <>
      {prefix}
      <wbr />
      {name}
      <wbr />
      {variant}
    </>
  ) : (
    id
  );
}

function More({ row, total, period }: { row: MetricRow; total: number; period: PeriodQuery }) {
  return (
    total > NAMED && (
      <a href={metricHref(row.id, period)} className="link">
        {` and ${formatCount(total - NAMED)} more`}
      </a>
    )
  );
}

function recordedOn(row: MetricRow, { period }: Context) {
  if (row.recorded_on.length === 0) return <Missing reason="No arm records it yet" />;
  const shown = row.recorded_on.filter(([dataset]) => dataset === (row.scope?.dataset ?? dataset));
  return (
    <div className="recorded-on">
      {shown.slice(0, NAMED).map(([dataset, arms]) => (
        <span key={dataset}>
          <a href={datasetHref(dataset, { ...period, metric: row.id })}>{dataset}</a>{' '}
          <a href={armsHref({ metric: row.id, dataset, scorings: true, tz: period.tz })}>{plural(arms, 'arm')}</a>{' '}
        </span>
      ))}
      <More row={row} total={shown.length} period={period} />
    </div>
  );
}

function goalsUsing(row: MetricRow, { period, titles }: Context) {
  if (row.role === 'describes') return <Missing reason="No goal uses it" />;
  const links = (ids: string[]) => (
    <>
      {ids.slice(0, NAMED).map((id, place) => (
        <Fragment key={id}>
          {place > 0 && '; '}
          <a href={goalHref(id, period)} className="link-quiet">
            {titles.get(id)}
          </a>
        </Fragment>
      ))}
      <More row={row} total={ids.length} period={period} />
    </>
  );
  return (
    <>
      {row.decides.length > 0 && <div className="font-medium">{links(row.decides)}</div>}
      {row.weighs.length > 2 ? (
        <details className="text-muted">
          <summary>weighed by {plural(row.weighs.length, 'goal')}</summary>
          {links(row.weighs)}
        </details>
      ) : (
        row.weighs.length > 0 && <div className="text-muted">weighed by {links(row.weighs)}</div>
      )}
    </>
  );
}

function countedArmsHref({ id, scope }: MetricRow, { period, scorings }: Context) {
  const without = scope?.framework === NO_FRAMEWORK && { framework: null, without: 'framework' };
  return armsHref({ metric: id, ...scope, ...without, ...period, scorings: scorings || null });
}

const column = columnHelper<MetricRow>();

const familyColumn = column.accessor('in_families', {
  id: 'family',
  header: 'Family',
  enableSorting: false,
  enableColumnFilter: true,
  getUniqueValues: (row) => [...new Set(row.in_families.map(([, , , family]) => family))],
  meta: { hidden: true },
});

export function catalogueColumns(context: Context) {
  const { period, titles } = context;
  const goalsOf = (row: MetricRow) => [...row.decides, ...row.weighs];
  return column.columns([
    column.accessor('id', {
      id: 'metric',
      header: 'Metric',
      meta: { className: 'w-[14%] min-w-36 wrap-anywhere sm:min-w-48' },
      cell: ({ getValue }) => (
        <a href={metricHref(getValue(), period)} className="link-quiet font-mono text-xs text-accent">
          {breakable(getValue())}
        </a>
      ),
    }),
    column.accessor('role', {
      header: 'Role',
      enableColumnFilter: true,
      meta: { hint: GLOSSARY.role, order: ROLES, className: 'w-24 max-sm:hidden' },
      cell: ({ getValue }) => <RoleBadge value={getValue()} />,
    }),
    column.accessor('description', {
      header: 'What it measures',
      meta: { className: 'min-w-52 wrap-anywhere sm:min-w-72' },
      cell: ({ row: { original: row } }) => (
        <>
          {row.description ?? (
            <a href={metricHref(row.id, period)} className="link-quiet text-muted">
              Not described yet
            </a>
          )}{' '}
          {row.validated !== null && <JudgeMark of={row} />}
        </>
      ),
    }),
    column.accessor('better', {
      id: 'direction',
      header: 'Better',
      enableColumnFilter: true,
      getUniqueValues: (row) => [row.better ?? 'unknown'],
      meta: { facetName: 'direction', text: (row) => row.better ?? 'unknown', className: 'w-24' },
      cell: ({ row: { original: row } }) =>
        row.better ? (
          <DirectionMark better={row.better} />
        ) : (
          <a href={metricHref(row.id, period)} className="link whitespace-nowrap">
            Which way?
          </a>
        ),
    }),
    column.accessor((row) => row.recorded_on.reduce((sum, [, arms]) => sum + arms, 0), {
      id: 'dataset',
      header: 'Recorded on',
      sortDescFirst: true,
      enableColumnFilter: true,
      getUniqueValues: (row) => row.recorded_on.map(([dataset]) => dataset),
      meta: {
        facetName: 'dataset',
        groupsOnly: context.partial,
        hint: 'Every arm that has the metric, per dataset and for all time, rescored and judged arms included.',
        text: (row) => row.recorded_on.map(([dataset, arms]) => `${dataset} ${plural(arms, 'arm')}`).join(' '),
        className: 'w-[26%] min-w-60',
      },
      cell: ({ row }) => recordedOn(row.original, context),
    }),
    column.accessor((row) => goalsOf(row).length || null, {
      id: 'goal',
      header: 'Decides · weighs',
      sortDescFirst: true,
      enableColumnFilter: true,
      getUniqueValues: goalsOf,
      meta: {
        facetName: 'goal',
        facetLabel: (id) => titles.get(id) ?? id,
        text: (row) =>
          [row.weighs.length > 0 ? 'weighed by' : '', ...goalsOf(row).map((id) => `${id} ${titles.get(id)}`)].join(' '),
        className: 'w-[14%] min-w-44 text-xs leading-5 wrap-anywhere',
      },
      cell: ({ row }) => goalsUsing(row.original, context),
    }),
    column.accessor('arms_in_period', {
      id: 'arms',
      header: 'Arms in period',
      meta: { numeric: true, text: (row) => String(row.arms_in_period), className: 'w-28' },
      cell: ({ row, getValue }) => (
        <a href={countedArmsHref(row.original, context)} className="link">
          {formatCount(getValue())}
        </a>
      ),
    }),
    ...(context.hasFamilies ? [familyColumn] : []),
    column.accessor('recorded_by', {
      id: 'framework',
      header: 'Framework',
      enableSorting: false,
      enableColumnFilter: true,
      getUniqueValues: (row) => row.recorded_by.map((framework) => framework ?? NO_FRAMEWORK),
      meta: {
        hidden: true,
        facetLabel: (framework) => (framework === NO_FRAMEWORK ? 'Tables and scripts' : framework),
      },
    }),
  ]);
}
