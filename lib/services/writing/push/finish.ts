import type { Db } from '@/db/executor';
import { readRecord, writeSeal } from '@/db/queries/tasks';
import { Problem } from '@/lib/domain/errors';
import type { TaskRecord, TaskStatus } from '@/lib/domain/records';
import { rebuildTask } from '@/lib/services/figures/rebuild';
import { requireTask } from '@/lib/services/reading/task/find';
import type { FinishBody } from './schemas';

export interface Finished {
  task_id: string;
  report_id: string;
  status: TaskStatus;
  digest: string;
}

/** Seals the report. It also closes a stalled task, whether that was pushed or imported. */
export function finishTask(db: Db, id: string, { status, finished_at }: FinishBody): Promise<Finished> {
  return db.write(async (tx) => {
    const task = await requireTask(tx, id);
    const sealed = (digest: string) => ({ task_id: task.id, report_id: task.id, status, digest });
    if (task.status === status) return sealed(task.digest!);
    if (task.status !== 'running')
      throw new Problem('conflict', `Task ${id} is sealed as ${task.status} already.`, { field: 'status' });
    if (task.origin === 'import' && status === 'completed') {
      throw new Problem(
        'conflict',
        `Only its files can show that task ${id} completed. Close it as cancelled or failed.`,
        { field: 'status' },
      );
    }

    const record: TaskRecord = {
      ...(await readRecord(tx, task.key))!,
      status,
      finished_at: finished_at ? Date.parse(finished_at) : null,
    };
    const digest = await rebuildTask(tx, task, record);
    await writeSeal(tx, { ...task, status, digest, finished_at: record.finished_at ?? Date.now() }, record);
    return sealed(digest);
  });
}
