import { LastChange } from '@/components/audit/last-change';
import { ChooseReport } from '@/components/gates/check-form';
import { CheckResult } from '@/components/gates/check-result';
import { GateTerms, NEVER_PASSES } from '@/components/gates/gate-terms';
import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { Empty } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Card, Section } from '@/components/ui/section';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { historyQuery } from '@/lib/services/views/gates/query';
import { formatCount, plural } from '@/lib/view/format';
import { gateHref, gatesHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('id', 'Gates');

export default dashboardPage<'id'>(async ({ params: { id }, query, period }) => {
  const paging = validate(historyQuery, { page: query.page, ...period.query });
  const { definition, total, passed, page, per_page, checks } = await ask('gateHistory', id, paging);
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title={id}
        parent={{ label: 'Gates', href: gatesHref(period.query) }}
        marks={<LastChange kind="gates" id={id} period={period} />}
        actions={<PeriodControl period={period} />}
      >
        {definition?.title}
      </PageHeader>
      <Section title="A report passes if">
        <Card className="flex flex-col gap-2">
          <GateTerms gate={definition} />
          <p className="text-muted">{NEVER_PASSES}</p>
        </Card>
      </Section>
      <Section
        title="History"
        note={total > 0 && `${plural(total, 'check')}, ${formatCount(passed)} passed. Times are in ${period.zone}.`}
        actions={
          canWrite &&
          definition && (
            <ChooseReport
              gate={id}
              reports={await ask('reportsToCheck', definition)}
              listed={checks.map((check) => check.check_id)}
            />
          )
        }
      >
        {total === 0 && (
          <Empty
            title={period.from || period.to ? 'No report was checked in this period' : 'No report has been checked yet'}
          >
            <p>
              A CI job checks one with <code>npx steelyard gate {id} --report ID</code>.
            </p>
          </Empty>
        )}
        {checks.length > 0 && (
          <Card className="p-0!">
            {checks.map((check, at) => (
              <CheckResult key={check.check_id} result={check} period={period} open={at === 0}>
                {check.system} <code className="font-normal text-muted">{check.report_id}</code>
              </CheckResult>
            ))}
          </Card>
        )}
        <Pager
          page={page}
          pageSize={per_page}
          total={total}
          hrefOf={(page) => gateHref(id, { page, ...period.query })}
        />
      </Section>
    </>
  );
});
