'use client';

import { useMemo } from 'react';
import { columnHelper } from '@/components/table/features';
import { PagedTable } from '@/components/table/paged-table';
import { StatusBadge } from '@/components/ui/badge';
import { GLOSSARY } from '@/components/ui/glossary';
import { Missing } from '@/components/ui/marks';
import type { ArmList } from '@/lib/services/views/catalogue/arms';
import { formatCount, formatTime } from '@/lib/view/format';
import { datasetHref, taskHref, tasksHref } from '@/lib/view/links';
import { shortNames } from '@/lib/view/short-names';

type ListedArm = ArmList['arms'][number];

const column = columnHelper<ListedArm>();
const latestOf = (arm: ListedArm) => arm.runs[0]!;

function armColumns(arms: ListedArm[], period: ArmList['period'], metric?: string) {
  const short = shortNames(arms.map(({ system }) => system));
  const reportHref = (arm: ListedArm) => taskHref(latestOf(arm).task_id, period.query);
  const runsHref = (arm: ListedArm) =>
    arm.runs.length === 1 ? reportHref(arm) : tasksHref({ ...period.query, system: arm.system, dataset: arm.dataset });
  return column.columns([
    column.accessor('system', {
      header: 'System',
      meta: { className: 'min-w-48 wrap-anywhere' },
      cell: ({ row: { original: arm } }) => (
        <>
          <a href={reportHref(arm)} title={arm.label} className="link-quiet font-medium">
            {short(arm.system, arm.label)}
          </a>{' '}
          {!arm.runs.some((run) => run.finished) && <StatusBadge status="unfinished" />}
        </>
      ),
    }),
    column.accessor('dataset', {
      header: 'Dataset',
      meta: { className: 'min-w-40 wrap-anywhere' },
      cell: ({ row: { original: arm } }) => (
        <>
          <a href={datasetHref(arm.dataset, { ...period.query, metric })} className="link-quiet">
            {arm.dataset}
          </a>
          {arm.revision && <span className="text-muted">{` @ ${arm.revision}`}</span>}
        </>
      ),
    }),
    column.accessor('scoring', {
      header: 'Scoring',
      meta: { hint: GLOSSARY.scoring, className: 'min-w-28 wrap-anywhere' },
      cell: ({ getValue }) => getValue() || <span className="text-muted">measurement</span>,
    }),
    column.accessor('framework', {
      header: 'Framework',
      meta: { className: 'whitespace-nowrap' },
      cell: ({ getValue }) => getValue() ?? <Missing reason="A table or a script" />,
    }),
    column.accessor('runs', {
      header: 'Runs',
      meta: { numeric: true },
      cell: ({ row: { original: arm } }) => (
        <a href={runsHref(arm)} className="link">
          {formatCount(arm.runs.length)}
        </a>
      ),
    }),
    column.accessor((arm) => latestOf(arm).started_at, {
      header: 'Latest run',
      meta: { numeric: true },
      cell: ({ getValue }) => formatTime(getValue(), period.zone),
    }),
  ]);
}

/** `metric` is what a dataset's link ranks by. */
export function ArmsTable({ list: { arms, period }, metric }: { list: ArmList; metric?: string }) {
  const columns = useMemo(() => armColumns(arms, period, metric), [arms, period, metric]);
  return (
    <PagedTable
      label="Arms"
      data={arms}
      columns={columns}
      getRowId={(arm) => `${latestOf(arm).task_id}\n${arm.dataset}`}
    />
  );
}
