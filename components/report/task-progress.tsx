import { Card } from '@/components/ui/section';
import type { Progress } from '@/lib/services/reading/report/progress';
import type { TaskState } from '@/lib/services/reading/task/find';
import { formatCount, formatDuration, formatTime, plural } from '@/lib/view/format';
import { CloseTask } from './task-actions';

interface Props {
  id: string;
  task: TaskState;
  progress: Progress;
  zone: string;
  canWrite: boolean;
}

function paceWords({ items_per_minute: rate, left_ms }: Progress): string {
  if (rate === null) return 'Too early to tell its rate.';
  const pace =
    rate >= 1 ? `${plural(Math.round(rate), 'item')} a minute` : `One item every ${formatDuration(60_000 / rate)}`;
  if (left_ms === 0) return `${pace}. Every planned item is in.`;
  return left_ms === null ? `${pace}.` : `${pace}, about ${formatDuration(Math.max(1000, left_ms))} left.`;
}

export function TaskProgress({ id, task, progress, zone, canWrite }: Props) {
  const { recorded, planned } = progress;
  return (
    <Card className="flex flex-col gap-2 py-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <strong className="font-semibold tabular-nums">
          {planned === null
            ? `${plural(recorded, 'item')} so far`
            : `${formatCount(recorded)} of ${plural(planned, 'item')}`}
        </strong>
        {task.stalled ? (
          <span className="text-warn">
            This task has gone quiet. It was last heard from at {formatTime(task.last_heard_at, zone)} ({zone}).
          </span>
        ) : (
          <span className="tabular-nums">{paceWords(progress)}</span>
        )}
        <span className="mr-auto text-muted">Every figure is provisional.</span>
        {task.stalled && canWrite && <CloseTask id={id} />}
      </div>
      {planned !== null && (
        <div aria-hidden="true" className="h-1.5 overflow-clip rounded-full bg-sunken">
          <div
            className={`h-full motion-safe:transition-[width] ${task.stalled ? 'bg-warn' : 'bg-accent'}`}
            style={{ width: `${(recorded / planned) * 100}%` }}
          />
        </div>
      )}
    </Card>
  );
}
