import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { expandPatterns } from '@/lib/domain/benchmarks';
import { byText } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import { type Period, type PeriodQuery, resolvePeriod } from '@/lib/domain/periods';
import { weighedAxes } from '@/lib/domain/weighed';
import { choiceOf } from '@/lib/services/reading/arms/readings';
import { armsOfFamily } from '@/lib/services/reading/families';
import { partsOn } from '@/lib/services/reading/parts';
import { baselineTasks } from './baseline';
import { decideGroups, groupsOfGoal, readArmsOfGoal, readKnownDatasets } from './decide-goal';
import { decideSuite } from './decide-suite';
import { verdictOf } from './group-view';
import type { GoalList, GoalSummary } from './types';

const GOALS_PER_PAGE = 20;

type Options = { offset?: number; limit?: number; groupLimit?: number; family?: string };

async function summaryOf(
  db: Reader,
  id: string,
  datasets: string[],
  definitions: Definitions,
  period: Period,
  { groupLimit, family }: Options,
): Promise<GoalSummary> {
  const goal = definitions.goals.get(id)!;
  const periodArms = armsOfFamily(await readArmsOfGoal(db, goal, datasets, period, definitions), family);
  const groups = goal.combine ? [] : await groupsOfGoal(db, periodArms, goal);
  const isSuite = goal.combine && periodArms.arms.size > 0;
  const suite = isSuite ? await decideSuite(db, periodArms, goal) : null;
  const decided = suite ? [suite] : await decideGroups(db, groups.slice(0, groupLimit), goal, periodArms);
  return {
    id,
    title: goal.title ?? id,
    datasets: goal.datasets,
    decides: choiceOf(periodArms.readings.read(goal.decides, periodArms.runs)),
    weighs: weighedAxes(goal).map(({ metric }) => metric),
    total_groups: suite ? 1 : groups.length,
    groups: decided.map(({ group, decision, reasons }) => {
      const [leader, recommended] = [decision.leader?.arm, decision.recommended?.verdict.arm];
      return {
        ...{ dataset: group.dataset, title: group.title, arms: group.arms.length, headline: reasons[0]! },
        ...verdictOf(decision),
        ...{ leader_value: leader?.value ?? null, recommended_value: recommended?.value ?? null },
      };
    }),
  };
}

/** One page of goals, each decided as its own page decides it. Only their datasets are read, and only if they changed. */
export async function listGoals(
  db: Reader,
  query: PeriodQuery = {},
  { offset = 0, limit = GOALS_PER_PAGE, ...options }: Options = {},
): Promise<GoalList> {
  const period = resolvePeriod(query);
  const definitions = await readDefinitions(db);
  const ordered = [...definitions.goals]
    .map(([id, { title = id }]) => ({ id, key: title.toLowerCase() }))
    .sort((a, b) => byText(a.key, b.key) || byText(a.id, b.id));
  const shown = ordered.slice(offset, offset + limit).map(({ id }) => definitions.goals.get(id)!);
  const known = await readKnownDatasets(db, shown, period);
  const datasets = shown.map((goal) => expandPatterns(goal.datasets, known));
  const part = await partsOn(db, datasets.flat(), definitions);
  const goals: GoalSummary[] = [];
  for (const [at, own] of datasets.entries()) {
    const { id } = ordered[offset + at]!;
    const name = [
      'goal summary',
      id,
      period,
      options.groupLimit,
      options.family,
      await baselineTasks(db, shown[at]!.baseline),
    ];
    goals.push(await part(name, own, () => summaryOf(db, id, own, definitions, period, options)));
  }
  return { period, total: ordered.length, offset, limit, goals };
}
