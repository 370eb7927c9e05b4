import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { isPattern } from '@/lib/domain/benchmarks';
import type { Definitions, GoalDefinition } from '@/lib/domain/definitions';
import type { Period } from '@/lib/domain/periods';
import { withSettings } from '@/lib/services/reading/arms/differing';
import { type ArmGroup, groupArms } from '@/lib/services/reading/arms/groups';
import { groupsOfDataset, type PeriodArms, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { listDatasets } from '@/lib/services/reading/datasets';
import { axesOf, type DecidedGroup, decideGroup } from './decide-group';

export const metricsNamedBy = (goal: GoalDefinition) => [goal.decides, ...axesOf(goal).map(({ metric }) => metric)];

/** The datasets that patterns in these goals may stand for. */
export async function readKnownDatasets(db: Reader, goals: GoalDefinition[], period: Period): Promise<string[]> {
  if (!goals.some(({ datasets }) => datasets.some(isPattern))) return [];
  return (await listDatasets(db, period.query)).map(({ name }) => name);
}

/** The arms on a goal's datasets that have the settings that it fixes. `datasets` has its patterns filled in. */
export async function readArmsOfGoal(
  db: Reader,
  goal: GoalDefinition,
  datasets: string[],
  period: Period,
  definitions: Definitions,
) {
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
