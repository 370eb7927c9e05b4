import { NothingInPeriod } from '@/components/goals/nothing-in-period';
import { dashboardPage, type PageContext } from '@/components/layout/dashboard-page';
import { DatasetTable } from '@/components/matrix/dataset-table';
import { MatrixView } from '@/components/matrix/matrix-view';
import { PeriodControl } from '@/components/period/period-control';
import { MatrixVerdict } from '@/components/suites/matrix-verdict';
import { NothingImported } from '@/components/ui/empty';
import { PageHeader } from '@/components/ui/page-header';
import { Tabs } from '@/components/ui/tabs';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { matrixQuery } from '@/lib/services/views/matrix/query';
import { datasetsHref, suiteHref } from '@/lib/view/links';

export const metadata = { title: 'Datasets' };

/** Null where the period has no datasets at all. */
async function content({ query, period }: PageContext) {
  if (query.tab === 'list') {
    const datasets = await ask('listDatasets', period.query);
    return datasets.length > 0 ? <DatasetTable datasets={datasets} zone={period.zone} /> : null;
  }
  const shared = { ...period.query, systems: query.systems, family: query.family, settings: query.settings };
  const { grid, verdict } = await ask(
    'matrixPage',
    validate(matrixQuery, query),
    { ...shared, datasets: query.suite },
    query.part_page,
  );
  return grid.dataset_paging.total > 0 || query.datasets || query.systems ? (
    <>
      {verdict && (
        <MatrixVerdict
          suite={verdict}
          options={await ask('listBenchmarks', period.query)}
          query={shared}
          period={period.query}
        />
      )}
      <MatrixView matrix={grid} query={query} />
    </>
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
        <Tabs
          label="Views"
          links={[
            tab('Systems by datasets'),
            tab('All datasets', 'list'),
            { label: 'Suite', href: suiteHref(period.query), current: false },
          ]}
        />
        {(await content(context)) ?? (
          <NothingInPeriod period={period} query={query}>
            <NothingImported />
          </NothingInPeriod>
        )}
      </div>
    </>
  );
});
