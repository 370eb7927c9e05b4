import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import { byText } from '@/lib/domain/decision/order';
import { groupBy } from '@/lib/domain/group-by';
import type { SavedSet } from '@/lib/domain/saved-set';
import type { Arm } from '../arms/arms';
import type { ArmGroup } from '../arms/groups';
import type { PeriodArms } from '../arms/period-arms';
import { notOn, requireSet } from './find';
import { type LocatedSet, locateSet, narrowRuns } from './locate';
import { type Narrowing, narrowingOf, progressOf, type SetProgress } from './progress';

/** Within a set every finished run that has some of its items counts, however small: a rerun of the set is a repeat. */
export async function armsWithin(db: Reader, located: LocatedSet, runs: readonly RunRow[]): Promise<Arm[]> {
  const latestFirst = runs.toSorted((a, b) => b.started_at - a.started_at || byText(a.task_id, b.task_id));
  const narrowed = await narrowRuns(db, located, latestFirst);
  return [...groupBy(narrowed, (run) => run.arm_key).values()].flatMap((own): Arm | [] => {
    const [first, ...others] = own.filter((run) => run.finished && run.within.items.includes(1));
    if (!first) return [];
    return { label: first.system, runs: [first, ...others], leftOut: own.length - 1 - others.length, finished: true };
  });
}

export interface ArmsInSet extends PeriodArms {
  set: SavedSet;
  located: Map<string, LocatedSet>;
  /** Arms that have no finished run with any of its items. */
  absent: number;
}

export async function narrowArms(
  db: Reader,
  whole: PeriodArms,
  datasets: string[],
  chosen: string | SavedSet,
): Promise<ArmsInSet> {
  const set = typeof chosen === 'string' ? await requireSet(db, chosen) : chosen;
  const narrowed: ArmsInSet = { ...whole, set, arms: new Map(), located: new Map(), absent: 0 };
  for (const dataset of new Set(datasets)) {
    // What an arm scored before it last changed is left out here too.
    const since = new Map(
      whole.arms
        .get(dataset)
        ?.map(({ runs, beforeChange }) => [runs[0].arm_key, beforeChange?.[0]?.started_at ?? -Infinity]),
    );
    const runs = whole.runs.filter((run) => run.started_at > (since.get(run.arm_key) ?? Infinity));
    const located = await locateSet(
      db,
      set,
      dataset,
      runs.filter((run) => run.finished),
    );
    if (!located) continue;
    const arms = await armsWithin(db, located, runs);
    narrowed.located.set(dataset, located);
    narrowed.arms.set(dataset, arms);
    narrowed.absent += (whole.arms.get(dataset)?.length ?? 0) - arms.length;
  }
  if (narrowed.located.size === 0) throw notOn(set, datasets.join(', '));
  return narrowed;
}

/** The arms that fixed most come first. */
export async function narrowingOfGroups(db: Reader, arms: ArmsInSet, groups: readonly ArmGroup[]): Promise<Narrowing> {
  const progress: SetProgress[] = [];
  for (const group of groups) {
    const own: SetProgress[] = [];
    for (const arm of group.arms) own.push(await progressOf(db, arms.located.get(group.dataset)!, arm, arms.readings));
    progress.push(...own.sort((a, b) => b.fixed - a.fixed || byText(a.label, b.label)));
  }
  return narrowingOf(arms.set.name, progress);
}
