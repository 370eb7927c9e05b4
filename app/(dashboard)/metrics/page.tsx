import { dashboardPage } from '@/components/layout/dashboard-page';
import { CatalogueTable } from '@/components/metrics/catalogue-table';
import { metricRow } from '@/components/metrics/metric-row';
import { PluginsTable } from '@/components/metrics/plugins-table';
import { ScoringsSwitch } from '@/components/metrics/scorings-switch';
import { PeriodControl } from '@/components/period/period-control';
import { DownloadLink } from '@/components/ui/button';
import { Empty, NothingImported } from '@/components/ui/empty';
import { ListPager } from '@/components/ui/list-pager';
import { PageHeader } from '@/components/ui/page-header';
import { QuerySelect } from '@/components/ui/query-controls';
import { Segmented } from '@/components/ui/tabs';
import { frameworkTitles, PREFIXING_FRAMEWORKS } from '@/lib/domain/frameworks';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { catalogueQuery } from '@/lib/services/views/catalogue/query';
import { formatCount } from '@/lib/view/format';
import { apiHref, metricsHref } from '@/lib/view/links';

export const metadata = { title: 'Metrics' };

export default dashboardPage(async ({ query, period }) => {
  // The table filters by family itself.
  const asked = validate(catalogueQuery, { ...query, family: undefined });
  const place = { q: query.q, dataset: query.dataset, page: query.page };
  const { metrics, total, is_whole, datasets, plugins, goals, scorings } = await ask('cataloguePage', asked, place);
  const onPlugins = query.tab === 'plugins';
  const header = (
    <PageHeader title="Metrics" actions={<PeriodControl period={period} />}>
      What each number measures, which way is better, where it is recorded and which goals decide on it.
    </PageHeader>
  );
  if (total === 0) {
    return (
      <>
        {header}
        <NothingImported />
      </>
    );
  }
  const tabs = [
    { label: `Metrics ${formatCount(total)}`, href: metricsHref(period.query), current: !onPlugins },
    {
      label: `Plugins ${formatCount(plugins.length)}`,
      href: metricsHref({ ...period.query, tab: 'plugins' }),
      current: onPlugins,
    },
  ];
  return (
    <>
      {header}
      <div className="-mb-2 flex flex-wrap items-center gap-x-4 gap-y-2">
        <Segmented label="Catalogue" links={tabs} />
        <p className="min-w-64 flex-1 text-muted">
          {onPlugins
            ? "A plugin is a framework's own scorer. Two frameworks' plugins are never ranked together, whatever their names."
            : `“Recorded on” counts every arm, for all time. “Arms in period” counts the arms measured in it, ${
                scorings
                  ? 'and later scorings by the day they were scored.'
                  : 'so it leaves out rescored and judged arms.'
              }`}
        </p>
        {!onPlugins && <ScoringsSwitch />}
        <DownloadLink href={apiHref(['metrics'], { ...period.query, scorings: query.scorings, format: 'csv' })}>
          All metrics as CSV
        </DownloadLink>
      </div>
      {!onPlugins ? (
        <>
          {!is_whole && (
            <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
              <QuerySelect
                name="dataset"
                label="Dataset"
                options={[
                  { value: '', label: 'Any dataset' },
                  ...datasets.map((name) => ({ value: name, label: name })),
                ]}
              />
              <p className="min-w-64 flex-1 text-muted">
                There are too many metrics to list at once. The word filter and the dataset search all of them; the
                other filters and the order apply within each page.
              </p>
            </div>
          )}
          <CatalogueTable
            rows={metrics.rows.map(metricRow)}
            partial={!is_whole}
            period={period.query}
            {...{ goals, scorings }}
          />
          <ListPager pager={metrics.pager} name="page" query={query} />
        </>
      ) : plugins.length > 0 ? (
        <PluginsTable plugins={plugins} period={period.query} />
      ) : (
        <Empty title="No plugins yet">
          Every metric here is the project's own. Plugins appear with the results of{' '}
          {frameworkTitles('or', PREFIXING_FRAMEWORKS)}.
        </Empty>
      )}
    </>
  );
});
