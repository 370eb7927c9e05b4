import type { Reader } from '@/db/executor';
import { countArms, readRunsOfArmPage } from '@/db/queries/arm-counts';
import { readDefinitions } from '@/db/queries/definitions';
import { Problem } from '@/lib/domain/errors';
import { type Period, resolvePeriod } from '@/lib/domain/periods';
import { countedKeys, liveMetricSets, type MetricSet } from './metric-sets';
import type { ArmsQuery } from './query';

const PAGE_SIZE = 100;

export interface ListedArm {
  system: string;
  dataset: string;
  revision: string | null;
  framework: string | null;
  scoring: string;
  /** Its runs that match, latest first. Times are epoch milliseconds. */
  runs: { task_id: string; started_at: number; finished: boolean }[];
}

export interface ArmList {
  period: Period;
  total: number;
  page: number;
  page_size: number;
  arms: ListedArm[];
}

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
