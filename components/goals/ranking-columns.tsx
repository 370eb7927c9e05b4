import { extentOf, IntervalBar } from '@/components/charts/interval-bar';
import type { Column } from '@/components/table/column';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { GLOSSARY } from '@/components/ui/glossary';
import { DirectionMark, Missing, Value } from '@/components/ui/marks';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { MetricChoice } from '@/lib/services/reading/arms/readings';
import type { ArmStatus, Group, RankingRow } from '@/lib/services/views/goals/types';
import { formatCount, formatFraction, formatInterval } from '@/lib/view/format';
import { taskHref } from '@/lib/view/links';
import { LOOKS, lookOf } from './arm-look';
import { briefReason } from './brief-reason';
import { evenWidth } from './even-width';
import { axisFormat, valueFormat } from './formats';

const STATUSES: ArmStatus[] = ['leader', 'contender', 'undecided', 'untested', 'behind', 'out'];

const ONE_LINE = 20;

const metricHeader = (header: string, { better, judged }: Pick<MetricChoice, 'better' | 'judged'>) => ({
  header,
  className: header.length > ONE_LINE ? 'min-w-52 wrap-anywhere' : 'whitespace-nowrap',
  numeric: true,
  firstSort: better === 'lower' ? ('asc' as const) : ('desc' as const),
  mark: (
    <>
      <DirectionMark better={better} compact />
      {judged && <Badge title={GLOSSARY.judge}>judge</Badge>}
    </>
  ),
});

function ArmName({ arm, group, period }: { arm: RankingRow; group: Group; period: PeriodQuery }) {
  return (
    <span className="flex flex-wrap items-center gap-x-1.5">
      <a className="link-quiet font-medium wrap-anywhere" href={taskHref(arm.task_id, period)}>
        {arm.label}
      </a>
      {arm.label === group.recommended && (
        <Badge className="bg-good! text-surface!" title={GLOSSARY.recommended}>
          recommended
        </Badge>
      )}
      {arm.label === group.baseline && <Badge>baseline</Badge>}
      {arm.marks.map((mark) => (
        <Badge key={mark} tone="warn" title="Not comparable with public leaderboards">
          {mark}
        </Badge>
      ))}
    </span>
  );
}

function weighedColumns(group: Group): Column<RankingRow>[] {
  return group.axes.flatMap((axis, index) => {
    if (group.arms.every((arm) => arm.weighed[index] === null)) return [];
    const format = axisFormat(group, index);
    return {
      id: `${axis.stat}_${axis.metric}`,
      ...metricHeader(axis.label, axis),
      value: (arm) => arm.weighed[index],
      cell: (arm) => <Value value={arm.weighed[index]} format={format} />,
    };
  });
}

export function rankingColumns(
  group: Group,
  period: PeriodQuery,
  onOpen: (arm: RankingRow) => void,
): Column<RankingRow>[] {
  const { metric, arms } = group;
  const format = valueFormat(group);
  const longNames = arms.some(({ label }) => label.length > 2 * ONE_LINE);
  const extent = extentOf(arms.flatMap((arm) => [arm.value, ...(arm.ci ?? [])]));
  const fractionOf = ({ hits, n }: RankingRow) => (hits === null ? '' : formatFraction(hits, n));
  const padded = evenWidth(arms.map(fractionOf));
  const intervalOf = ({ ci }: RankingRow) => (ci ? formatInterval(ci, format) : '');
  const paddedInterval = evenWidth(arms.map(intervalOf));
  const leading = arms.find((arm) => arm.label === group.leader)?.value;
  return [
    {
      id: 'rank',
      header: '#',
      numeric: true,
      firstSort: 'asc',
      value: (arm) => arm.rank,
      cell: (arm) => arm.rank ?? <Missing reason="Not ranked" />,
      className: 'w-8 pl-0! text-muted',
    },
    {
      id: 'arm',
      header: 'Arm',
      value: (arm) => arm.label,
      cell: (arm) => <ArmName arm={arm} group={group} period={period} />,
      className: longNames ? 'min-w-56 lg:min-w-96 print:min-w-36' : 'min-w-36 lg:min-w-60 print:min-w-32',
    },
    {
      id: 'value',
      ...metricHeader(metric.id, metric),
      value: (arm) => arm.value,
      cell: (arm) => <Value value={arm.value} format={format} note={padded(fractionOf(arm))} />,
    },
    {
      id: 'interval',
      header: '95% interval',
      hint: `${GLOSSARY.interval} The line is the leader, and the shaded band the margin.`,
      className: 'w-[19%]',
      cell: (arm) =>
        arm.value !== null && (
          <div className="flex items-start gap-2">
            <span
              aria-hidden="true"
              className="shrink-0 text-xs leading-5 whitespace-nowrap text-muted tabular-nums max-xl:hidden"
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
    },
    {
      id: 'n',
      header: 'n',
      hint: GLOSSARY.n,
      numeric: true,
      value: (arm) => arm.n,
      cell: (arm) =>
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
    },
    ...weighedColumns(group),
    {
      id: 'status',
      header: 'Status',
      hint: STATUSES.map((status) => `${status}: ${GLOSSARY[status]}`).join('\n'),
      value: (arm) => STATUSES.indexOf(arm.status),
      text: (arm) => arm.status,
      facet: (arm) => arm.status,
      facetOrder: STATUSES,
      cell: (arm) => <StatusBadge status={arm.status} title={GLOSSARY[arm.status]} />,
    },
    {
      id: 'reason',
      header: 'Why',
      text: (arm) => arm.reason,
      className: 'min-w-56 print:min-w-24',
      cell: (arm) => (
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
    },
  ];
}
