import { redirect } from 'next/navigation';
import { AgreementFigures, AgreementTable } from '@/components/agreement/agreement-figures';
import { Disagreements } from '@/components/agreement/disagreements';
import { DescribeMetric } from '@/components/definitions/describe-metric';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { ButtonLink } from '@/components/ui/button';
import { JudgeMark } from '@/components/ui/marks';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { QuerySelect, QuerySwitch } from '@/components/ui/query-controls';
import { Section } from '@/components/ui/section';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { DISAGREEMENTS_PER_PAGE } from '@/lib/services/views/agreement/agreement';
import { agreementQuery, REVIEWS } from '@/lib/services/views/agreement/query';
import { pageNumber } from '@/lib/services/views/catalogue/query';
import { plural } from '@/lib/view/format';
import { agreementHref, hereHref, queueHref, taskHref, tasksHref } from '@/lib/view/links';

export const metadata = { title: 'Agreement with people' };

const optionsOf = (names: string[]) => names.map((name) => ({ value: name, label: name }));

export default dashboardPage(async ({ query, period }) => {
  if (!query.report) redirect(tasksHref(period.query));
  const page = validate(pageNumber, query.page, 'page') ?? 1;
  const offset = (page - 1) * DISAGREEMENTS_PER_PAGE;
  const found = await ask('judgeAgreement', { ...validate(agreementQuery, query), offset });
  const { report_id: report, dataset, judge, against, validation, choices, reasons, notes } = found;
  const { canWrite, canReview } = await viewer();
  const measured = validation.agreement;
  return (
    <>
      <PageHeader
        title={`${judge} against ${against}`}
        parent={{ label: found.system, href: taskHref(report, { dataset }) }}
        marks={validation.validated !== null && <JudgeMark of={validation} />}
        actions={
          <>
            {canWrite && <DescribeMetric metric={judge} />}
            {canReview && (
              <ButtonLink variant="primary" href={queueHref({ report, judge, dataset })}>
                Label a random sample
              </ButtonLink>
            )}
          </>
        }
      >
        <p>{reasons[0]}</p>
        <p className="text-sm text-muted">
          {reasons.slice(1).join(' ')}{' '}
          {measured && (measured.report !== report || measured.metric !== judge) && (
            <a
              className="link"
              href={agreementHref({ report: measured.report, judge: measured.metric, dataset: measured.dataset })}
            >
              See the labels behind its validation
            </a>
          )}
        </p>
      </PageHeader>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <QuerySelect name="dataset" label="Dataset" value={dataset} options={optionsOf(choices.datasets)} />
        <QuerySelect
          name="judge"
          label="Judge"
          value={judge}
          options={optionsOf(choices.judges)}
          clears={['against']}
        />
        <QuerySelect name="against" label="Against" value={against} options={optionsOf(choices.against)} />
        {against === REVIEWS && <QuerySwitch name="all_marks">Count marks from outside the queue</QuerySwitch>}
      </div>
      {notes.length > 0 && <Notice tone={found.basis === 'chosen' ? 'warn' : 'neutral'}>{notes.join(' ')}</Notice>}
      {found.n > 0 && (
        <div className="flex flex-wrap items-start gap-6">
          <AgreementFigures found={found} />
          <AgreementTable found={found} />
        </div>
      )}
      {found.disagreements_total > 0 && (
        <Section
          title={plural(found.disagreements_total, 'disagreement')}
          note={found.graded && 'The largest gap first'}
        >
          <Disagreements found={found} />
          <Pager
            page={page}
            pageSize={DISAGREEMENTS_PER_PAGE}
            total={found.disagreements_total}
            hrefOf={(page) => hereHref({ ...query, page })}
          />
        </Section>
      )}
    </>
  );
});
