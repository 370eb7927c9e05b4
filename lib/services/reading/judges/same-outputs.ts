/** A measurement and its later scorings hold the same outputs. */
import type { Reader } from '@/db/executor';
import { readRescoredRuns } from '@/db/queries/labels';
import { readRuns } from '@/db/queries/runs';
import { readRecord, readTask, readTasksOfSources } from '@/db/queries/tasks';
import type { RunRow, TaskRow } from '@/db/rows';
import { hashSourceKey } from '@/lib/packing/digest';

/** An importer names a rescore's source by its source key, since it cannot know the id. */
export async function sourceOfRescore(db: Reader, source: string | null | undefined): Promise<TaskRow | undefined> {
  if (!source) return undefined;
  const inForce = async () =>
    (await readTasksOfSources(db, [source, hashSourceKey(source)])).findLast((task) => task.superseded_by === null);
  return (await readTask(db, source)) ?? inForce();
}

/** Finds the runs that hold the same outputs as a run. It keeps what it reads, so make one for each job. */
export function sameOutputs(db: Reader) {
  const origins = new Map<number, number>();
  const rescored = new Map<string, Map<number, RunRow[]>>();

  /** The key of the task that first gave the outputs. */
  async function originOf(taskKey: number): Promise<number> {
    if (origins.has(taskKey)) return origins.get(taskKey)!;
    // Set first, so that rescores that name each other end.
    origins.set(taskKey, taskKey);
    const source = await sourceOfRescore(db, (await readRecord(db, taskKey))?.rescore_of);
    if (source) origins.set(taskKey, await originOf(source.key));
    return origins.get(taskKey)!;
  }

  async function rescoredByOrigin(dataset: string): Promise<Map<number, RunRow[]>> {
    const byOrigin = new Map<number, RunRow[]>();
    for (const run of await readRescoredRuns(db, dataset)) {
      const origin = await originOf(run.task_key);
      byOrigin.set(origin, [...(byOrigin.get(origin) ?? []), run]);
    }
    return byOrigin;
  }

  /** The run itself, then the other counted ones, newest first. */
  return async (run: RunRow): Promise<RunRow[]> => {
    const origin = await originOf(run.task_key);
    if (!rescored.has(run.dataset)) rescored.set(run.dataset, await rescoredByOrigin(run.dataset));
    const first = origin === run.task_key ? [] : await readRuns(db, [origin]);
    const others = [...first, ...(rescored.get(run.dataset)!.get(origin) ?? [])].filter(
      ({ key, dataset, counted }) => counted && dataset === run.dataset && key !== run.key,
    );
    return [run, ...new Map(others.reverse().map((other) => [other.key, other])).values()];
  };
}
