import { ChooseReport } from '@/components/gates/check-form';
import { CheckResult } from '@/components/gates/check-result';
import { GateTerms, NEVER_PASSES } from '@/components/gates/gate-terms';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { Command, Empty } from '@/components/ui/empty';
import { ListPager } from '@/components/ui/list-pager';
import { PageHeader } from '@/components/ui/page-header';
import { Card, Section } from '@/components/ui/section';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { formatCount, plural } from '@/lib/view/format';
import { gateHref } from '@/lib/view/links';

export const metadata = { title: 'Gates' };

const EXAMPLE = `gates:
  release:
    require:
      - dataset: news
        metric: correct
        at_least: 0.85`;

export default dashboardPage(async ({ query, period }) => {
  const { rows: gates, pager } = await ask('gatesPage', period.query, query.page);
  const { canWrite } = await viewer();
  const reports = await Promise.all(
    gates.map(({ definition }) => canWrite && definition && ask('reportsToCheck', definition)),
  );
  return (
    <>
      <PageHeader title="Gates" actions={<PeriodControl period={period} />}>
        A gate is what one report must meet before something is published.{' '}
        <span className="text-muted">{NEVER_PASSES}</span>
      </PageHeader>
      {gates.length === 0 && (
        <Empty title="No gate is defined yet">
          <p>Write one in a YAML file and apply it.</p>
          <pre className="rounded-md border bg-surface px-3 py-2 text-left leading-5 text-ink">{EXAMPLE}</pre>
          <Command>npx steelyard apply steelyard.yaml</Command>
        </Empty>
      )}
      {gates.map(({ id, definition, checks, passed, latest }, at) => (
        <Section
          key={id}
          title={
            <a className="link-quiet" href={gateHref(id, period.query)}>
              {id}
            </a>
          }
          note={definition?.title}
          actions={
            <a className="link" href={gateHref(id, period.query)}>
              {checks === 0
                ? `No checks ${period.from || period.to ? 'in this period' : 'yet'}`
                : `${plural(checks, 'check')}, ${formatCount(passed)} passed`}
            </a>
          }
        >
          <Card className="p-0!">
            <div className="flex flex-wrap items-start justify-between gap-4 border-b p-4 last:border-b-0">
              <GateTerms gate={definition} />
              {reports[at] && <ChooseReport gate={id} reports={reports[at]} listed={latest ? [latest.check_id] : []} />}
            </div>
            {latest && (
              <CheckResult key={latest.check_id} result={latest} period={period} open={!latest.passed}>
                Latest: {latest.system}
              </CheckResult>
            )}
          </Card>
        </Section>
      ))}
      <ListPager pager={pager} name="page" query={query} />
    </>
  );
});
