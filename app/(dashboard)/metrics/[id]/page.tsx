import { LastChange } from '@/components/audit/last-change';
import { DescribeMetric } from '@/components/definitions/describe-metric';
import { DirectionControl } from '@/components/definitions/direction-control';
import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { MetricCards } from '@/components/metrics/metric-cards';
import { RoleBadge } from '@/components/metrics/role-badge';
import { SpreadTable } from '@/components/metrics/spread-table';
import { PeriodControl } from '@/components/period/period-control';
import { NotMeasured } from '@/components/ui/empty';
import { JudgeMark } from '@/components/ui/marks';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Card, Section } from '@/components/ui/section';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { metricQuery } from '@/lib/services/views/catalogue/query';
import { plural } from '@/lib/view/format';
import { armsHref, metricHref, metricsHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('id', 'Metrics');

export default dashboardPage<'id'>(async ({ params: { id }, query, period }) => {
  const view = await ask('metricView', id, validate(metricQuery, query));
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title={id}
        parent={{ label: 'Metrics', href: metricsHref(period.query) }}
        marks={
          <>
            {view.role !== 'describes' && <RoleBadge value={view.role} />}
            {view.validated !== null && <JudgeMark of={view} />}
            <LastChange kind="metrics" id={id} period={period} />
          </>
        }
        actions={
          <>
            {canWrite && <DescribeMetric metric={id} />}
            <PeriodControl period={period} />
          </>
        }
      >
        {view.description ?? <span className="text-muted">Nobody has described this metric yet.</span>}
      </PageHeader>
      {view.better === null && (
        <Card className="flex flex-wrap items-center justify-between gap-3 border-brass py-3">
          <p>
            <strong className="font-semibold">Which way is better?</strong> Until someone says, this metric gets no
            colour and no leader.
          </p>
          {canWrite && <DirectionControl metric={id} />}
        </Card>
      )}
      <MetricCards view={view} />
      <Section
        title="Spread across arms"
        note="Finished arms in the period. Each row has its own scale."
        actions={
          // A judge's metric is only ever on later scorings, and "0 arms" over their spread would mislead.
          view.arms_in_period > 0 && (
            <a href={armsHref({ metric: id, ...period.query, scorings: view.scorings || null })} className="link">
              {plural(view.arms_in_period, 'arm')} measured{view.scorings && ' or scored'}
            </a>
          )
        }
      >
        {view.spread.length > 0 ? (
          <SpreadTable view={view} />
        ) : (
          <NotMeasured>
            No finished arm {view.recorded_on.length > view.page_size && 'on these datasets '}has a value for it in this
            period.
          </NotMeasured>
        )}
        <Pager
          label="Datasets"
          page={view.page}
          pageSize={view.page_size}
          total={view.recorded_on.length}
          hrefOf={(page) => metricHref(id, { ...query, page })}
        />
      </Section>
    </>
  );
});
