import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { JudgeMark } from '@/components/ui/marks';
import type { Period } from '@/lib/domain/periods';
import type { PastCheck } from '@/lib/services/views/gates/types';
import { coverageWords, valueWords, verdictWord } from '@/lib/services/views/gates/words';
import { actorText } from '@/lib/view/audit-text';
import { formatTime } from '@/lib/view/format';
import { compareHref, compareSystemsHref, taskHref } from '@/lib/view/links';
import { suiteTerms } from '@/lib/view/suite-terms';

interface Props {
  result: PastCheck;
  period: Period;
  open?: boolean;
  /** Names the check among those beside it. */
  children: ReactNode;
}

/** One check as a line, which opens on every requirement with its value and reason. */
export function CheckResult({ result, period, open, children }: Props) {
  const { report_id, digest } = result;
  return (
    <details open={open} className="border-b px-4 py-2 wrap-anywhere last:border-b-0">
      <summary className="marker:text-muted">
        <StatusBadge status={verdictWord(result)} /> <span className="px-1 font-medium">{children}</span>{' '}
        <span className="whitespace-nowrap text-muted">{formatTime(result.checked_at, period.zone)}</span>
        {result.checked_by && <span className="text-muted"> by {actorText(result.checked_by)}</span>}
        {result.since.map((change) => (
          <Badge key={change} tone="warn" className="ml-2">
            {change} since
          </Badge>
        ))}
      </summary>
      <ul className="flex flex-col gap-2 py-2">
        {[...result.checks.entries()].map(([at, check]) => (
          <li key={at} className="flex gap-2">
            <span className={clsx('w-14 shrink-0 font-medium', check.passed ? 'text-good' : 'text-bad')}>
              {check.passed ? 'met' : 'not met'}
            </span>
            <div className="min-w-0 grow">
              {check.requirement} {check.reading?.kind === 'llm_judge' && <JudgeMark of={check.reading} />}
              <p className="text-muted">
                {check.reason}{' '}
                {check.baseline?.difference != null && check.baseline.report_id !== report_id && (
                  <a
                    className="link"
                    href={
                      check.datasets
                        ? compareSystemsHref({
                            a: check.baseline.report_id,
                            b: report_id,
                            ...suiteTerms(result.gate.require[at]!),
                          })
                        : compareHref({
                            a: check.baseline.report_id,
                            b: report_id,
                            dataset: check.dataset,
                            metric: check.metric,
                          })
                    }
                  >
                    Compare them
                  </a>
                )}
              </p>
            </div>
            {check.value != null && <strong className="num font-medium">{valueWords(check)}</strong>}
          </li>
        ))}
      </ul>
      <p className="text-xs text-muted">
        {coverageWords(result.gate)}. Report{' '}
        <a className="link" href={taskHref(report_id, period.query)}>
          {report_id}
        </a>
        ,{' '}
        {digest ? (
          <>
            digest <code>{digest}</code>
          </>
        ) : (
          'not sealed at the time'
        )}
        .
      </p>
    </details>
  );
}
