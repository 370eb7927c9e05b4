import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readTask, readTasksOfSources } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { STALLED_AFTER_MS } from '@/lib/domain/stalled';
import { taskStatusSchema } from '../schemas';

/** What lists and reports both say of a task. Times are ISO, in UTC. */
export const taskStateSchema = z.object({
  system: z.string(),
  recorded_system: z.string().describe('The name in the record. It differs where the project gave a short one.'),
  framework: z.string().nullable(),
  scoring: z.string(),
  status: taskStatusSchema,
  stalled: z.boolean().describe('Running, but not heard from for five minutes.'),
  started_at: z.string(),
  finished_at: z.string().nullable(),
  last_heard_at: z.string(),
  digest: z.string().nullable(),
  archived: z.boolean(),
  superseded_by: z.string().nullable(),
});
export type TaskState = z.infer<typeof taskStateSchema>;

const iso = (time: number) => new Date(time).toISOString();

export function taskState(task: TaskRow): TaskState {
  const running = task.status === 'running';
  return {
    system: task.system,
    recorded_system: task.recorded_system ?? task.system,
    framework: task.framework,
    scoring: task.scoring,
    status: task.status,
    stalled: running && Date.now() - task.heard_at > STALLED_AFTER_MS,
    started_at: iso(task.started_at),
    finished_at: task.finished_at === null ? null : iso(task.finished_at),
    last_heard_at: iso(task.heard_at),
    digest: running ? null : task.digest,
    archived: task.archived === 1,
    superseded_by: task.superseded_by,
  };
}

const isInForce = (task: TaskRow) => task.superseded_by === null;

/** An imported task's id gains a suffix when it seals; the id that it ran under leads to its report in force. */
export async function findTask(db: Reader, id: string): Promise<TaskRow | undefined> {
  return (await readTask(db, id)) ?? (await readTasksOfSources(db, [id])).findLast(isInForce);
}

export async function requireTask(db: Reader, id: string): Promise<TaskRow> {
  const task = await findTask(db, id);
  if (!task) throw new Problem('not_found', `There is no task ${JSON.stringify(id)}.`);
  return task;
}
