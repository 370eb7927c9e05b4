import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readRuns } from '@/db/queries/runs';
import { countTasks, readTaskList, type TaskFilter } from '@/db/queries/task-list';
import { readRecord } from '@/db/queries/tasks';
import type { RunRow } from '@/db/rows';
import { familyOf, type Systems, systemNamed } from '@/lib/domain/systems';
import { provisionalFigures } from '@/lib/services/figures/provisional';
import { recordOfRun } from '@/lib/services/figures/stored';
import { checkpointReader } from '@/lib/services/reading/arms/checkpoints';
import { systemsOfFamily } from '@/lib/services/reading/families';
import { taskState, taskStateSchema } from '@/lib/services/reading/task/find';
import { readDifferences, readScores, scoreSchema } from './scores';

export const listedTaskSchema = taskStateSchema.extend({
  id: z.string(),
  family: z.string().nullable(),
  step: z.number().nullable().describe('The training step.'),
  differs: z.string().describe('The settings that tell it from the other listed tasks of its system.'),
  datasets: z
    .array(
      z.object({
        name: z.string(),
        score: scoreSchema.nullable().describe('On the primary metric.'),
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

export type TaskChoice = Omit<TaskFilter, 'systems' | 'recorded'> & { system?: string; family?: string };

function filterOf({ system, family, ...filter }: TaskChoice, defined: Systems): TaskFilter {
  const members = systemsOfFamily(defined, family);
  if (!system) return { ...filter, systems: members };
  const id = systemNamed(defined, system);
  return {
    ...filter,
    systems: members?.includes(id) === false ? [] : [id],
    recorded: id === system ? undefined : system,
  };
}

export async function listTasks(
  db: Reader,
  choice: TaskChoice = {},
  { offset = 0, limit = Number.MAX_SAFE_INTEGER } = {},
): Promise<TaskList> {
  const definitions = await readDefinitions(db);
  const filter = filterOf(choice, definitions.systems);
  const rows = await readTaskList(db, filter, offset, limit);
  const tasks = new Map(
    rows.map((row): [number, ListedTask] => [
      row.key,
      {
        id: row.id,
        ...taskState(row),
        family: familyOf(definitions.systems, row.system),
        step: null,
        differs: '',
        datasets: [],
      },
    ]),
  );
  const runs = await readRuns(db, [...tasks.keys()]);
  const [scores, differences] = await Promise.all([readScores(db, runs, definitions), readDifferences(db, runs)]);
  const checkpointOf = checkpointReader();
  for (const run of runs) {
    const { task_key, dataset, planned, samples, recorded, errored } = await withItemCounts(db, run);
    const task = tasks.get(task_key)!;
    if (task.datasets.length === 0) task.step = checkpointOf(run).step;
    task.differs ||= differences.get(run.arm_key)!;
    task.datasets.push({ name: dataset, score: scores.get(run.key) ?? null, planned, samples, recorded, errored });
  }
  const isWhole = offset === 0 && rows.length < limit;
  return { tasks: [...tasks.values()], total: isWhole ? rows.length : await countTasks(db, filter) };
}
