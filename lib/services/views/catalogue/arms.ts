import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { countArms, readRunsOfArmPage } from '@/db/queries/arm-counts';
import { readDefinitions } from '@/db/queries/definitions';
import { Problem } from '@/lib/domain/errors';
import { resolvePeriod } from '@/lib/domain/periods';
import { periodSchema } from '@/lib/services/reading/schemas';
import { countedKeys, liveMetricSets, type MetricSet } from './metric-sets';
import type { ArmsQuery } from './query';

const PAGE_SIZE = 100;

export const listedArmSchema = z.object({
  system: z.string(),
  dataset: z.string(),
  revision: z.string().nullable(),
  framework: z.string().nullable(),
  scoring: z.string(),
  runs: z
    .array(z.object({ task_id: z.string(), started_at: z.number(), finished: z.boolean() }))
    .describe('Its runs that match, latest first. Times are epoch milliseconds.'),
});
export type ListedArm = z.infer<typeof listedArmSchema>;

export const armListSchema = z.object({
  period: periodSchema,
  total: z.number(),
  page: z.number(),
  page_size: z.number(),
  arms: z.array(listedArmSchema),
});
export type ArmList = z.infer<typeof armListSchema>;

async function matcher(db: Reader, { metric, dataset, goal, framework, without }: ArmsQuery) {
  const { goals } = await readDefinitions(db);
  if (goal !== undefined && !goals.has(goal)) {
    throw new Problem('invalid', `goal: there is no goal ${JSON.stringify(goal)}.`, { field: 'goal' });
  }
  const inSomeGoal = new Set([...goals.values()].flatMap(({ datasets }) => datasets));
  return (set: MetricSet) =>
    (metric === undefined || set.metrics.includes(metric)) &&
    (dataset === undefined || set.dataset === dataset) &&
    (framework === undefined || set.framework === framework) &&
    (goal === undefined || goals.get(goal)!.datasets.includes(set.dataset)) &&
    !(without === 'goal' && inSomeGoal.has(set.dataset)) &&
    !(without === 'framework' && set.framework !== null);
}

/** The arms behind any count in the catalogue or the overview, latest first. */
export async function listArms(db: Reader, query: ArmsQuery = {}): Promise<ArmList> {
  const period = resolvePeriod(query);
  const { page = 1, system, scorings } = query;
  const sets = (await liveMetricSets(db)).filter(await matcher(db, query));
  const scope = {
    setKeys: countedKeys(sets, scorings),
    start: period.start,
    end: period.end,
    systems: system ? [system] : undefined,
  };
  const arms = new Map<number, ListedArm>();
  for (const run of await readRunsOfArmPage(db, scope, (page - 1) * PAGE_SIZE, PAGE_SIZE)) {
    const { arm_key, system, dataset, revision, framework, scoring, task_id, started_at, finished } = run;
    if (!arms.has(arm_key)) arms.set(arm_key, { system, dataset, revision, framework, scoring, runs: [] });
    arms.get(arm_key)!.runs.push({ task_id, started_at, finished: finished === 1 });
  }
  return { period, total: await countArms(db, scope), page, page_size: PAGE_SIZE, arms: [...arms.values()] };
}
