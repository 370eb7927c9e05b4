import type { Db } from '@/db/executor';
import { eraseUnusedMetricSets } from '@/db/queries/metrics';
import { countReviews } from '@/db/queries/reviews';
import { countGateChecksOn, eraseTask, writeStanding } from '@/db/queries/tasks';
import { Problem } from '@/lib/domain/errors';
import { requireTask } from '@/lib/services/reading/task/find';

/** An archived task keeps its report, but leaves every count and ranking. */
export function archiveTask(db: Db, id: string, archived: boolean): Promise<{ task_id: string; archived: boolean }> {
  return db.write(async (tx) => {
    const task = await requireTask(tx, id);
    await writeStanding(tx, { ...task, archived: Number(archived) });
    return { task_id: task.id, archived };
  });
}

export async function deleteTask(db: Db, id: string): Promise<{ task_id: string; deleted: true; reviews: number }> {
  const erased = await db.write(async (tx) => {
    const task = await requireTask(tx, id);
    if ((await countGateChecksOn(tx, task.id)) > 0) {
      throw new Problem(
        'conflict',
        `A gate check rests on task ${task.id}, so it cannot be deleted. Archive it instead.`,
      );
    }
    const reviews = await countReviews(tx, task.key);
    await eraseTask(tx, task);
    await eraseUnusedMetricSets(tx);
    return { task_id: task.id, reviews };
  });
  await db.scrub?.();
  return { ...erased, deleted: true };
}
