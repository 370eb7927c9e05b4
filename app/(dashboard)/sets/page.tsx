import { dashboardPage } from '@/components/layout/dashboard-page';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Command, Empty } from '@/components/ui/empty';
import { ListPager } from '@/components/ui/list-pager';
import { PageHeader } from '@/components/ui/page-header';
import { sizeOfSet } from '@/lib/domain/saved-set';
import { ask } from '@/lib/http/ask';
import { originText } from '@/lib/services/views/sets/words';
import { formatCount, formatTime, listed } from '@/lib/view/format';
import { setHref } from '@/lib/view/links';
import { pageOf } from '@/lib/view/paged';

export const metadata = { title: 'Sets' };

const PAGE_SIZE = 50;

export default dashboardPage(async ({ query, period }) => {
  const { rows: sets, pager } = pageOf((await ask('listSets')).sets, query.page, PAGE_SIZE);
  return (
    <>
      <PageHeader title="Sets">
        A set is a named list of items that never changes. Run it again, and see how many are fixed.
      </PageHeader>
      {sets.length === 0 ? (
        <Empty title="No set is saved yet">
          <p>Save one from a task's Samples tab or a dataset's Items tab, or with a command.</p>
          <Command>npx steelyard set create hard --report ID</Command>
        </Empty>
      ) : (
        <PlainTable label="Sets" headings={['Set', numeric('Items'), 'Datasets', 'From', 'Saved']}>
          {sets.map((set) => (
            <tr key={set.name}>
              <th scope="row" className="wrap-anywhere">
                <a className="link font-medium" href={setHref(set.name, period.query)}>
                  {set.name}
                </a>
              </th>
              <td className="num">{formatCount(sizeOfSet(set))}</td>
              <td className="min-w-32 wrap-anywhere">{listed(set.datasets.map(({ dataset }) => dataset))}</td>
              <td className="min-w-48 text-muted wrap-anywhere">{originText(set.origin)}</td>
              <td className="whitespace-nowrap">{formatTime(set.created_at, period.zone)}</td>
            </tr>
          ))}
        </PlainTable>
      )}
      <ListPager pager={pager} name="page" query={query} />
    </>
  );
});
