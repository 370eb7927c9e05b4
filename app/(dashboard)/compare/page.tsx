import { redirect } from 'next/navigation';
import type { JSX } from 'react';
import { ChangedItemsSection, ITEMS_PER_PAGE } from '@/components/compare/changed-items';
import { ComparisonView } from '@/components/compare/comparison-view';
import { ArmPicker, SystemPicker, TaskPicker } from '@/components/compare/picker';
import { NothingInPeriod } from '@/components/goals/nothing-in-period';
import { dashboardPage, type PageContext } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { NothingImported } from '@/components/ui/empty';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { isProblem } from '@/lib/domain/errors';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { pageNumber } from '@/lib/services/views/catalogue/query';
import { changedItemsQuery } from '@/lib/services/views/compare/query';
import { compareSystemsHref } from '@/lib/view/links';

export const metadata = { title: 'Compare' };

const RECENT_TASKS = 100;

async function picker({ query, period }: PageContext, problem?: string) {
  const datasets = await ask('listDatasets', period.query);
  const latest = datasets.filter(({ arms }) => arms > 1).sort((a, b) => b.last_run_at - a.last_run_at)[0];
  const chosen = datasets.find(({ name }) => name === query.dataset) ?? latest ?? datasets[0];
  return (
    <>
      <PageHeader title="Compare" actions={<PeriodControl period={period} />}>
        See where two arms, systems or tasks differ, item by item, and whether the difference is real.
      </PageHeader>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {chosen ? (
        <>
          <ArmPicker datasets={datasets} view={await ask('datasetPage', chosen.name, period.query)} />
          <SystemPicker systems={await ask('listSystemNames')} period={{ ...period.query }} />
          <TaskPicker recent={(await ask('listTasks', {}, { limit: RECENT_TASKS })).tasks} query={query} />
        </>
      ) : (
        <NothingInPeriod period={period} query={query}>
          <NothingImported />
        </NothingInPeriod>
      )}
    </>
  );
}

async function comparison({ query, period }: PageContext, notices: string[]) {
  const asked = validate(changedItemsQuery, query);
  const page = validate(pageNumber, query.page, 'page') ?? 1;
  const result = await ask('compare', asked);
  const metric = result.metrics.find(({ id, test }) => id === result.metric && test !== null);
  const paging = { offset: (page - 1) * ITEMS_PER_PAGE, limit: ITEMS_PER_PAGE };
  return (
    <ComparisonView
      comparison={result}
      query={query}
      period={period}
      notices={notices}
      sets={await ask('setsOn', result.dataset === null ? [] : [result.dataset])}
    >
      {metric && (
        <ChangedItemsSection
          changed={await ask('changedItems', { ...asked, ...paging })}
          metric={metric}
          query={query}
        />
      )}
    </ComparisonView>
  );
}

async function comparisonOrWayOn(context: PageContext, notices: string[] = []): Promise<JSX.Element> {
  return comparison(context, notices).catch((error) => {
    if (!isProblem(error)) throw error;
    // A mistyped id is mended in the picker, where a not-found page would lose the other one.
    if (error.code === 'not_found') return picker(context, error.message);
    const { field } = error.place;
    if ((field !== 'metric' && field !== 'dataset') || !context.query[field]) throw error;
    const notice = `A and B do not both have the ${field} ${context.query[field]}, so they are compared on what they share.`;
    return comparisonOrWayOn({ ...context, query: { ...context.query, [field]: undefined } }, [...notices, notice]);
  });
}

export default dashboardPage(async (context) => {
  const { a, b } = context.query;
  if (!a || !b) return picker(context);
  if (await ask('namesSystem', [a, b])) redirect(compareSystemsHref(context.query));
  return comparisonOrWayOn(context);
});
