import { NothingInPeriod } from '@/components/goals/nothing-in-period';
import { dashboardPage, type PageContext } from '@/components/layout/dashboard-page';
import { DatasetTable } from '@/components/matrix/dataset-table';
import { MatrixView } from '@/components/matrix/matrix-view';
import { PeriodControl } from '@/components/period/period-control';
import { NothingImported } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Tabs } from '@/components/ui/tabs';
import { validate } from '@/lib/domain/validate';
import { listDatasets } from '@/lib/services/reading/datasets';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { matrixQuery } from '@/lib/services/views/matrix/query';
import { datasetsHref } from '@/lib/view/links';

export const metadata = { title: 'Datasets' };

/** Null where the period has no datasets at all. */
async function content({ db, query, period }: PageContext) {
  if (query.tab === 'list') {
    const datasets = await listDatasets(db, period.query);
    return datasets.length > 0 ? <DatasetTable datasets={datasets} zone={period.zone} /> : null;
  }
  const grid = await matrix(db, validate(matrixQuery, query));
  return grid.dataset_paging.total > 0 || query.datasets || query.systems ? (
    <MatrixView matrix={grid} query={query} />
  ) : null;
}

export default dashboardPage(async (context) => {
  const { query, period } = context;
  const tab = (label: string, id?: string) => ({
    label,
    href: datasetsHref({ ...period.query, tab: id }),
    current: (query.tab === 'list') === (id === 'list'),
  });
  return (
    <>
      <PageHeader title="Datasets" actions={<PeriodControl period={period} />} />
      <div className="-mt-2 flex flex-col gap-3">
        <Tabs label="Views" links={[tab('Systems by datasets'), tab('All datasets', 'list')]} />
        {(await content(context)) ?? (
          <NothingInPeriod period={period} query={query}>
            <NothingImported />
          </NothingInPeriod>
        )}
      </div>
    </>
  );
});
