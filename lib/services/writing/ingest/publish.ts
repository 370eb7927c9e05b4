import type { Writer } from '@/db/executor';
import { writeRereadAs } from '@/db/queries/old-readings';
import { readTaskReviews } from '@/db/queries/reviews';
import { takeKeys } from '@/db/queries/state';
import { readSystems } from '@/db/queries/systems';
import { eraseTask, writeSourceKey, writeStanding } from '@/db/queries/tasks';
import type { ReviewRow, TaskRow } from '@/db/rows';
import { taskParts, taskRecords, tasks } from '@/db/sqlite/schema';
import { taskColumns } from '@/lib/services/figures/rows';
import { type FiguredRun, writeRuns } from '@/lib/services/figures/write-runs';
import { followReviews } from './follow-reviews';
import { type Placement, partKeysOf } from './placement';
import type { Staging } from './staging';

/** Makes new tasks visible, whole, in the caller's transaction. `filesTime` dates those that state no time. */
export async function publish(
  tx: Writer,
  fresh: readonly Placement[],
  staging: Staging,
  filesTime: number,
): Promise<void> {
  const prepared = fresh.flatMap(({ task }) => task.runs);
  const runKeys = await staging.keep(
    tx,
    prepared.map((run) => run.staged),
  );
  if (fresh.length === 0) return;

  const firstKey = await takeKeys(tx, fresh.length);
  const systems = await readSystems(tx);
  const taskRows: TaskRow[] = [];
  const figured: FiguredRun[] = [];
  const following: [ReviewRow[], taskKey: number, others: 'lost' | 'kept elsewhere'][] = [];
  for (const {
    task,
    id,
    source_key,
    replaces,
    absorbs = [],
    follows,
    rereads = [],
    supersedes,
    superseded_by,
  } of fresh) {
    const key = firstKey + taskRows.length;
    for (const erased of replaces ? [replaces, ...absorbs] : absorbs)
      following.push([await readTaskReviews(tx, erased.key), key, 'lost']);
    for (const older of new Set([...supersedes, ...rereads]))
      following.push([await readTaskReviews(tx, older.key), key, 'kept elsewhere']);
    if (follows) await writeSourceKey(tx, follows.key, source_key);
    if (replaces) await eraseTask(tx, replaces);
    for (const part of absorbs) await eraseTask(tx, part);
    for (const older of supersedes) await writeStanding(tx, { ...older, superseded_by: id });
    for (const old of rereads) {
      old.reread_as.push(id);
      await writeRereadAs(tx, old.key, old.reread_as);
    }
    const row: TaskRow = {
      ...taskColumns(task.record, task.fallbackTime ?? filesTime, systems),
      ...{ key, id, source_key, origin: 'import', digest: task.digest },
      archived: (replaces ?? rereads[0])?.archived ?? Number(task.restored?.archived ?? false),
      superseded_by,
    };
    if (row.status === 'running' && !task.restored) row.heard_at = Math.round(filesTime);
    if (task.restored) row.started_at = task.fallbackTime!;
    row.finished_at ??= task.restored?.finishedAt ?? null;
    if (task.restored?.rereadAs) await writeRereadAs(tx, row.key, task.restored.rereadAs);
    taskRows.push(row);
    for (const { record: run, staged, derived } of task.runs)
      figured.push({ key: runKeys.get(staged)!, task: row, record: task.record, run, derived });
  }

  await tx.insert(tasks, taskRows);
  await tx.insert(
    taskRecords,
    fresh.map(({ task }, at) => ({ task_key: firstKey + at, record: JSON.stringify(task.record) })),
  );
  await tx.insert(
    taskParts,
    fresh.flatMap(({ task }, at) => partKeysOf(task).map((source_key) => ({ task_key: firstKey + at, source_key }))),
  );
  await writeRuns(tx, figured);
  for (const [reviews, key, others] of following) await followReviews(tx, reviews, key, others);
}
