import { extentOf, IntervalBar } from '@/components/charts/interval-bar';
import { BrokenMark } from '@/components/report/broken-mark';
import { SettingsLine } from '@/components/settings/settings-line';
import { columnHelper } from '@/components/table/features';
import { selectColumn } from '@/components/table/selection';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { GLOSSARY } from '@/components/ui/glossary';
import { DirectionMark, JudgeMark, Missing, Value } from '@/components/ui/marks';
import { STATUSES } from '@/lib/domain/decision/statuses';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import type { Group, RankingRow } from '@/lib/services/views/goals/types';
import { formatCount, formatFraction, formatInterval } from '@/lib/view/format';
import { taskHref } from '@/lib/view/links';
import { marking } from '@/lib/view/score-text';
import { shortNames } from '@/lib/view/short-names';
import { LOOKS, lookOf } from './arm-look';
import { briefReason } from './brief-reason';
import { evenWidth } from './even-width';
import { axisFormat, valueFormat } from './formats';

const ONE_LINE = 20;

const column = columnHelper<RankingRow>();

const metricHeader = (header: string, metric: Omit<MetricChoice, 'id'>) => ({
  header,
  sortDescFirst: metric.better !== 'lower',
  meta: {
    numeric: true,
    className: header.length > ONE_LINE ? 'min-w-36 wrap-anywhere 2xl:min-w-52' : undefined,
    mark: (
      <>
        <DirectionMark better={metric.better} compact />
        {metric.judged && <JudgeMark of={metric} compact />}
      </>
    ),
  },
});

export function ArmBadges({ arm, group }: { arm: RankingRow; group: Group }) {
  return (
    <>
      {arm.label === group.recommended && (
        <Badge className="bg-good! text-surface!" title={GLOSSARY.recommended}>
          recommended
        </Badge>
      )}
      {arm.label === group.baseline && <Badge>baseline</Badge>}
      {arm.broken[0] && (
        <BrokenMark
          cause={arm.broken[0].cause}
          href={taskHref(arm.broken[0].task_id, { dataset: group.dataset })}
          label={arm.runs.length > 1 ? `${arm.broken.length} of ${arm.runs.length} runs broken` : undefined}
        />
      )}
      {arm.marks.map((mark) => (
        <Badge key={mark} tone="warn" title="Not comparable with public leaderboards">
          {mark}
        </Badge>
      ))}
    </>
  );
}

function ArmName({ arm, name, group, period }: { arm: RankingRow; name: string; group: Group; period: PeriodQuery }) {
  return (
    <span className="flex flex-wrap items-center gap-x-1.5">
      <a
        className="link-quiet font-medium wrap-anywhere"
        title={arm.label}
        href={taskHref(arm.task_id, { ...period, dataset: group.dataset })}
      >
        {name}
      </a>
      <ArmBadges arm={arm} group={group} />
      <SettingsLine label={arm.label} settings={arm.settings} />
    </span>
  );
}

export function weighedColumns<Row extends RankingRow>(group: Group) {
  return group.axes.flatMap((axis, index) => {
    if (group.arms.every((arm) => arm.weighed[index] === null)) return [];
    const format = axisFormat(group, index);
    return columnHelper<Row>().accessor((arm) => arm.weighed[index], {
      id: `${axis.stat}_${axis.metric}`,
      ...metricHeader(axis.label, axis),
      cell: ({ getValue, row }) => <Value value={getValue()} format={marking(format, axis.metric, row.original)} />,
    });
  });
}

/** It only groups. The filter by family is the page's, since it changes the decision. */
export function familyColumn<Row extends RankingRow>(arms: readonly Row[]) {
  if (arms.every(({ family }) => family === null)) return [];
  return [
    columnHelper<Row>().accessor((arm) => arm.family ?? 'No family', {
      id: 'family',
      header: 'Family',
      enableColumnFilter: true,
      meta: { hidden: true, groupsOnly: true },
    }),
  ];
}

export function statusColumn<Row extends RankingRow>() {
  return columnHelper<Row>().accessor((arm): RankingRow['status'] => arm.status, {
    id: 'status',
    header: 'Status',
    enableColumnFilter: true,
    meta: { order: STATUSES, hint: STATUSES.map((status) => `${status}: ${GLOSSARY[status]}`).join('\n') },
    cell: ({ getValue }) => <StatusBadge status={getValue()} title={GLOSSARY[getValue()]} />,
  });
}

export function rankingColumns(group: Group, period: PeriodQuery, onOpen: (arm: RankingRow) => void) {
  const { metric, arms } = group;
  const format = valueFormat(group);
  const short = shortNames(arms.map(({ system }) => system));
  const nameOf = ({ system, label }: RankingRow) => short(system, label);
  const longNames = arms.some((arm) => nameOf(arm).length > 2 * ONE_LINE);
  const extent = extentOf(arms.flatMap((arm) => [arm.value, ...(arm.ci ?? [])]));
  const fractionOf = ({ hits, n }: RankingRow) => (hits === null ? '' : formatFraction(hits, n));
  const padded = evenWidth(arms.map(fractionOf));
  const intervalOf = ({ ci }: RankingRow) => (ci ? formatInterval(ci, format) : '');
  const paddedInterval = evenWidth(arms.map(intervalOf));
  const leading = arms.find((arm) => arm.label === group.leader)?.value;
  return column.columns([
    selectColumn<RankingRow>((arm) => arm.label),
    column.accessor('rank', {
      header: '#',
      sortDescFirst: false,
      meta: { numeric: true, className: 'w-8 pl-0! text-muted' },
      cell: ({ getValue }) => getValue() ?? <Missing reason="Not ranked" />,
    }),
    column.accessor('label', {
      id: 'arm',
      header: 'Arm',
      meta: { namesRow: true, className: longNames ? 'w-96 min-w-48 print:min-w-36' : 'w-60 min-w-36 print:min-w-32' },
      cell: ({ row }) => <ArmName arm={row.original} name={nameOf(row.original)} group={group} period={period} />,
    }),
    column.accessor('value', {
      ...metricHeader(metric.id, metric),
      cell: ({ row: { original: arm } }) => (
        <Value value={arm.value} format={marking(format, metric.id, arm)} note={padded(fractionOf(arm))} />
      ),
    }),
    column.display({
      id: 'interval',
      header: '95% interval',
      meta: {
        hint: `${GLOSSARY.interval} The line is the leader, and the shaded band the margin.`,
        className: 'w-[19%]',
      },
      cell: ({ row: { original: arm } }) =>
        arm.value !== null && (
          <div className="flex items-start gap-2">
            <span
              aria-hidden="true"
              className="shrink-0 text-xs leading-5 whitespace-nowrap text-muted tabular-nums max-[87.5rem]:hidden"
            >
              {paddedInterval(intervalOf(arm))}
            </span>
            <IntervalBar
              value={arm.value}
              ci={arm.ci}
              extent={extent}
              band={group.margin_band}
              line={leading}
              label={intervalOf(arm) || 'No interval'}
              className={LOOKS[lookOf(arm, group)].colour}
            />
          </div>
        ),
    }),
    column.accessor('n', {
      header: 'n',
      meta: { numeric: true, hint: GLOSSARY.n },
      cell: ({ row: { original: arm } }) =>
        arm.n === null ? (
          <Missing />
        ) : (
          <a
            className="link-quiet"
            href={taskHref(arm.task_id, { tab: 'samples', dataset: group.dataset, metric: metric.id, ...period })}
          >
            {formatCount(arm.n)}
          </a>
        ),
    }),
    ...weighedColumns<RankingRow>(group),
    ...familyColumn<RankingRow>(group.arms),
    statusColumn<RankingRow>(),
    column.accessor('reason', {
      header: 'Why',
      enableSorting: false,
      meta: { className: 'min-w-44 print:min-w-24' },
      cell: ({ row: { original: arm } }) => (
        <button
          type="button"
          title={arm.reason}
          aria-haspopup="dialog"
          onClick={() => onOpen(arm)}
          className="link-quiet -my-0.5 block w-full py-0.5 text-left text-muted wrap-anywhere"
        >
          {briefReason(arm, group, format)}
        </button>
      ),
    }),
  ]);
}
