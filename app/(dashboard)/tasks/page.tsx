import { z } from 'zod';
import { dashboardPage } from '@/components/layout/dashboard-page';
import { PeriodControl } from '@/components/period/period-control';
import { FollowTasks } from '@/components/report/follow-task';
import { taskRow } from '@/components/task-list/task-cells';
import { TasksTable } from '@/components/task-list/tasks-table';
import { anyOf } from '@/components/ui/any-of';
import { DownloadLink } from '@/components/ui/button';
import { NothingImported, NothingMatches } from '@/components/ui/empty';
import { FilterChips } from '@/components/ui/filter-chips';
import { PageHeader } from '@/components/ui/page-header';
import { Pager } from '@/components/ui/pager';
import { QuerySelect, QuerySwitch } from '@/components/ui/query-controls';
import { QueryFilter } from '@/components/ui/query-filter';
import { byText } from '@/lib/domain/decision/order';
import { FINAL_STATUSES } from '@/lib/domain/records';
import { validate } from '@/lib/domain/validate';
import { ask } from '@/lib/http/ask';
import { pageNumber } from '@/lib/services/views/catalogue/query';
import { taskFilterOf, taskListQuery } from '@/lib/services/views/tasks/query';
import { plural } from '@/lib/view/format';
import { apiHref, auditHref, tasksHref } from '@/lib/view/links';

export const metadata = { title: 'Tasks' };

const PAGE_SIZE = 50;
const pageQuery = z.object({ ...taskListQuery.shape, page: pageNumber });

const distinct = (values: (string | null)[]) => [...new Set(values)].filter((value) => value !== null).sort(byText);

export default dashboardPage(async ({ query, period }) => {
  const { page = 1, ...asked } = validate(pageQuery, query);
  const [{ tasks, total }, sets] = await Promise.all([
    ask('listTasks', taskFilterOf(asked), { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE }),
    ask('liveMetricSets'),
  ]);
  // A row scores only its first datasets, so neighbours must list theirs in one order.
  const isOther = ({ name }: { name: string }) => Number(name !== asked.dataset);
  for (const { datasets } of tasks) datasets.sort((a, b) => isOther(a) - isOther(b) || byText(a.name, b.name));
  const frameworks = distinct(sets.map(({ framework }) => framework));
  return (
    <>
      <PageHeader title="Tasks" actions={<PeriodControl period={period} />}>
        Every evaluation job, newest first. Open one for its report, or select two to compare them.{' '}
        <a className="link" href={auditHref({ kind: 'tasks', ...period.query })}>
          Who archived or deleted what
        </a>
      </PageHeader>
      <div className="flex flex-col gap-2">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2 print:hidden">
          <QueryFilter name="q" label="Filter tasks" />
          <QuerySelect name="status" label="Status" options={anyOf(['running', ...FINAL_STATUSES])} />
          <QuerySelect name="dataset" label="Dataset" options={anyOf(distinct(sets.map(({ dataset }) => dataset)))} />
          {(frameworks.length > 0 || asked.framework) && (
            <QuerySelect name="framework" label="Framework" options={anyOf(frameworks)} />
          )}
          <FilterChips query={query} keys={['system', 'family']} />
          <output className="text-muted">{plural(total, asked.archived ? 'archived task' : 'task')}</output>
          <span className="ml-auto">
            <QuerySwitch name="archived">Show archived instead</QuerySwitch>
          </span>
          {total > 0 && (
            <DownloadLink href={apiHref(['tasks'], { ...query, page: null, format: 'csv' })}>CSV</DownloadLink>
          )}
        </div>
        {total === 0 &&
          (sets.length === 0 ? <NothingImported /> : <NothingMatches reset={tasksHref({ tz: period.query.tz })} />)}
        <FollowTasks tasks={tasks.filter(({ status }) => status === 'running').map(taskRow)} />
        <TasksTable tasks={tasks.map(taskRow)} period={period} />
        <Pager page={page} pageSize={PAGE_SIZE} total={total} hrefOf={(page) => tasksHref({ ...query, page })} />
      </div>
    </>
  );
});
