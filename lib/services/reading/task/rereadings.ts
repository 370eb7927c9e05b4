import type { Reader } from '@/db/executor';
import { readRereadAs } from '@/db/queries/old-readings';
import { readRuns } from '@/db/queries/runs';
import { readTasks } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';

/** The tasks that superseded this one only because a later version of Steelyard read the same files more fully. */
export async function rereadingsOf(db: Reader, task: TaskRow): Promise<TaskRow[]> {
  return task.superseded_by === null ? [] : readTasks(db, (await readRereadAs(db, task.key)) ?? []);
}

/**
 * The report to measure against on a dataset, where `task` is named as the baseline. Reading its files again corrects
 * nothing, so the new reading stands in for it. Where several do, it stands for itself.
 */
export async function standingBaseline(db: Reader, task: TaskRow, dataset: string): Promise<TaskRow> {
  const rereadings = await rereadingsOf(db, task);
  const inForce = rereadings.filter(({ superseded_by }) => superseded_by === null);
  if (inForce.length === 0) return task;
  const runs = await readRuns(
    db,
    inForce.map(({ key }) => key),
  );
  const [only, ...others] = runs.filter((run) => run.dataset === dataset);
  return only && others.length === 0
    ? inForce.find(({ key }) => key === only.task_key)!
    : { ...task, superseded_by: null };
}
