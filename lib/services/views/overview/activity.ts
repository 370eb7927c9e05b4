import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { countArmsBySets, countArmsBySlot } from '@/db/queries/arm-counts';
import { readDefinitions } from '@/db/queries/definitions';
import type { Bounds } from '@/db/sql';
import { previousPeriod, resolvePeriod } from '@/lib/domain/periods';
import { bucketUnitSchema, periodSchema } from '@/lib/services/reading/schemas';
import { resultDays } from '@/lib/services/reading/task/result-days';
import { countedKeys, liveMetricSets } from '../catalogue/metric-sets';
import type { OverviewQuery } from '../catalogue/query';
import { GROUPINGS } from '../catalogue/query';
import { type Counts, splitBySets, splitBySystem, splitSchema, sumOf } from './series';
import { timelineOf } from './timeline';

/** How many arms ran, and when. An arm that ran on two days is in both days' bars, and once in a total. */
export const activitySchema = splitSchema.omit({ bars: true }).extend({
  period: periodSchema,
  scorings: z.boolean().describe('Whether rescored and judged arms are counted.'),
  empty: z.boolean().describe('The store has no counted results in any period.'),
  arms: z.number(),
  datasets: z.number(),
  previous: z.object({ period: periodSchema, arms: z.number() }).nullable().describe('Null for an open period.'),
  group: z.enum(GROUPINGS),
  unit: bucketUnitSchema,
  units: z.array(bucketUnitSchema),
  buckets: z.array(splitSchema.shape.bars.element.extend({ from: z.string(), to: z.string(), arms: z.number() })),
});
export type Activity = z.infer<typeof activitySchema>;

export async function activity(db: Reader, query: OverviewQuery = {}): Promise<Activity> {
  const period = resolvePeriod(query);
  const previous = previousPeriod(period);
  const { group = 'dataset', scorings = false } = query;
  const [sets, span, { goals }] = await Promise.all([
    liveMetricSets(db),
    resultDays(db, period.zone),
    readDefinitions(db),
  ]);
  const { unit, units, buckets } = timelineOf(period, span, query.unit);
  const setKeys = countedKeys(sets, scorings);
  const byKey = new Map(sets.map((set) => [set.key, set]));
  const countIn = async (bounds: Bounds) =>
    (await countArmsBySets(db, setKeys, bounds)).map(({ sets: [key], arms }) => ({ ...byKey.get(key!)!, arms }));

  const counts: Counts = {
    now: await countIn(period),
    before: previous && (await countIn(previous)),
    slots: buckets.map(() => []),
  };
  if (buckets.length > 0)
    for (const count of await countArmsBySlot(db, setKeys, buckets)) counts.slots[count.slot]!.push(count);
  const { bars, ...split } =
    group === 'system'
      ? await splitBySystem(db, { setKeys, ...period }, previous && { setKeys, ...previous }, buckets, counts)
      : splitBySets(group, counts, goals);

  return {
    period,
    scorings,
    empty: span === null,
    arms: sumOf(counts.now),
    datasets: new Set(counts.now.map(({ dataset }) => dataset)).size,
    previous: previous && { period: previous, arms: sumOf(counts.before!) },
    group,
    unit,
    units,
    ...split,
    buckets: buckets.map(({ from, to }, slot) => ({ from, to, arms: sumOf(counts.slots[slot]!), ...bars[slot]! })),
  };
}
