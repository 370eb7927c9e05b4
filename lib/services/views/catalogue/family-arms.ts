/** A metric set does not tell the system, so counts by family read the runs of the systems that have one. */
import type { Reader } from '@/db/executor';
import { type ArmsWithSets, type RunScope, readRunTimes } from '@/db/queries/arm-counts';
import { groupBy } from '@/lib/domain/group-by';
import { familyOf, type Systems } from '@/lib/domain/systems';

export type FamilyRun = Awaited<ReturnType<typeof readRunTimes>>[number] & { family: string };

/** Oldest first. Without `scope.systems`, those of every family. */
export async function readFamilyRuns(db: Reader, systems: Systems, scope: RunScope): Promise<FamilyRun[]> {
  const named = scope.systems ?? [...systems.keys()].filter((id) => familyOf(systems, id) !== null);
  if (named.length === 0) return [];
  const runs = await readRunTimes(db, { ...scope, systems: named });
  return runs.map((run) => ({ ...run, family: familyOf(systems, run.system)! }));
}

/** An entry for each arm that these runs belong to. */
export function familyArms(runs: readonly FamilyRun[]): (ArmsWithSets & { family: string })[] {
  return [...groupBy(runs, (run) => run.arm_key).values()].map((own) => ({
    family: own[0].family,
    sets: [...new Set(own.map((run) => run.metric_set_key))],
    arms: 1,
  }));
}
