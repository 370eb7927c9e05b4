import { LastChange } from '@/components/audit/last-change';
import { SetChoice } from '@/components/sets/set-choice';
import { Badge, StatusBadge } from '@/components/ui/badge';
import { CopyButton } from '@/components/ui/copy-button';
import { DownloadMenu } from '@/components/ui/download-menu';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import type { Period } from '@/lib/domain/periods';
import type { TaskState } from '@/lib/services/reading/task/find';
import { formatDuration, formatTime } from '@/lib/view/format';
import { taskHref, tasksHref } from '@/lib/view/links';
import { ArchiveTask, DeleteTask } from './task-actions';

interface Props {
  id: string;
  task: TaskState;
  period: Period;
  canWrite: boolean;
  reviews: number;
  /** The saved sets that it can be narrowed to, and the one that it is. */
  sets: string[];
  set?: string;
}

export function TaskHeader({ id, task, period, canWrite, reviews, sets, set }: Props) {
  const took = task.finished_at ? Date.parse(task.finished_at) - Date.parse(task.started_at) : 0;
  const facts = [
    task.recorded_system !== task.system && `recorded as ${task.recorded_system}`,
    task.framework,
    `started ${formatTime(task.started_at, period.zone)} (${period.zone})`,
    took > 0 && `took ${formatDuration(took)}`,
  ];
  return (
    <>
      <PageHeader
        title={task.system}
        parent={{ label: 'Tasks', href: tasksHref(period.query) }}
        marks={
          <>
            <StatusBadge status={task.stalled ? 'stalled' : task.status} />
            {task.scoring && <Badge className="whitespace-normal! wrap-anywhere">scoring: {task.scoring}</Badge>}
            {task.superseded_by && <Badge tone="warn">superseded</Badge>}
            {task.archived && <Badge>archived</Badge>}
            <LastChange kind="tasks" id={id} period={period} />
          </>
        }
        actions={
          <>
            <SetChoice sets={sets} chosen={set} />
            <DownloadMenu path={['reports', id]} query={{ set }} table="every metric and subset" quotes json />
            {canWrite && <ArchiveTask id={id} archived={task.archived} />}
            {canWrite && <DeleteTask id={id} reviews={reviews} />}
          </>
        }
      >
        <p className="flex flex-wrap items-center gap-x-1 text-sm text-muted">
          <code>{id}</code>
          <CopyButton text={id} label="Copy the report id" />
          {facts.filter(Boolean).join(' · ')}
        </p>
      </PageHeader>
      {task.superseded_by && (
        <Notice tone="warn" title="This report is superseded.">
          Rankings and gates use{' '}
          <a className="underline" href={taskHref(task.superseded_by, period.query)}>
            {task.superseded_by}
          </a>{' '}
          instead.
        </Notice>
      )}
      {task.archived && (
        <Notice title="This task is archived.">It is in no count or ranking, and passes no gate.</Notice>
      )}
      {(task.status === 'failed' || task.status === 'cancelled') && (
        <Notice tone="warn" title={task.status === 'failed' ? 'This task failed.' : 'This task was cancelled.'}>
          Its figures cover only what it recorded before it ended, and it passes no gate.
        </Notice>
      )}
    </>
  );
}
