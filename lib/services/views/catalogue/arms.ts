import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { countArms, type RunScope, readRunOfEachArm, readRunsOfArmPage } from '@/db/queries/arm-counts';
import { readSystemNames } from '@/db/queries/dataset-runs';
import { readDefinitions } from '@/db/queries/definitions';
import { readSystems } from '@/db/queries/systems';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { resolvePeriod } from '@/lib/domain/periods';
import { familyOf, systemNamed } from '@/lib/domain/systems';
import { labelsOnDataset } from '@/lib/services/reading/arms/labels';
import { systemsOfFamily } from '@/lib/services/reading/families';
import { periodSchema } from '@/lib/services/reading/schemas';
import { countedKeys, liveMetricSets, type MetricSet } from './metric-sets';
import type { ArmsQuery } from './query';

const PAGE_SIZE = 100;

export const listedArmSchema = z.object({
  system: z.string(),
  label: z.string().describe('The system, with what differs where the other fields leave arms alike.'),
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

/** Undefined where the query admits every system. */
async function systemsAsked(db: Reader, { system, family, without }: ArmsQuery): Promise<string[] | undefined> {
  const systems = await readSystems(db);
  const members = systemsOfFamily(systems, family);
  const named = system ? [systemNamed(systems, system)].filter((id) => members?.includes(id) ?? true) : members;
  if (without !== 'family') return named;
  return (named ?? (await readSystemNames(db))).filter((id) => familyOf(systems, id) === null);
}

/** The labels of these systems' arms, by arm key. An arm's namesake may be on another page. */
async function readLabels(db: Reader, scope: RunScope): Promise<Map<number, string>> {
  const alike = groupBy(await readRunOfEachArm(db, scope), ({ system, dataset, revision, framework, scoring }) =>
    JSON.stringify([system, dataset, revision, framework, scoring]),
  );
  const labels = new Map<number, string>();
  for (const runs of alike.values()) {
    for (const [at, label] of (await labelsOnDataset(db, runs)).entries()) labels.set(runs[at]!.arm_key, label);
  }
  return labels;
}

/** The arms behind any count in the catalogue or the overview, latest first. */
export async function listArms(db: Reader, query: ArmsQuery = {}): Promise<ArmList> {
  const period = resolvePeriod(query);
  const { page = 1, scorings } = query;
  const sets = (await liveMetricSets(db)).filter(await matcher(db, query));
  const scope = {
    setKeys: countedKeys(sets, scorings),
    start: period.start,
    end: period.end,
    systems: await systemsAsked(db, query),
  };
  const arms = new Map<number, ListedArm>();
  const runs = await readRunsOfArmPage(db, scope, (page - 1) * PAGE_SIZE, PAGE_SIZE);
  const datasets = new Set(runs.map((run) => run.dataset));
  const labels = await readLabels(db, {
    ...scope,
    setKeys: countedKeys(
      sets.filter((set) => datasets.has(set.dataset)),
      scorings,
    ),
    systems: [...new Set(runs.map((run) => run.system))],
  });
  for (const run of runs) {
    const { arm_key, system, dataset, revision, framework, scoring, task_id, started_at, finished } = run;
    const label = labels.get(arm_key) ?? system;
    if (!arms.has(arm_key)) arms.set(arm_key, { system, label, dataset, revision, framework, scoring, runs: [] });
    arms.get(arm_key)!.runs.push({ task_id, started_at, finished: finished === 1 });
  }
  return { period, total: await countArms(db, scope), page, page_size: PAGE_SIZE, arms: [...arms.values()] };
}
