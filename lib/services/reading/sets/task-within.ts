import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { cellSchema, measureArms } from '../arms/measure';
import { readReadings } from '../arms/readings';
import { type OpenRun, type OpenTask, openTask } from '../task/open-task';
import { notOn, requireSet } from './find';
import { type LocatedSet, locateSet, narrowRuns, refuseWhilePushed } from './locate';
import { type Narrowing, narrowingOf, narrowingSchema, progressOf, type SetProgress } from './progress';

export interface TaskInSet extends OpenTask {
  /** By dataset; absent where the task is not narrowed. */
  located?: Map<string, LocatedSet>;
}

/** A task whose samples are only those of the named set's items, if one is named. */
export async function openTaskWithin(db: Reader, id: string, name: string | undefined): Promise<TaskInSet> {
  const opened = await openTask(db, id);
  if (name === undefined) return opened;
  const set = await requireSet(db, name);
  refuseWhilePushed(opened.runs.map(({ run }) => run));
  const located = new Map<string, LocatedSet>();
  const runs: OpenRun[] = [];
  for (const open of opened.runs) {
    const own = await locateSet(db, set, open.run.dataset, [open.run]);
    if (own) located.set(open.run.dataset, own);
    const [run] = await narrowRuns(db, own, [open.run]);
    runs.push({ ...open, run: run!, within: run!.within.samples });
  }
  if (located.size === 0) throw notOn(set, runs.map(({ run }) => run.dataset).join(', '));
  return { ...opened, runs, located };
}

export const reportOnSetSchema = narrowingSchema.extend({
  metrics: z
    .array(z.object({ dataset: z.string(), id: z.string(), on_set: cellSchema, whole: z.number().nullable() }))
    .describe("Each metric that is a mean of items, on the set's items and on the whole run."),
});
export type ReportOnSet = z.infer<typeof reportOnSetSchema>;

export async function narrowingOfTask(db: Reader, { task, runs, located }: TaskInSet): Promise<Narrowing | undefined> {
  if (!located) return undefined;
  const inSet = runs.map(({ run }) => run).filter(({ dataset }) => located.has(dataset));
  const readings = await readReadings(db, inSet, await readDefinitions(db));
  const progress: SetProgress[] = [];
  for (const run of inSet)
    progress.push(await progressOf(db, located.get(run.dataset)!, { label: task.system, runs: [run] }, readings));
  return narrowingOf(located.get(inSet[0]!.dataset)!.set.name, progress);
}

export async function reportOnSet(db: Reader, opened: TaskInSet): Promise<ReportOnSet | undefined> {
  const narrowing = await narrowingOfTask(db, opened);
  if (!narrowing) return undefined;
  const metrics: ReportOnSet['metrics'] = [];
  for (const { run, metrics: own } of opened.runs) {
    const alignment = opened.located!.get(run.dataset)?.alignment;
    for (const [id, { summary }] of alignment ? own : []) {
      const { value, n, ci } = (await measureArms(db, [{ runs: [run] }], id, alignment!, () => true))[0]!;
      if (value !== null) metrics.push({ dataset: run.dataset, id, on_set: { value, n, ci }, whole: summary.value });
    }
  }
  return { ...narrowing, metrics };
}
