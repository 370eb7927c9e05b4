import type { ReactNode } from 'react';
import { Answer } from '@/components/goals/answer';
import type { PeriodQuery } from '@/lib/domain/periods';
import { asGroup } from '@/lib/services/views/goals/suite-group';
import type { Suite } from '@/lib/services/views/goals/suite-types';
import { shortNamesIn } from '@/lib/view/short-names';

interface Props {
  suite: Suite;
  period: PeriodQuery;
  notes?: string[];
  /** The address of the suite's ranking, narrowed to one status. */
  statusHref: (status: string) => string;
  children?: ReactNode;
}

/** A suite's verdict, with how the best rows stand to the baseline or the front-runner. */
export function SuiteAnswer({ suite, period, notes = [], statusHref, children }: Props) {
  const short = shortNamesIn(suite.systems);
  return (
    <Answer group={asGroup(suite)} period={period} notes={notes} canWrite={false} statusHref={statusHref}>
      {children ?? (
        <ul className="flex list-disc flex-col gap-0.5 pl-5 marker:text-muted">
          {suite.summary.map((sentence) => (
            <li key={sentence}>{short(sentence)}</li>
          ))}
        </ul>
      )}
    </Answer>
  );
}
