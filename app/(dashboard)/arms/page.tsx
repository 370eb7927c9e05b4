import { dashboardPage } from '@/components/layout/dashboard-page';
import { ArmsTable } from '@/components/metrics/arms-table';
import { ScoringsSwitch } from '@/components/metrics/scorings-switch';
import { PeriodControl } from '@/components/period/period-control';
import { NothingImported, NothingMatches } from '@/components/ui/empty';
import { FilterChips } from '@/components/ui/filter-chips';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Term } from '@/components/ui/term';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { armsQuery } from '@/lib/services/views/catalogue/query';
import { formatCount } from '@/lib/view/format';
import { armsHref } from '@/lib/view/links';

export const metadata = { title: 'Arms' };

const FILTERS = ['metric', 'dataset', 'goal', 'system', 'family', 'framework', 'without'];

export default dashboardPage(async ({ query, period }) => {
  const asked = validate(armsQuery, query);
  const list = await ask('listArms', asked);
  return (
    <>
      <PageHeader title="Arms" actions={<PeriodControl period={period} />}>
        {formatCount(list.total)} <Term name="arm">{list.total === 1 ? 'arm' : 'arms'}</Term>
        {asked.scorings ? ' measured or scored' : ' measured'}, latest first. An arm counts once, however often it ran.
      </PageHeader>
      <div className="-mb-3 flex flex-wrap items-center gap-2">
        <FilterChips query={query} keys={FILTERS} />
        <span className="ml-auto">
          <ScoringsSwitch />
        </span>
      </div>
      {list.arms.length > 0 ? (
        <ArmsTable list={list} metric={asked.metric} />
      ) : (await ask('resultDays', period.zone)) ? (
        <NothingMatches reset={armsHref({ tz: period.query.tz })} />
      ) : (
        <NothingImported />
      )}
      <Pager
        page={list.page}
        pageSize={list.page_size}
        total={list.total}
        hrefOf={(page) => armsHref({ ...query, page })}
      />
    </>
  );
});
