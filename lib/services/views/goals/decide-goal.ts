import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import type { GoalDefinition } from '@/lib/domain/definitions';
import { type ArmGroup, groupArms } from '@/lib/services/reading/arms/groups';
import type { PeriodArms } from '@/lib/services/reading/arms/period-arms';
import { axesOf, type DecidedGroup, decideGroup } from './decide-group';

export const metricsNamedBy = (goal: GoalDefinition) => [goal.decides, ...axesOf(goal).map(({ metric }) => metric)];

/** A later scoring that lacks the deciding metric answers some other question, so it forms no group. */
export async function groupsOfGoal(
  db: Reader,
  { arms, readings }: PeriodArms,
  { datasets, decides }: GoalDefinition,
): Promise<ArmGroup[]> {
  const metricOf = (runs: RunRow[]) =>
    !runs[0]!.scoring || readings.recordedBy(runs).includes(decides) ? decides : null;
  const groups = [...new Set(datasets)].map((dataset) => groupArms(db, arms.get(dataset) ?? [], readings, metricOf));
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
