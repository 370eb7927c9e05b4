import type { Db } from '@/db/executor';
import { type Deed, recordDeeds } from '@/db/queries/audit';
import { eraseUnusedMetricSets } from '@/db/queries/metrics';
import { countReviews } from '@/db/queries/reviews';
import { stageDeleted } from '@/db/queries/staging';
import { countGateChecksOn, eraseTask, writeStanding } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { redactName } from '@/lib/domain/redact';
import { requireTask } from '@/lib/services/reading/task/find';
import { commandUser } from '@/lib/services/upkeep/access/command-user';
import { finishDeletions } from '../steps/erase';
import { sizeOfTask } from '../steps/size';

/** The entry outlives the task, which may be deleted for a secret in its name that 0.1.0 missed. */
function deedOn({ id, system }: TaskRow, action: Deed['action']): Deed {
  return { action, kind: 'tasks', id, detail: redactName(system) };
}

/** An archived task keeps its report, but leaves every count and ranking. */
export function archiveTask(db: Db, id: string, archived: boolean, by = commandUser()) {
  return db.write(async (tx) => {
    const task = await requireTask(tx, id);
    await writeStanding(tx, { ...task, archived: Number(archived) });
    const action = archived ? 'archived' : 'restored';
    if (task.archived !== Number(archived)) await recordDeeds(tx, by, [deedOn(task, action)]);
    return { task_id: task.id, archived };
  });
}

export async function deleteTask(
  db: Db,
  id: string,
  by = commandUser(),
): Promise<{ task_id: string; deleted: true; reviews: number }> {
  await finishDeletions(db);
  const erased = await db.write(async (tx) => {
    const task = await requireTask(tx, id);
    if ((await countGateChecksOn(tx, task.id)) > 0) {
      throw new Problem(
        'conflict',
        `A gate check rests on task ${task.id}, so it cannot be deleted. Archive it instead.`,
      );
    }
    const reviews = await countReviews(tx, task.key);
    // A large task is gone at once, and its samples follow in steps.
    await eraseTask(tx, task, (await sizeOfTask(tx, task.key)) === 'small' ? undefined : stageDeleted);
    await eraseUnusedMetricSets(tx);
    await recordDeeds(tx, by, [deedOn(task, 'deleted')]);
    return { task_id: task.id, reviews };
  });
  await finishDeletions(db);
  await db.scrub?.();
  return { ...erased, deleted: true };
}
