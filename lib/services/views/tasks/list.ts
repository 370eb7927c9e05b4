import type { Reader } from '@/db/executor';
import { readRuns } from '@/db/queries/runs';
import { countTasks, readTaskList, type TaskFilter } from '@/db/queries/task-list';
import { type TaskState, taskState } from '@/lib/services/reading/task/find';

export interface ListedTask extends TaskState {
  id: string;
  /** `recorded` and `errored` count items, and are null while samples are being pushed. */
  datasets: {
    name: string;
    planned: number | null;
    samples: number;
    recorded: number | null;
    errored: number | null;
  }[];
}

export interface TaskList {
  tasks: ListedTask[];
  /** All that match, on any page. */
  total: number;
}

export async function listTasks(
  db: Reader,
  filter: TaskFilter = {},
  { offset = 0, limit = Number.MAX_SAFE_INTEGER } = {},
): Promise<TaskList> {
  const rows = await readTaskList(db, filter, offset, limit);
  const tasks = new Map(
    rows.map((row): [number, ListedTask] => [row.key, { id: row.id, ...taskState(row), datasets: [] }]),
  );
  for (const { task_key, dataset, planned, samples, recorded, errored } of await readRuns(db, [...tasks.keys()])) {
    tasks.get(task_key)!.datasets.push({ name: dataset, planned, samples, recorded, errored });
  }
  const isWhole = offset === 0 && rows.length < limit;
  return { tasks: [...tasks.values()], total: isWhole ? rows.length : await countTasks(db, filter) };
}
