import { numeric, PlainTable } from '@/components/table/plain-table';
import { DirectionMark, JudgeMark, Missing, Value } from '@/components/ui/marks';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { GoalSummary, GroupSummary } from '@/lib/services/views/goals/types';
import { columnFormat, formatCount, listedFew, plural } from '@/lib/view/format';
import { datasetHref, goalHref, metricHref } from '@/lib/view/links';
import { distinction } from './formats';
import { NoRecommendation } from './open-verdict';
import { shortLabels } from './short-labels';

interface Props {
  goal: GoalSummary;
  period: PeriodQuery;
}

function Outcome({ goal, group, period }: Props & { group: GroupSummary }) {
  const format = columnFormat([group.leader_value, group.recommended_value], goal.decides.id);
  const short = shortLabels(group);
  const others = goal.groups.filter(({ dataset }) => dataset === group.dataset).length - 1;
  const address = goalHref(goal.id, { ...period, ranking: group === goal.groups[0] ? null : group.title });
  const pick = (label: string | null, value: number | null, className: string) =>
    label === null ? (
      <Missing reason="None" />
    ) : (
      <>
        <span className={`block wrap-anywhere ${className}`} title={label}>
          {short(label)}
        </span>
        <span className="text-muted">
          <Value value={value} format={format} />
        </span>
      </>
    );
  return (
    <>
      <td className="min-w-40">
        {group.recommended === null ? (
          <NoRecommendation group={group} metric={goal.decides.id} />
        ) : (
          pick(group.recommended, group.recommended_value, 'font-semibold text-good')
        )}
      </td>
      <td className="min-w-40">{pick(group.leader, group.leader_value, '')}</td>
      <td className="min-w-72 text-muted wrap-anywhere">{short(group.headline)}</td>
      <td className="min-w-56 wrap-anywhere">
        <a className="link-quiet" href={group.dataset ? datasetHref(group.dataset, period) : address}>
          {group.dataset || `The mean of ${listedFew(goal.datasets)}`}
        </a>
        {others > 0 && (
          <span className="block text-muted">
            {distinction(group)};{' '}
            <a className="link" href={address}>
              {plural(others, 'other ranking')}
            </a>
          </span>
        )}
      </td>
      <td className="num">
        <a className="link" href={address}>
          {formatCount(group.arms)}
        </a>
      </td>
    </>
  );
}

function Name({ goal: { id, title, decides, weighs }, period }: Props) {
  return (
    <>
      <a className="link font-medium" href={goalHref(id, period)}>
        {title}
      </a>
      <span className="block text-muted">
        <a className="link-quiet" href={metricHref(decides.id, period)}>
          <code>{decides.id}</code>
        </a>{' '}
        <DirectionMark better={decides.better} compact /> {decides.judged && <JudgeMark of={decides} compact />} decides
        {weighs.length > 0 && `; weighs ${weighs.join(', ')}`}
      </span>
    </>
  );
}

/** A row for each of the goal's datasets, with the first of that dataset's rankings. */
function GoalRows({ goal, period }: Props) {
  const firsts = goal.groups.filter(
    (group, index, all) => all.findIndex(({ dataset }) => dataset === group.dataset) === index,
  );
  const name = (
    <th scope="row" rowSpan={firsts.length > 1 ? firsts.length : undefined} className="w-[27%] min-w-56 wrap-anywhere">
      <Name goal={goal} period={period} />
    </th>
  );
  if (firsts.length === 0) {
    return (
      <tr>
        {name}
        <td colSpan={5} className="text-muted wrap-anywhere">
          No runs on {goal.datasets.join(', ')} in this period.
        </td>
      </tr>
    );
  }
  return firsts.map((group, index) => (
    <tr key={group.title}>
      {index === 0 && name}
      <Outcome goal={goal} group={group} period={period} />
    </tr>
  ));
}

export function GoalTable({ goals, period }: { goals: GoalSummary[]; period: PeriodQuery }) {
  return (
    <PlainTable
      label="Goals"
      className="[&_tbody>tr>*]:py-2.5"
      headings={[
        'Goal',
        { label: 'Recommended', term: 'recommended' },
        { label: 'Leader', term: 'leader' },
        'Why',
        'Dataset',
        numeric('Arms'),
      ]}
    >
      {goals.map((goal) => (
        <GoalRows key={goal.id} goal={goal} period={period} />
      ))}
    </PlainTable>
  );
}
