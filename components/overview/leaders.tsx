import clsx from 'clsx';
import { NoRecommendation } from '@/components/goals/open-verdict';
import { shortLabels } from '@/components/goals/short-labels';
import { PlainTable } from '@/components/table/plain-table';
import { Empty } from '@/components/ui/empty';
import { DirectionMark, Missing, Value } from '@/components/ui/marks';
import { Section } from '@/components/ui/section';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { GoalSummary, GroupSummary } from '@/lib/services/views/goals/types';
import type { Overview } from '@/lib/services/views/overview/overview';
import { columnFormat, plural } from '@/lib/view/format';
import { goalHref, goalsHref, type Query } from '@/lib/view/links';
import { validationMark } from '@/lib/view/validation-text';

function Arm({
  label,
  value,
  group,
  metric,
  className,
}: {
  label: string | null;
  value: number | null;
  group: GroupSummary;
  metric: string;
  className?: string;
}) {
  if (label === null) return <Missing reason={group.headline} />;
  return (
    <>
      <div title={label} className={clsx('line-clamp-2', className)}>
        {shortLabels(group)(label)}
      </div>
      <div className="text-xs text-muted">
        <Value value={value} format={columnFormat([group.leader_value, group.recommended_value], metric)} />
      </div>
    </>
  );
}

function GoalRow({ goal, query }: { goal: GoalSummary; query: Query }) {
  // A goal's groups are never ranked together, so the one that its page opens with stands for it.
  const group = goal.groups[0];
  const metric = goal.decides.id;
  return (
    <tr className="wrap-anywhere *:min-w-24 sm:*:min-w-36">
      <td>
        <a href={goalHref(goal.id, query)} className="link font-medium">
          {goal.title}
        </a>
        <div className="text-xs text-muted">
          {metric} <DirectionMark compact better={goal.decides.better} />
          {goal.decides.judged && ` by a judge (${validationMark(goal.decides)})`}
          {group && ` on ${group.title}`}
          {goal.total_groups > 1 && `, the first of ${goal.total_groups} rankings`}
        </div>
      </td>
      {group ? (
        <>
          <td>
            {group.recommended === null ? (
              <NoRecommendation group={group} metric={metric} />
            ) : (
              <Arm
                label={group.recommended}
                value={group.recommended_value}
                group={group}
                metric={metric}
                className="font-semibold text-good"
              />
            )}
          </td>
          <td>
            <Arm label={group.leader} value={group.leader_value} group={group} metric={metric} />
          </td>
        </>
      ) : (
        <td colSpan={2} className="text-muted">
          Not measured in this period
        </td>
      )}
    </tr>
  );
}

export function Leaders({
  goals: { goals, total },
  period,
  family,
}: Pick<Overview, 'goals' | 'family'> & { period: PeriodQuery }) {
  if (total === 0) {
    return (
      <Section title="Goals">
        <Empty title="No goals yet">
          <p className="max-w-sm">
            A goal says which metric decides and what is weighed against it. Open a dataset's ranking to save it as one.
          </p>
        </Empty>
      </Section>
    );
  }
  const all = (
    <a href={goalsHref(period)} className="link">
      {plural(total, 'goal')}
    </a>
  );
  return (
    <Section title="Goals" actions={all}>
      <PlainTable
        label="The leader of each goal"
        headings={['Goal', { label: 'Recommended', term: 'recommended' }, { label: 'Leader', term: 'leader' }]}
      >
        {goals.map((goal) => (
          <GoalRow key={goal.id} goal={goal} query={{ ...period, family }} />
        ))}
      </PlainTable>
    </Section>
  );
}
