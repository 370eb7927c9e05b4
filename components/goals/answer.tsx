import clsx from 'clsx';
import type { ReactNode } from 'react';
import { DirectionControl } from '@/components/definitions/direction-control';
import { GLOSSARY } from '@/components/ui/glossary';
import { DirectionMark, JudgeMark } from '@/components/ui/marks';
import { Term } from '@/components/ui/term';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { ArmStatus, Group } from '@/lib/services/views/goals/types';
import { plural } from '@/lib/view/format';
import { agreementHref, metricHref, taskHref } from '@/lib/view/links';
import { shortNamesIn } from '@/lib/view/short-names';
import { VerdictBadge } from './open-verdict';
import { Savings } from './savings';

interface Props {
  group: Group;
  period: PeriodQuery;
  notes: string[];
  canWrite: boolean;
  /** The address of the ranking, narrowed to one status. */
  statusHref: (status: ArmStatus) => string;
  children?: ReactNode;
}

const TALLIED: ArmStatus[] = ['contender', 'undecided', 'untested', 'behind', 'out'];

/** To the labels that the judge stands on, or else to where the first arm's can be given. */
function AgreementLink({ group: { metric, dataset, arms } }: Pick<Props, 'group'>) {
  const { report = arms[0]?.task_id, metric: judge = metric.id, dataset: own = dataset } = metric.agreement ?? {};
  return (
    own && (
      <a className="link" href={agreementHref({ report, judge, dataset: own })}>
        {metric.agreement ? 'See its agreement with people' : 'Measure it against people'}
      </a>
    )
  );
}

function Tally({ group, statusHref }: Pick<Props, 'group' | 'statusHref'>) {
  const counts = TALLIED.map((status) => ({
    status,
    arms: group.arms.filter((arm) => arm.status === status).length,
  })).filter(({ arms }) => arms > 0);
  if (!group.leader || counts.length === 0) return null;
  return (
    <p className="flex flex-wrap items-baseline gap-x-2.5 text-muted">
      <span>
        Besides the <Term name="leader">leader</Term>:
      </span>
      {counts.map(({ status, arms }) => (
        <a key={status} className="link leading-6" title={GLOSSARY[status]} href={statusHref(status)}>
          {plural(arms, status, status === 'contender' ? 'contenders' : status)}
        </a>
      ))}
    </p>
  );
}

export function Answer({ group, period, notes, canWrite, statusHref, children }: Props) {
  const { metric, judge } = group;
  const { subject, claim, grounds } = group.answer;
  const arm = group.arms.find(({ label }) => label === subject);
  const short = shortNamesIn(group.arms);
  const savings = group.savings.filter((saving, index, all) => saving.label !== all[index - 1]?.label);
  return (
    <section
      aria-label="The answer"
      className={clsx(
        'flex flex-col gap-x-8 gap-y-3 rounded-lg border border-l-4 bg-surface px-4 py-3 xl:flex-row',
        group.recommended ? 'border-l-good' : 'border-dashed border-line-strong',
      )}
    >
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
        <p className="text-lg leading-snug tracking-tight">
          <VerdictBadge {...group} />{' '}
          {arm && (
            <a
              href={taskHref(arm.task_id, period)}
              title={arm.label}
              className={clsx('link-quiet font-semibold', group.recommended && 'text-good')}
            >
              {short(arm.label)}
            </a>
          )}{' '}
          {short(claim)}
        </p>
        {grounds.length > 0 && <p>{short(grounds.join(' '))}</p>}
        <div className="flex flex-wrap items-baseline justify-between gap-x-6">
          <p className="text-muted">
            {group.dataset && (
              <>
                Decided by{' '}
                <a className="link" href={metricHref(metric.id, period)}>
                  <code>{metric.id}</code>
                </a>{' '}
                <DirectionMark better={metric.better} compact />{' '}
              </>
            )}
            {metric.description}{' '}
            {judge && (
              <>
                <JudgeMark of={metric} /> These scores are the <Term name="judge">opinion</Term> of{' '}
                {judge.model ?? 'a judge model'}, not ground truth. <AgreementLink group={group} />
              </>
            )}
          </p>
          <Tally group={group} statusHref={statusHref} />
        </div>
        {children}
        {notes.length > 0 && <p className="text-warn">{notes.join(' ')}</p>}
        {metric.better === null && canWrite && <DirectionControl metric={metric.id} />}
      </div>
      {savings.length > 0 && (
        <div className="flex min-w-0 flex-col justify-center gap-2.5 border-t pt-3 xl:max-w-[36%] xl:shrink-0 xl:border-t-0 xl:border-l xl:pt-0 xl:pl-6">
          {savings.map((saving) => (
            <Savings key={saving.against} saving={saving} group={group} period={period} />
          ))}
        </div>
      )}
    </section>
  );
}
