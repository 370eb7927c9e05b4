import { GoalButton } from '@/components/definitions/goal-button';
import { GoalTable } from '@/components/goals/goal-list';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { ButtonLink, DownloadLink } from '@/components/ui/button';
import { Command, Empty } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { pageNumber } from '@/lib/services/views/catalogue/query';
import { apiHref, datasetsHref, goalsHref } from '@/lib/view/links';

export const metadata = { title: 'Goals' };

const PAGE_SIZE = 20;

export default dashboardPage(async ({ query, period }) => {
  const page = validate(pageNumber, query.page, 'page') ?? 1;
  const { goals, total } = await ask('listGoals', period.query, { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE });
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title="Goals"
        actions={
          <>
            <DownloadLink href={apiHref(['definitions'], { format: 'yaml' })}>Definitions as YAML</DownloadLink>
            {canWrite && <GoalButton goal={{}}>New goal</GoalButton>}
            <PeriodControl period={period} />
          </>
        }
      >
        Each goal is a decision: one metric ranks the arms, and the rest are weighed to pick the one to ship.
      </PageHeader>
      {total === 0 ? (
        <Empty title="No goal is defined yet">
          <p className="max-w-lg">
            Every dataset is ranked without one. Open a dataset and save it as a goal, or apply a file.
          </p>
          <Command>npx steelyard apply steelyard.yaml</Command>
          <ButtonLink href={datasetsHref(period.query)}>See the datasets</ButtonLink>
        </Empty>
      ) : (
        <GoalTable goals={goals} period={period.query} />
      )}
      <Pager page={page} pageSize={PAGE_SIZE} total={total} hrefOf={(to) => goalsHref({ ...query, page: to })} />
    </>
  );
});
