import { Card, Section } from '@/components/ui/section';
import type { Period } from '@/lib/domain/periods';
import type { ReportView } from '@/lib/services/views/report/view';
import { gatesHref } from '@/lib/view/links';
import { ChooseGate } from './check-form';
import { CheckResult } from './check-result';

type Props = ReportView['gates'] & { id: string; running: boolean; period: Period; canWrite: boolean };

/** A report's latest check against each gate, and a way to make one. */
export function ReportGates({ id, checks, gates, running, period, canWrite }: Props) {
  const passed = checks.filter((check) => check.passed).length;
  const changed = checks.some((check) => check.passed && check.since.length > 0) ? ', with changes since' : '';
  const note =
    checks.length > 0
      ? `Passed ${passed} of ${checks.length} checked${changed}`
      : gates.length > 0
        ? `Not checked yet${running ? '. A task passes none until it has completed.' : ''}`
        : "No gate is about this task's datasets";
  return (
    <Section
      id="gates"
      title="Gates"
      note={note}
      actions={
        <>
          {canWrite && gates.length > 0 && (
            <ChooseGate report={id} gates={gates} listed={checks.map((check) => check.check_id)} />
          )}
          <a className="link" href={gatesHref(period.query)}>
            All gates
          </a>
        </>
      }
    >
      {checks.length > 0 && (
        <Card className="p-0!">
          {checks.map((check, at) => (
            <CheckResult key={check.check_id} result={check} period={period} open={at === 0}>
              {check.gate_id}
            </CheckResult>
          ))}
        </Card>
      )}
    </Section>
  );
}
