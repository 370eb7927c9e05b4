import { FollowTasks } from '@/components/report/follow-task';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { progressOf, TaskBadges } from '@/components/task-list/task-cells';
import { Empty } from '@/components/ui/empty';
import { Section } from '@/components/ui/section';
import type { OverviewAtOnce } from '@/lib/services/views/overview/overview';
import { formatCount, formatTime, plural } from '@/lib/view/format';
import { taskHref, tasksHref } from '@/lib/view/links';
import { shortNames } from '@/lib/view/short-names';

export function LatestTasks({ overview: { running, recent, period, family } }: { overview: OverviewAtOnce }) {
  const tasks = [...running.tasks, ...recent.tasks.filter(({ status }) => status !== 'running')];
  const short = shortNames(tasks.map(({ system }) => system));
  const links = (
    <>
      {running.total > 0 && (
        <a href={tasksHref({ status: 'running', family, tz: period.query.tz })} className="link mr-2">
          {formatCount(running.total)} running
        </a>
      )}
      <a href={tasksHref({ ...period.query, family })} className="link">
        {plural(recent.total, 'task')}
      </a>
    </>
  );
  return (
    <Section title="Running and recent tasks" actions={links}>
      <FollowTasks tasks={running.tasks} />
      {tasks.length === 0 ? (
        <Empty title="No task started in this period" />
      ) : (
        <PlainTable label="Running and recent tasks" headings={['System', numeric('Status')]}>
          {tasks.map((task) => (
            <tr key={task.id}>
              <td className="w-full max-w-0">
                <a
                  href={taskHref(task.id, period.query)}
                  title={task.system}
                  className="link-quiet line-clamp-2 font-medium wrap-anywhere"
                >
                  {short(task.system)}
                </a>
                <div className="truncate text-xs text-muted">
                  {[
                    task.datasets.length === 1 ? task.datasets[0]!.name : plural(task.datasets.length, 'dataset'),
                    task.scoring,
                    task.status === 'running' && progressOf(task),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </div>
              </td>
              <td className="num">
                <TaskBadges task={task} />
                <div className="text-xs text-muted">{formatTime(task.started_at, period.zone)}</div>
              </td>
            </tr>
          ))}
        </PlainTable>
      )}
    </Section>
  );
}
