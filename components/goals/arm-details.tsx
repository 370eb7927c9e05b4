import { StatusBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { GLOSSARY } from '@/components/ui/glossary';
import { Difference, Value } from '@/components/ui/marks';
import { Facts } from '@/components/ui/section';
import { Hint, Term } from '@/components/ui/term';
import type { Group, RankingRow } from '@/lib/services/views/goals/types';
import { formatDifference, formatInterval, formatP, formatPercent, formatTime, plural } from '@/lib/view/format';
import { compareHref, type Query, taskHref } from '@/lib/view/links';
import { valueFormat } from './formats';
import { RunLinks } from './run-links';

type Fact = Parameters<typeof Facts>[0]['facts'][number];

function testFact(label: string, p: number | null, meaning: string): Fact[] {
  if (p === null) return [];
  const value = (
    <>
      p {formatP(p)}, unadjusted <Hint about={label} text={`${meaning} ${GLOSSARY.holm}`} />
    </>
  );
  return [[label, value]];
}

interface Props {
  arm: RankingRow;
  group: Group;
  zone: string;
  compareQuery: Query;
}

/** Everything behind one row of a ranking. */
export default function ArmDetails({ arm, group, zone, compareQuery }: Props) {
  const format = valueFormat(group);
  const leader = group.arms.find(({ label }) => label === group.leader);
  const namesake = group.arms.find((other) => other !== arm && other.system === arm.system);
  const facts: Fact[] = [
    [
      group.metric.id,
      <Value key="value" value={arm.value} format={format} note={arm.ci && formatInterval(arm.ci, format)} />,
    ],
  ];
  if (arm.n !== null)
    facts.push(['Scored on', `${plural(arm.n, 'item')}, ${formatPercent(arm.coverage)} of the fullest arm's`]);
  if (arm.difference !== null && arm !== leader) {
    const interval = arm.difference_ci && formatInterval(arm.difference_ci, (end) => formatDifference(end, format));
    facts.push([
      'Against the leader',
      <span key="difference">
        <Difference
          value={arm.difference}
          format={format}
          better={group.metric.better}
          conclusive={arm.status === 'behind'}
        />{' '}
        <span className="text-muted">
          {interval} {arm.shared !== null && `on ${plural(arm.shared, 'shared item')}`}
          {arm.evidence === 'unpaired' && <Term name="unpaired">unpaired</Term>}
        </span>
      </span>,
    ]);
  }
  facts.push(
    ...testFact('Differs from the leader', arm.p, GLOSSARY.p),
    ...testFact('Within the margin', arm.p_noninferior, GLOSSARY.p_noninferior),
    ['Last measured', `${formatTime(arm.measured_at, zone)} ${zone}`],
    ['Runs used', <RunLinks key="runs" arm={arm} />],
  );
  return (
    <div className="flex flex-col gap-4">
      <p className="text-base wrap-anywhere">
        <StatusBadge status={arm.status} /> {arm.reason}
      </p>
      <Facts facts={facts} />
      <div className="flex flex-wrap gap-2">
        {leader && leader !== arm && (
          <ButtonLink variant="primary" href={compareHref({ a: leader.task_id, b: arm.task_id, ...compareQuery })}>
            Compare with the leader
          </ButtonLink>
        )}
        {namesake && (
          <ButtonLink href={`${compareHref({ a: namesake.task_id, b: arm.task_id, ...compareQuery })}#configuration`}>
            See how its settings differ
          </ButtonLink>
        )}
        <ButtonLink href={taskHref(arm.task_id, { dataset: group.dataset })}>
          Open the {arm.runs.length > 1 && 'latest '}report
        </ButtonLink>
      </div>
    </div>
  );
}
