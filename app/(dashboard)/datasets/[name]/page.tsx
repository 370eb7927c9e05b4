import { LastChange } from '@/components/audit/last-change';
import { Decision } from '@/components/goals/decision';
import { DatasetTabs } from '@/components/items/dataset-tabs';
import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { SetChoice } from '@/components/sets/set-choice';
import { PageHeader } from '@/components/ui/page-header';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { goalQuery } from '@/lib/services/views/goals/query';
import { datasetsHref, goalHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('name', 'Datasets');

export default dashboardPage<'name'>(async ({ params, query, period }) => {
  const { slice_page, arm_page } = query;
  const view = await ask('datasetPage', params.name, validate(goalQuery, query), { slice_page, arm_page });
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title={view.title}
        parent={{ label: 'Datasets', href: datasetsHref(period.query) }}
        marks={
          <>
            {view.goals.map(({ id, title }) => (
              <a key={id} className="link px-1 wrap-anywhere" href={goalHref(id, period.query)}>
                Goal: {title}
              </a>
            ))}
            <LastChange kind="datasets" id={view.id} period={period} />
          </>
        }
        actions={
          <>
            <SetChoice sets={await ask('setsOn', [view.id])} chosen={query.set} />
            <PeriodControl period={period} />
          </>
        }
      />
      <div className="-mt-2">
        <DatasetTabs dataset={view.id} current="arms" kept={{ set: query.set, ...period.query }} />
      </div>
      <Decision view={view} query={query} canWrite={canWrite} />
    </>
  );
});
