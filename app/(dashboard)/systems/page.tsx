import { NothingInPeriod } from '@/components/goals/nothing-in-period';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { NothingImported, NothingMatches } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { QueryFilter } from '@/components/ui/query-filter';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { systemsQuery } from '@/lib/services/views/history/query';
import { formatCount, formatTime, plural } from '@/lib/view/format';
import { hereHref, systemHref, systemsHref, tasksHref } from '@/lib/view/links';

export const metadata = { title: 'Systems' };

const DATASETS_NAMED = 3;

export default dashboardPage(async ({ query, period }) => {
  const { systems, total, page, per_page } = await ask('listSystems', validate(systemsQuery, query));
  const nothing = query.q ? (
    <NothingMatches reset={systemsHref(period.query)} />
  ) : (
    <NothingInPeriod period={period} query={query}>
      <NothingImported />
    </NothingInPeriod>
  );
  return (
    <>
      <PageHeader title="Systems" actions={<PeriodControl period={period} />}>
        {total > 0 &&
          `${plural(total, 'system')}. Open one to see its scores by training step or by date, and where they changed.`}
      </PageHeader>
      <div className="flex flex-col gap-2">
        {(total > 0 || query.q) && <QueryFilter name="q" label="Filter the systems" />}
        {total === 0 ? (
          nothing
        ) : (
          <PlainTable label="Systems" headings={['System', numeric('Tasks'), 'Datasets', `Last run (${period.zone})`]}>
            {systems.map(({ name, names, tasks, datasets, last_run_at }) => (
              <tr key={name}>
                <td className="min-w-48 wrap-anywhere">
                  <a className="link font-medium" href={systemHref(name, period.query)}>
                    {name}
                  </a>{' '}
                  {names.length > 1 && <span className="text-xs text-muted">{plural(names.length, 'checkpoint')}</span>}
                </td>
                <td className="num">
                  <a
                    className="link-quiet"
                    href={
                      names.length > 1
                        ? systemHref(name, { ...period.query, tab: 'runs' })
                        : tasksHref({ ...period.query, system: name })
                    }
                  >
                    {formatCount(tasks)}
                  </a>
                </td>
                <td className="min-w-48 wrap-anywhere">
                  {datasets.length > DATASETS_NAMED ? plural(datasets.length, 'dataset') : datasets.join(', ')}
                </td>
                <td className="whitespace-nowrap tabular-nums">{formatTime(last_run_at, period.zone)}</td>
              </tr>
            ))}
          </PlainTable>
        )}
        <Pager page={page} pageSize={per_page} total={total} hrefOf={(to) => hereHref({ ...query, page: to })} />
      </div>
    </>
  );
});
