import type { ReactNode } from 'react';
import { ReportGates } from '@/components/gates/report-gates';
import { FailureDownloads } from '@/components/samples/failure-downloads';
import { ButtonLink } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Card, Facts, Section } from '@/components/ui/section';
import { Term } from '@/components/ui/term';
import type { Period } from '@/lib/domain/periods';
import type { ReportPage } from '@/lib/services/views/report/page';
import { formatCount, formatTime, plural } from '@/lib/view/format';
import { compareHref, taskHref } from '@/lib/view/links';
import { CoverageTable } from './coverage-table';
import { Findings } from './findings';
import { Headline } from './headline';
import { InFull } from './in-full';
import { Judges } from './judges';
import { MetricsTable } from './metrics-table';
import { type Place, placeIn } from './place';
import { Snapshot } from './snapshot';

function RecordFacts({ view: { report, supersedes }, period }: { view: ReportPage; period: Period }) {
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
  view: ReportPage;
  query: Place['query'];
  period: Period;
  canWrite: boolean;
  /** What reviewers make of its values. */
  corrected: ReactNode;
}

export function ReportTab({ view, query, period, canWrite, corrected }: Props) {
  const { report, datasets, previous, unjudged, can_fail: canFail, configuration, notes } = view;
  const id = report.report_id;
  const place = placeIn(id, query, period.query);
  const count = datasets.pager.total;
  const only = count === 1 ? datasets.rows[0]! : null;
  const downloads = view.has_download && (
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
      {count < view.task_datasets && (
        <p className="text-muted">
          Showing one of the task's datasets.{' '}
          <a className="link" href={taskHref(id, period.query)}>
            Show all {view.task_datasets}
          </a>
        </p>
      )}
      {only ? (
        <Headline dataset={only} place={place} canWrite={canWrite} actions={actions} />
      ) : (
        <Section
          title={plural(count, 'dataset')}
          note={
            <>
              Each on its <Term name="primary">primary metric</Term>. Coverage is in items.
            </>
          }
          actions={actions}
        >
          {unjudged && (
            <p className="text-warn wrap-anywhere">
              Nothing says which scores fail on {plural(unjudged.count, 'dataset')}, so only errored samples count as
              failures there.{' '}
              <a className="link" href={place.samples({ dataset: unjudged.first.dataset })}>
                Set a {unjudged.first.failures.needs} for {unjudged.first.dataset}
              </a>
            </p>
          )}
          {coverage}
        </Section>
      )}
      {corrected}
      <Findings view={view} place={place} />
      {isGated && gates}
      {notes.length > 0 && (
        <Section title="Notes">
          <ul className="list-disc pl-5 wrap-anywhere">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
          {view.more_notes > 0 && <InFull id={id}>It has {plural(view.more_notes, 'more note')}.</InFull>}
        </Section>
      )}
      <MetricsTable view={view} place={place} />
      <div className="grid items-start gap-5 lg:grid-cols-2 print:flex print:flex-col print:items-stretch">
        <Section title="Configuration" id="configuration">
          <Card>
            <Snapshot snapshot={configuration.snapshot} />
          </Card>
          {datasets.rows.length < count && (
            <InFull id={id}>
              These are the {formatCount(datasets.rows.length)} of {plural(count, 'dataset')} that the table above
              shows. The others follow its pages.
            </InFull>
          )}
          {configuration.is_cut && <InFull id={id}>Very long settings are cut here.</InFull>}
        </Section>
        <div className="flex min-w-0 flex-col gap-5">
          {only && (
            <Section title="Coverage" note="In items">
              {coverage}
            </Section>
          )}
          {!isGated && gates}
          {view.judges.length > 0 && <Judges view={view} />}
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
