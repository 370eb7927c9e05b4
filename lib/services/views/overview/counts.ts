/** How many arms ran in a period, in the one before, and in each of its buckets. */
import type { Reader } from '@/db/executor';
import { type ArmsWithSets, countArmsBySets, countArmsBySlot, type RunScope } from '@/db/queries/arm-counts';
import type { Bounds } from '@/db/sql';
import type { Bucket } from '@/lib/domain/periods';
import type { Systems } from '@/lib/domain/systems';
import { familyArms, readFamilyRuns } from '../catalogue/family-arms';
import type { MetricSet } from '../catalogue/metric-sets';
import { type Counted, type Counts, sumOf } from './series';

export interface Counting {
  sets: Map<number, MetricSet>;
  scope: RunScope;
  previous: Bounds | null;
  buckets: Bucket[];
}

function onSets({ sets }: Counting, counts: (ArmsWithSets & { family?: string })[]): Counted[] {
  return counts.map(({ sets: [key], ...count }) => ({ ...sets.get(key!)!, ...count }));
}

export async function countAll(db: Reader, counting: Counting): Promise<Counts> {
  const { scope, previous, buckets } = counting;
  const countIn = async (bounds: Bounds) => onSets(counting, await countArmsBySets(db, scope.setKeys, bounds));
  const counts: Counts = {
    now: await countIn(scope),
    before: previous && (await countIn(previous)),
    slots: buckets.map(() => []),
  };
  if (buckets.length > 0)
    for (const count of await countArmsBySlot(db, scope.setKeys, buckets)) counts.slots[count.slot]!.push(count);
  return counts;
}

/** Counts only the arms of systems that have a family, each under its own. */
export async function countInFamilies(db: Reader, counting: Counting, systems: Systems): Promise<Counts> {
  const { scope, previous, buckets } = counting;
  const runs = await readFamilyRuns(db, systems, scope);
  const earlier =
    previous && (await readFamilyRuns(db, systems, { ...scope, start: previous.start, end: previous.end }));
  let next = 0;
  const slots = buckets.map(({ end }) => {
    const first = next;
    while (next < runs.length && runs[next]!.started_at < end) next++;
    return onSets(counting, familyArms(runs.slice(first, next)));
  });
  return { now: onSets(counting, familyArms(runs)), before: earlier && onSets(counting, familyArms(earlier)), slots };
}

/** The families' counts, with what `all` has beyond them as the arms of no family. */
export function withRest(families: Counts, all: Counts): Counts {
  function completed(own: Counted[], whole: Counted[]): Counted[] {
    const arms = sumOf(whole) - sumOf(own);
    return arms > 0 ? [...own, { dataset: '', framework: null, arms }] : own;
  }
  return {
    now: completed(families.now, all.now),
    before: families.before && completed(families.before, all.before!),
    slots: families.slots.map((own, slot) => completed(own, all.slots[slot]!)),
  };
}
