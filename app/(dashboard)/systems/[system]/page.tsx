import { LastChange } from '@/components/audit/last-change';
import { SystemButton } from '@/components/definitions/system-button';
import { NothingInPeriod } from '@/components/goals/nothing-in-period';
import { HistoryAnswer } from '@/components/history/answer';
import { HistoryControls } from '@/components/history/controls';
import { HistoryCharts } from '@/components/history/history-charts';
import { ChangesTable, RunsTable, SeriesTable } from '@/components/history/tables';
import { dashboardPage, titleFromParam } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { DownloadLink } from '@/components/ui/button';
import { NotMeasured } from '@/components/ui/empty';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import { Tabs } from '@/components/ui/tabs';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { viewer } from '@/lib/http/viewer';
import { pageNumber } from '@/lib/services/views/catalogue/query';
import { historyQuery } from '@/lib/services/views/history/query';
import { plural } from '@/lib/view/format';
import { apiHref, datasetHref, hereHref, systemsHref } from '@/lib/view/links';

export const generateMetadata = titleFromParam('system', 'Systems');

const SERIES_PER_PAGE = 100;
const RUNS_SHOWN = 200;

export default dashboardPage<'system'>(async ({ params, query, period }) => {
  const { whole, shown, ...choices } = await ask(
    'systemPage',
    validate(historyQuery, { ...query, system: params.system }),
  );
  const { datasets, dataset } = choices;
  const { series } = shown;
  const { canWrite } = await viewer();
  const isSuite = query.suite !== undefined;
  const table = { series, zone: period.zone, isSuite };
  const page = validate(pageNumber, query.page, 'page') ?? 1;
  const changes = series.flatMap((own) => own.changes).length;
  const runs = series.flatMap(({ points }) => points).length;
  const tabs = [
    { id: 'datasets', label: plural(datasets.length, 'dataset'), has: datasets.length > 1 },
    { id: 'runs', label: plural(runs, 'run'), has: true },
    { id: 'changes', label: plural(changes, 'change'), has: changes > 0 },
  ].filter(({ has }) => has);
  const tab = (tabs.find(({ id }) => id === query.tab) ?? tabs[0]!).id;
  const ranking = !isSuite && dataset !== undefined && (
    <a className="link" href={datasetHref(dataset, period.query)}>
      Ranking
    </a>
  );
  return (
    <>
      <PageHeader
        title={whole.system}
        parent={{ label: 'Systems', href: systemsHref(period.query) }}
        marks={<LastChange kind="systems" id={whole.system} period={period} />}
        actions={
          <>
            {canWrite && <SystemButton system={whole.system} recorded={whole.names} ownsPage />}
            <DownloadLink
              href={apiHref(['systems', params.system], { ...query, page: null, tab: null, format: 'csv' })}
            >
              CSV
            </DownloadLink>
            <PeriodControl period={period} />
          </>
        }
      />
      {datasets.length === 0 ? (
        <NothingInPeriod period={period} query={query}>
          <NotMeasured>None of its runs has a score yet.</NotMeasured>
        </NothingInPeriod>
      ) : (
        <div className="-mt-2 flex flex-col gap-3">
          <Section
            title={series[0]?.dataset ?? query.suite ?? dataset}
            note={ranking}
            actions={<HistoryControls shown={shown} query={query} {...choices} />}
          >
            <HistoryAnswer series={series} isSuite={isSuite} />
            {shown.notes.length > 0 && <Notice>{shown.notes.join(' ')}</Notice>}
            <HistoryCharts series={series} zone={period.zone} height={250} />
          </Section>
          <Tabs
            label="Details"
            links={tabs.map(({ id, label }) => ({ label, href: hereHref({ ...query, tab: id }), current: id === tab }))}
          />
          {tab === 'changes' && <ChangesTable {...table} />}
          {tab === 'runs' && <RunsTable {...table} most={RUNS_SHOWN} />}
          {tab === 'runs' && series.some(({ points }) => points.length > RUNS_SHOWN) && (
            <p className="text-muted">These are the latest {RUNS_SHOWN} of each series. Choose a period for others.</p>
          )}
          {tab === 'datasets' && (
            <>
              <SeriesTable
                series={whole.series.slice((page - 1) * SERIES_PER_PAGE, page * SERIES_PER_PAGE)}
                zone={period.zone}
                hrefOf={(name) => hereHref({ ...query, dataset: name, metric: null, suite: null })}
              />
              <Pager
                page={page}
                pageSize={SERIES_PER_PAGE}
                total={whole.series.length}
                hrefOf={(to) => hereHref({ ...query, page: to })}
              />
              <p className="text-muted">Each series is judged alone, so among many a few may be flagged by chance.</p>
            </>
          )}
        </div>
      )}
    </>
  );
});
