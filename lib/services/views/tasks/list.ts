import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readRuns } from '@/db/queries/runs';
import { countTasks, readTaskList, type TaskFilter } from '@/db/queries/task-list';
import { readRecord } from '@/db/queries/tasks';
import type { RunRow } from '@/db/rows';
import { provisionalFigures } from '@/lib/services/figures/provisional';
import { recordOfRun } from '@/lib/services/figures/stored';
import { taskState, taskStateSchema } from '@/lib/services/reading/task/find';

export const listedTaskSchema = taskStateSchema.extend({
  id: z.string(),
  datasets: z
    .array(
      z.object({
        name: z.string(),
        planned: z.number().nullable(),
        samples: z.number(),
        recorded: z.number().nullable(),
        errored: z.number().nullable(),
      }),
    )
    .describe('`recorded` and `errored` count items, whatever their repeats.'),
});
export type ListedTask = z.infer<typeof listedTaskSchema>;

export const taskListSchema = z.object({
  tasks: z.array(listedTaskSchema),
  total: z.number().describe('All that match, on any page.'),
});
export type TaskList = z.infer<typeof taskListSchema>;

/** While samples are being pushed, no count of their items is stored. */
async function withItemCounts(db: Reader, run: RunRow): Promise<RunRow> {
  const record = run.recorded === null && (await readRecord(db, run.task_key));
  return record ? (await provisionalFigures(db, run, recordOfRun(record, run.dataset))).run : run;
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
  for (const run of await readRuns(db, [...tasks.keys()])) {
    const { task_key, dataset, planned, samples, recorded, errored } = await withItemCounts(db, run);
    tasks.get(task_key)!.datasets.push({ name: dataset, planned, samples, recorded, errored });
  }
  const isWhole = offset === 0 && rows.length < limit;
  return { tasks: [...tasks.values()], total: isWhole ? rows.length : await countTasks(db, filter) };
}
