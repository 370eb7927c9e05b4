import { redirect } from 'next/navigation';
import { DatasetTabs } from '@/components/items/dataset-tabs';
import { FILTER_MEANINGS, ItemFilters } from '@/components/items/item-filters';
import { GRID_KEY, ItemGrid } from '@/components/items/item-grid';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { ThresholdControl } from '@/components/samples/threshold-control';
import { SaveSet } from '@/components/sets/save-set';
import { SetChoice } from '@/components/sets/set-choice';
import { SetNotice } from '@/components/sets/set-progress';
import { DownloadLink } from '@/components/ui/button';
import { NothingMatches, NotMeasured } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { pageNumber } from '@/lib/services/views/catalogue/query';
import { ITEMS_PER_PAGE } from '@/lib/services/views/items/items';
import { gridQuery, itemFilter } from '@/lib/services/views/items/query';
import { itemsHeadline } from '@/lib/services/views/items/words';
import { formatCount, plural } from '@/lib/view/format';
import { apiHref, datasetsHref, hereHref } from '@/lib/view/links';

export const metadata = { title: 'Items · Datasets' };

export default dashboardPage(async ({ query, period }) => {
  if (!query.dataset) redirect(datasetsHref(period.query));
  const filter = validate(itemFilter, query);
  const page = validate(pageNumber, query.page, 'page') ?? 1;
  const found = await ask('listItems', { ...filter, questions: true, offset: (page - 1) * ITEMS_PER_PAGE });
  const { dataset, rule, total, arms, arms_total, notes } = found;
  const judging = validate(gridQuery, query);
  const limits = rule?.by === 'threshold' ? rule : { fails_below: null, fails_above: null };
  const { canWrite } = await viewer();
  return (
    <>
      <PageHeader
        title={dataset}
        parent={{ label: 'Datasets', href: datasetsHref(period.query) }}
        actions={
          <>
            <SetChoice sets={await ask('setsOn', [dataset])} chosen={filter.set} />
            <PeriodControl period={period} />
          </>
        }
      />
      <div className="-mt-2 flex flex-col gap-3">
        <DatasetTabs dataset={dataset} current="items" kept={{ set: filter.set, ...period.query }} />
        <SetNotice set={found.set} />
        {arms_total > 0 && <p className="max-w-5xl text-base">{itemsHeadline(found)}</p>}
        <ItemFilters found={found} query={query} />
        {found.metric !== null && rule?.by !== 'verdict' && (
          <ThresholdControl
            key={JSON.stringify(limits)}
            below={limits.fails_below}
            above={limits.fails_above}
            scale={1}
          />
        )}
        {arms_total === 0 ? (
          <NotMeasured>{notes.join(' ')}</NotMeasured>
        ) : (
          <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
            <p className="min-w-0 flex-1 basis-96 text-muted wrap-anywhere">
              {FILTER_MEANINGS[filter.show ?? 'all']} Judged on <code className="text-ink">{found.metric}</code>:{' '}
              {GRID_KEY}{' '}
              {arms.length < arms_total &&
                `The counts cover all ${formatCount(arms_total)} arms, and the columns those that fail least. `}
              {notes.join(' ')}
            </p>
            {total > 0 && (
              <div className="flex flex-wrap gap-2">
                {canWrite && <SaveSet selection={{ items: filter }} holds={`The ${plural(total, 'item')} listed`} />}
                {['csv', 'jsonl'].map((format) => (
                  <DownloadLink key={format} href={apiHref(['items'], { ...filter, format })}>
                    {format.toUpperCase()}
                  </DownloadLink>
                ))}
              </div>
            )}
          </div>
        )}
        {found.items.length > 0 && <ItemGrid found={found} judging={judging} canPick={canWrite} />}
        {arms_total > 0 && total === 0 && (
          <NothingMatches title="No item matches" reset={hereHref({ dataset, ...period.query })} />
        )}
        <Pager page={page} pageSize={ITEMS_PER_PAGE} total={total} hrefOf={(page) => hereHref({ ...query, page })} />
      </div>
    </>
  );
});
