import type { ReactNode } from 'react';
import { ReportGates } from '@/components/gates/report-gates';
import { FailureDownloads } from '@/components/samples/failure-downloads';
import { ButtonLink } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Card, Facts, Section } from '@/components/ui/section';
import { Term } from '@/components/ui/term';
import type { Period } from '@/lib/domain/periods';
import type { ReportView } from '@/lib/services/views/report/view';
import { formatTime, plural } from '@/lib/view/format';
import { compareHref, taskHref } from '@/lib/view/links';
import { CoverageTable } from './coverage-table';
import { Findings } from './findings';
import { Headline } from './headline';
import { Judges } from './judges';
import { MetricsTable } from './metrics-table';
import { type Place, placeIn } from './place';
import { Snapshot } from './snapshot';

function RecordFacts({ view: { report, supersedes }, period }: { view: ReportView; period: Period }) {
  const time = (at: string | null) => at && `${formatTime(at, period.zone)} (${period.zone})`;
  const link = (id: string) => (
    <a key={id} className="link mr-2" href={taskHref(id, period.query)}>
      {id}
    </a>
  );
  const related = Object.entries({
    'Rescore of': report.rescore_of ? [report.rescore_of] : [],
    Supersedes: supersedes,
  });
  const digest = report.digest && (
    <>
      <code>{report.digest}</code> <CopyButton text={report.digest} label="Copy the digest" />
    </>
  );
  return (
    <Facts
      facts={[
        ['Came by', report.origin === 'push' ? 'the push API' : 'import'],
        ['Started', time(report.started_at)],
        ['Finished', report.status === 'running' ? 'not yet' : time(report.finished_at)],
        ...related
          .filter(([, ids]) => ids.length > 0)
          .map(([label, ids]): [string, ReactNode] => [label, ids.map(link)]),
        ['Digest', digest ?? 'none until the task ends'],
      ]}
    />
  );
}

interface Props {
  view: ReportView;
  query: Place['query'];
  period: Period;
  canWrite: boolean;
  /** What reviewers make of its values. */
  corrected: ReactNode;
}

export function ReportTab({ view, query, period, canWrite, corrected }: Props) {
  const { report, datasets, previous } = view;
  const id = report.report_id;
  const place = placeIn(id, query, period.query);
  const only = datasets.length === 1 ? datasets[0]! : null;
  const unjudged = datasets.filter(({ failures }) => failures.needs);
  const canFail =
    unjudged.length === 0 || datasets.some(({ samples, failures }) => samples > 0 && failures.failed !== null);
  const downloads = datasets.some(({ samples, failures }) => (canFail ? samples : failures.errored) > 0) && (
    <FailureDownloads
      id={id}
      name={canFail ? 'Failures' : 'Errored samples'}
      filter={{ dataset: query.dataset }}
      partial={report.status === 'running'}
    />
  );
  const actions = (
    <>
      <ButtonLink href="#configuration">Prompt and settings</ButtonLink>
      {previous && (
        <ButtonLink
          href={compareHref({ a: previous.id, b: id, dataset: previous.dataset })}
          title={`Prompt, settings and scores beside ${previous.id}`}
        >
          Compare with the previous task
        </ButtonLink>
      )}
      {downloads}
    </>
  );
  const coverage = <CoverageTable datasets={datasets} place={place} />;
  const isGated = view.gates.gates.length + view.gates.checks.length > 0;
  const gates = (
    <ReportGates id={id} {...view.gates} running={report.status === 'running'} period={period} canWrite={canWrite} />
  );
  return (
    <>
      {datasets.length < report.coverage.length && (
        <p className="text-muted">
          Showing one of the task's datasets.{' '}
          <a className="link" href={taskHref(id, period.query)}>
            Show all {report.coverage.length}
          </a>
        </p>
      )}
      {only ? (
        <Headline dataset={only} place={place} canWrite={canWrite} actions={actions} />
      ) : (
        <Section
          title={plural(datasets.length, 'dataset')}
          note={
            <>
              Each on its <Term name="primary">primary metric</Term>. Coverage is in items.
            </>
          }
          actions={actions}
        >
          {unjudged.length > 0 && (
            <p className="text-warn wrap-anywhere">
              Nothing says which scores fail on {plural(unjudged.length, 'dataset')}, so only errored samples count as
              failures there.{' '}
              <a className="link" href={place.samples({ dataset: unjudged[0]!.dataset })}>
                Set a {unjudged[0]!.failures.needs} for {unjudged[0]!.dataset}
              </a>
            </p>
          )}
          {coverage}
        </Section>
      )}
      {corrected}
      <Findings explanation={view.explanation} datasets={datasets} place={place} />
      {isGated && gates}
      {report.notes.length > 0 && (
        <Section title="Notes">
          <ul className="list-disc pl-5 wrap-anywhere">
            {[...new Set(report.notes)].map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Section>
      )}
      <MetricsTable datasets={datasets} place={place} />
      <div className="grid items-start gap-5 lg:grid-cols-2 print:flex print:flex-col print:items-stretch">
        <Section title="Configuration" id="configuration">
          <Card>
            <Snapshot snapshot={report.snapshot} dataset={only?.dataset} />
          </Card>
        </Section>
        <div className="flex min-w-0 flex-col gap-5">
          {only && (
            <Section title="Coverage" note="In items">
              {coverage}
            </Section>
          )}
          {!isGated && gates}
          {report.judge && (
            <Judges report={report.report_id} judges={report.judge.panel ?? [report.judge]} dataset={only?.dataset} />
          )}
          <Section title="Record">
            <Card>
              <RecordFacts view={view} period={period} />
            </Card>
          </Section>
        </div>
      </div>
    </>
  );
}
