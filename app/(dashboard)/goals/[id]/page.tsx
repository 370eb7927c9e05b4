import { GoalButton } from '@/components/definitions/goal-button';
import { Decision } from '@/components/goals/decision';
import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { Badge } from '@/components/ui/badge';
import { PageHeader } from '@/components/ui/page-header';
import { validate } from '@/lib/domain/validate';
import { viewer } from '@/lib/http/viewer';
import { versioned } from '@/lib/services/upkeep/definitions/version';
import { goalQuery } from '@/lib/services/views/goals/query';
import { goalView } from '@/lib/services/views/goals/view';
import { datasetHref, goalsHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('id', 'Goals');

export default dashboardPage<'id'>(async ({ db, params, query, period }) => {
  const view = await goalView(db, params.id, validate(goalQuery, query));
  const goal = view.defined!;
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title={view.title}
        parent={{ label: 'Goals', href: goalsHref(period.query) }}
        marks={
          <>
            {goal.datasets.map((dataset) => (
              <a key={dataset} className="link px-1 wrap-anywhere" href={datasetHref(dataset, period.query)}>
                {dataset}
              </a>
            ))}
            {view.what_if && <Badge tone="warn">what if: not saved</Badge>}
          </>
        }
        actions={
          <>
            {canWrite && (
              <GoalButton stored={{ id: view.id, ...versioned(goal) }} goal={goal} opensOn={{ ranking: query.ranking }}>
                Edit goal
              </GoalButton>
            )}
            <PeriodControl period={period} />
          </>
        }
      />
      <Decision view={view} query={query} canWrite={canWrite} />
    </>
  );
});
