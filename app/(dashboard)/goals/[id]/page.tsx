import { LastChange } from '@/components/audit/last-change';
import { GoalButton } from '@/components/definitions/goal-button';
import { Decision, SaveButton } from '@/components/goals/decision';
import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { SetChoice } from '@/components/sets/set-choice';
import { SuiteDecision } from '@/components/suites/suite-decision';
import { Badge } from '@/components/ui/badge';
import { PageHeader } from '@/components/ui/page-header';
import { Tabs } from '@/components/ui/tabs';
import { isPattern } from '@/lib/domain/benchmarks';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { versioned } from '@/lib/services/upkeep/definitions/version';
import { goalQuery } from '@/lib/services/views/goals/query';
import { asGroup } from '@/lib/services/views/goals/suite-group';
import { datasetHref, goalsHref, hereHref, suiteHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('id', 'Goals');

export default dashboardPage<'id'>(async ({ params, query, period }) => {
  const { slice_page, arm_page } = query;
  const view = await ask('goalPage', params.id, validate(goalQuery, query), { slice_page, arm_page });
  const goal = view.defined!;
  const { canWrite } = await viewer();
  const suite = view.suite?.systems.length ? view.suite : null;
  const byDataset = Boolean(query.ranking);
  const tab = (label: string, each: boolean) => ({
    label,
    href: hereHref({ ...query, ranking: each ? view.groups[0]?.title : null, status: null, sort: null, q: null }),
    current: each === byDataset,
  });
  return (
    <>
      <PageHeader
        title={view.title}
        parent={{ label: 'Goals', href: goalsHref(period.query) }}
        marks={
          <>
            {!suite &&
              goal.datasets.map((dataset) => (
                <a
                  key={dataset}
                  className="link px-1 wrap-anywhere"
                  href={
                    isPattern(dataset)
                      ? suiteHref({ ...period.query, datasets: dataset })
                      : datasetHref(dataset, period.query)
                  }
                >
                  {dataset}
                </a>
              ))}
            {view.what_if && <Badge tone="warn">what if: not saved</Badge>}
            <LastChange kind="goals" id={view.id} period={period} />
          </>
        }
        actions={
          <>
            {canWrite && (
              <GoalButton stored={{ id: view.id, ...versioned(goal) }} goal={goal} opensOn={{ ranking: query.ranking }}>
                Edit goal
              </GoalButton>
            )}
            <SetChoice
              sets={await ask('setsOn', [...goal.datasets, ...view.groups.map(({ dataset }) => dataset)])}
              chosen={query.set}
            />
            <PeriodControl period={period} />
          </>
        }
      />
      {suite && <Tabs label="Views" links={[tab('Suite', false), tab('Each dataset', true)]} />}
      {suite && !byDataset ? (
        <SuiteDecision
          canWrite={canWrite}
          suite={suite}
          view={view}
          query={query}
          path={['goals', view.id]}
          metric={view.effective!.decides}
        >
          {canWrite && <SaveButton view={view} group={asGroup(suite)} />}
        </SuiteDecision>
      ) : (
        <Decision view={view} query={query} canWrite={canWrite} />
      )}
    </>
  );
});
