import { StatusBadge } from '@/components/ui/badge';
import type { ListedTask } from '@/lib/services/views/tasks/list';
import { formatCount, formatFraction } from '@/lib/view/format';

export function TaskBadges({ task }: { task: ListedTask }) {
  return (
    <span className="inline-flex flex-wrap gap-1">
      {task.stalled ? (
        <StatusBadge status="stalled" title="Running, but not heard from for five minutes" />
      ) : (
        <StatusBadge status={task.status} />
      )}
      {task.superseded_by && (
        <StatusBadge status="superseded" title="A newer import of the same source counts instead" />
      )}
      {task.archived && <StatusBadge status="archived" title="Left out of counts and rankings" />}
    </span>
  );
}

/** Items recorded over items planned. */
export function progressOf({ datasets }: ListedTask): string | null {
  const done = datasets.reduce((sum, { recorded }) => sum + (recorded ?? 0), 0);
  const planned = datasets.reduce((sum, dataset) => sum + (dataset.planned ?? Number.NaN), 0);
  if (done === 0) return null;
  return planned >= done ? formatFraction(done, planned) : formatCount(done);
}

const DATASETS_NAMED = 2;

/** Only what the table shows travels to the browser: a task may have thousands of datasets. */
export const taskRow = (task: ListedTask) => ({
  ...task,
  datasets: task.datasets.slice(0, DATASETS_NAMED),
  more_datasets: Math.max(0, task.datasets.length - DATASETS_NAMED),
  errored: task.datasets.reduce((sum, dataset) => sum + (dataset.errored ?? 0), 0),
  progress: progressOf(task),
});
export type TaskRow = ReturnType<typeof taskRow>;
