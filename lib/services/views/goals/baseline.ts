import type { Reader } from '@/db/executor';
import { readRuns } from '@/db/queries/runs';
import { readTasksRecordedAs } from '@/db/queries/systems';
import { bestFirst, byText } from '@/lib/domain/decision/order';
import type { ArmFigures } from '@/lib/domain/decision/types';
import { nearestHint } from '@/lib/domain/nearest';
import type { Direction } from '@/lib/domain/records';
import type { Arm } from '@/lib/services/reading/arms/arms';
import { findTask } from '@/lib/services/reading/task/find';
import { rereadingsOf } from '@/lib/services/reading/task/rereadings';

/** The keys of the tasks that a baseline names. They may be on any dataset. */
export async function baselineTasks(db: Reader, name: string | undefined): Promise<number[]> {
  if (name === undefined) return [];
  const task = await findTask(db, name);
  return (task ? [task, ...(await rereadingsOf(db, task))] : await readTasksRecordedAs(db, name)).map(({ key }) => key);
}

/**
 * The arm that a goal's `baseline` names: by label, by system, by a recorded name or by one of its reports. `figures` follow `arms`.
 * Of a system with several arms the best is taken, as it is the hardest to beat.
 */
export async function findBaseline<S>(
  db: Reader,
  name: string,
  arms: readonly Arm[],
  figures: readonly ArmFigures<S>[],
  better: Direction | null,
): Promise<{ arm: ArmFigures<S> | null; note?: string }> {
  const matching = (matches: (arm: Arm) => boolean) => figures.filter((_, at) => matches(arms[at]!));
  let named = matching(({ label, runs }) => label === name || runs[0].system === name);
  if (named.length === 0) {
    const armKeys = new Set((await readRuns(db, await baselineTasks(db, name))).map((run) => run.arm_key));
    named = matching(({ runs }) => armKeys.has(runs[0].arm_key));
  }
  const largestN = named.reduce((most, { finished, n }) => (finished ? Math.max(most, n ?? 0) : most), 0);
  const isSmall = ({ n }: ArmFigures<S>) => Number((n ?? 0) < largestN / 2);
  const [arm, ...others] = named
    .filter(({ finished }) => finished)
    .sort((a, b) => isSmall(a) - isSmall(b) || bestFirst(a.value, b.value, better) || byText(a.label, b.label));
  if (!arm) {
    const hint =
      named.length === 0
        ? nearestHint(
            name,
            arms.map(({ label }) => label),
          )
        : '';
    return { arm: null, note: `The baseline, ${name}, has no finished run in this group and period.${hint}` };
  }
  if (others.length === 0) return { arm };
  return {
    arm,
    note: `${name} has several arms, so the best of them, ${arm.label}, is the baseline. Give a report id to choose another.`,
  };
}
