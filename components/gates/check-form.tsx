'use client';

import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { useSend } from '@/components/ui/send-json';
import type { GateCheck } from '@/lib/services/views/gates/types';
import { apiHref, gateHref } from '@/lib/view/links';

/** The ids of the checks that the page lists. */
type Listed = { listed: GateCheck['check_id'][] };

/** Checks the form's `report` against its `gate`. A period or a later page may leave the new check out of the list. */
function CheckForm({ listed, children }: Listed & { children: ReactNode }) {
  const [made, setMade] = useState<GateCheck>();
  const { send, pending, error } = useSend();

  async function check(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const reply = await send<GateCheck>('POST', apiHref(['gates', String(form.get('gate')), 'checks']), {
      report_id: String(form.get('report')).trim(),
    });
    setMade(reply);
  }

  return (
    <form onSubmit={check} className="flex flex-col gap-2 print:hidden">
      <div className="flex flex-wrap items-center gap-2">
        {children}
        <Button
          type="submit"
          disabled={pending}
          title="A check is kept for good, and its report can no longer be deleted."
        >
          Check
        </Button>
      </div>
      <ErrorNotice error={error} />
      <div role="status" className="empty:hidden">
        {made && !pending && !listed.includes(made.check_id) && (
          <Notice
            tone={made.passed ? 'good' : 'warn'}
            title={`${made.report_id} ${made.passed ? 'passed' : 'did not pass'}.`}
          >
            The check is not among those listed here.{' '}
            <a className="underline" href={gateHref(made.gate_id)}>
              Show the latest checks
            </a>
          </Notice>
        )}
      </div>
    </form>
  );
}

export function ChooseGate({ report, gates, listed }: Listed & { report: string; gates: string[] }) {
  return (
    <CheckForm listed={listed}>
      <input type="hidden" name="report" value={report} />
      <Field inline label="Gate">
        <Select name="gate" aria-label="Gate" className="max-w-64">
          {gates.map((gate) => (
            <option key={gate} value={gate}>
              {gate}
            </option>
          ))}
        </Select>
      </Field>
    </CheckForm>
  );
}

export function ChooseReport({
  gate,
  reports,
  listed,
}: Listed & { gate: string; reports: { id: string; system: string }[] }) {
  const list = useId();
  return (
    <CheckForm listed={listed}>
      <input type="hidden" name="gate" value={gate} />
      <Field inline label="Report">
        <Input
          name="report"
          required
          list={list}
          autoComplete="off"
          placeholder="A report id"
          className="w-44 sm:w-72"
        />
      </Field>
      <datalist id={list}>
        {reports.map(({ id, system }) => (
          <option key={id} value={id} label={system} />
        ))}
      </datalist>
    </CheckForm>
  );
}
