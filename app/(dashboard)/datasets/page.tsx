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
import type { PeriodArms } from '@/lib/services/reading/arms/period-arms';
import { listDatasets } from '@/lib/services/reading/datasets';
import { matrixWithArms } from '@/lib/services/views/matrix/matrix';
import { matrixQuery } from '@/lib/services/views/matrix/query';
import type { Matrix } from '@/lib/services/views/matrix/types';
import { listBenchmarks } from '@/lib/services/views/suites/chosen';
import { suiteQuery } from '@/lib/services/views/suites/query';
import { suite } from '@/lib/services/views/suites/suite';
import { datasetsHref, suiteHref } from '@/lib/view/links';

export const metadata = { title: 'Datasets' };

/** Over the datasets that the reader chose, else over the most of those on show that two systems share. */
async function verdict({ db, query, period }: PageContext, { columns, rows }: Matrix, read: PeriodArms) {
  const datasets = [...new Set(columns.flatMap(({ dataset, parts }) => (parts.length > 0 ? parts : dataset)))];
  if (!query.suite && (datasets.length < 2 || rows.length < 2)) return null;
  const among = query.suite ? undefined : { datasets, read };
  const shared = { ...period.query, systems: query.systems, family: query.family, settings: query.settings };
  const answer = await suite(db, validate(suiteQuery, { ...shared, datasets: query.suite }), among);
  if (!query.suite && answer.columns.length < 2) return null;
  return (
    <MatrixVerdict
      suite={answer}
      options={await listBenchmarks(db, period.query)}
      query={shared}
      period={period.query}
    />
  );
}

/** Null where the period has no datasets at all. */
async function content(context: PageContext) {
  const { db, query, period } = context;
  if (query.tab === 'list') {
    const datasets = await listDatasets(db, period.query);
    return datasets.length > 0 ? <DatasetTable datasets={datasets} zone={period.zone} /> : null;
  }
  const { grid, read } = await matrixWithArms(db, validate(matrixQuery, query));
  return grid.dataset_paging.total > 0 || query.datasets || query.systems ? (
    <>
      {await verdict(context, grid, read)}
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
