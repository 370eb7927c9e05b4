import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { expandPatterns, isPattern } from '@/lib/domain/benchmarks';
import type { Definitions, GoalDefinition } from '@/lib/domain/definitions';
import type { Period } from '@/lib/domain/periods';
import { withSettings } from '@/lib/services/reading/arms/differing';
import { type ArmGroup, groupArms } from '@/lib/services/reading/arms/groups';
import { groupsOfDataset, type PeriodArms, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { listDatasets } from '@/lib/services/reading/datasets';
import { axesOf, type DecidedGroup, decideGroup } from './decide-group';

export const metricsNamedBy = (goal: GoalDefinition) => [goal.decides, ...axesOf(goal).map(({ metric }) => metric)];

/** The arms on a goal's datasets that have the settings that it fixes. `datasets` has its patterns filled in. */
export async function readArmsOfGoal(db: Reader, goal: GoalDefinition, period: Period, definitions: Definitions) {
  const known = goal.datasets.some(isPattern) ? await listDatasets(db, period.query) : [];
  const datasets = expandPatterns(
    goal.datasets,
    known.map(({ name }) => name),
  );
  const all = await readPeriodArms(db, datasets, period, definitions, metricsNamedBy(goal));
  return { ...withSettings(all, goal.settings), datasets };
}

/** A later scoring that lacks the deciding metric answers some other question, so it forms no group. */
export async function groupsOfGoal(
  db: Reader,
  periodArms: PeriodArms & { datasets: string[] },
  { decides, combine }: GoalDefinition,
): Promise<ArmGroup[]> {
  const { arms, readings, datasets } = periodArms;
  const metricOf = (runs: RunRow[]) =>
    !runs[0]!.scoring || readings.recordedBy(runs).includes(decides) ? decides : null;
  const groups = datasets.map((dataset) =>
    combine
      ? groupsOfDataset(db, periodArms, dataset, decides)
      : groupArms(db, arms.get(dataset) ?? [], readings, metricOf),
  );
  return (await Promise.all(groups)).flat();
}

export function decideGroups(
  db: Reader,
  groups: ArmGroup[],
  goal: GoalDefinition,
  periodArms: PeriodArms,
): Promise<DecidedGroup[]> {
  return Promise.all(groups.map((group) => decideGroup(db, group, goal, periodArms.readings)));
}
