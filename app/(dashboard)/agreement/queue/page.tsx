import { redirect } from 'next/navigation';
import { QueueMarks } from '@/components/agreement/queue-marks';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { Reviewer } from '@/components/reviews/reviewer';
import { SampleTexts } from '@/components/samples/sample-parts';
import { SampleText } from '@/components/samples/sample-text';
import { Timeline } from '@/components/samples/timeline';
import { ButtonLink, DownloadLink } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { ProgressBar } from '@/components/ui/progress-bar';
import { Card, Section } from '@/components/ui/section';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { queueQuery } from '@/lib/services/views/agreement/query';
import { formatCount } from '@/lib/view/format';
import { agreementHref, apiHref, tasksHref } from '@/lib/view/links';

export const metadata = { title: 'Label a random sample' };

const ASKS = {
  verdict: 'Mark it pass or fail.',
  score: 'Give it a score (s) on the scale of the rubric. A pass or a fail is not enough for a graded metric.',
  either: 'Give it a score (s), or mark it pass or fail, and keep to that way.',
};

export default dashboardPage(async ({ query, period }) => {
  if (!query.report) redirect(tasksHref(period.query));
  const queue = await ask('nextInQueue', validate(queueQuery, query));
  const { report_id: report, dataset, judge, rubric, labelled, round, wants, sample } = queue;
  const here = { report, judge, dataset };
  const reader = await viewer();
  return (
    <>
      <PageHeader
        title={`Label for ${judge}`}
        actions={
          <>
            <DownloadLink href={apiHref(['agreement', 'queue'], { ...here, format: 'csv' })}>As a sheet</DownloadLink>
            <ButtonLink href={agreementHref({ ...here, against: 'reviews' })}>See the agreement</ButtonLink>
          </>
        }
      >
        These samples of {dataset} come in a random order, with the judge's verdict hidden. None can be skipped, and you
        can stop at any time.
      </PageHeader>
      <p role="status" className="flex flex-wrap items-center gap-3">
        <ProgressBar aria-label="Labels in this round" value={labelled} max={round} />
        {formatCount(labelled)} labelled. {sample && `The judge is next assessed at ${formatCount(round)}.`}
      </p>
      {!reader.canReview && <Notice>Your access is for reading, so you cannot label.</Notice>}
      {sample ? (
        <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_30rem]">
          <Section title={`Item ${sample.item}`} note={sample.subset}>
            <Card key={sample.position} className="flex flex-col gap-3">
              <SampleTexts sample={sample} />
              {sample.turns.length > 0 && <Timeline turns={sample.turns} />}
            </Card>
          </Section>
          <Section title="Your label" note={ASKS[wants]} className="lg:sticky lg:top-4">
            <Reviewer viewer={reader} zone={period.zone}>
              <QueueMarks
                id={report}
                sample={{
                  dataset,
                  subset: sample.subset,
                  item: sample.item,
                  repeat: sample.repeat,
                  position: sample.position,
                }}
                metric={judge}
                canGoBack={labelled > 0 && reader.canReview}
              />
            </Reviewer>
            {rubric && (
              <Card>
                <h3 className="text-xs font-semibold text-muted">The rubric</h3>
                <SampleText value={rubric} />
              </Card>
            )}
          </Section>
        </div>
      ) : (
        <Empty title="Every sample has a label" />
      )}
    </>
  );
});
