import { Suspense } from 'react';
import { RankingLinks } from '@/components/goals/ranking-links';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { ActivityAnswer, ActivitySection } from '@/components/overview/activity';
import { LatestTasks } from '@/components/overview/latest-tasks';
import { Leaders } from '@/components/overview/leaders';
import { Regressions } from '@/components/overview/regressions';
import { PeriodControl } from '@/components/period/period-control';
import { FamilySelect } from '@/components/systems/family-select';
import { NothingImported } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import type { Period } from '@/lib/domain/periods';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { overviewQuery } from '@/lib/services/views/catalogue/query';

export const metadata = { title: 'Overview' };

/** The rest of the page is sent first. */
async function LaterRegressions({ period, family }: { period: Period; family?: string }) {
  return <Regressions regressions={await ask('regressions', period, family)} period={period} />;
}

export default dashboardPage(async ({ query, period }) => {
  const asked = validate(overviewQuery, query);
  const view = await ask('overviewAtOnce', asked);
  return (
    <>
      <PageHeader
        title="Overview"
        actions={
          <>
            <FamilySelect families={view.families} />
            <PeriodControl period={period} />
          </>
        }
      >
        {!view.empty && <ActivityAnswer activity={view} />}
      </PageHeader>
      {view.empty ? (
        <NothingImported />
      ) : (
        <>
          <Suspense>
            <LaterRegressions period={view.period} family={asked.family} />
          </Suspense>
          {view.goals.goals.every(({ groups }) => groups.length === 0) && view.recent.tasks.length > 0 && (
            <RankingLinks
              datasets={view.recent.tasks.flatMap(({ datasets }) => datasets.map(({ name }) => name))}
              period={period.query}
            />
          )}
          <ActivitySection activity={view} query={query} />
          <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_28rem]">
            <Leaders goals={view.goals} period={period.query} family={view.family} />
            <LatestTasks overview={view} />
          </div>
        </>
      )}
    </>
  );
});
