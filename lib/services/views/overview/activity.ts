import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { previousPeriod, resolvePeriod } from '@/lib/domain/periods';
import { familiesIn } from '@/lib/domain/systems';
import { familiesSchema, systemsOfFamily } from '@/lib/services/reading/families';
import { bucketUnitSchema, periodSchema } from '@/lib/services/reading/schemas';
import { resultDays } from '@/lib/services/reading/task/result-days';
import { countedKeys, liveMetricSets } from '../catalogue/metric-sets';
import type { OverviewQuery } from '../catalogue/query';
import { GROUPINGS } from '../catalogue/query';
import { countAll, countInFamilies, withRest } from './counts';
import { splitBySets, splitBySystem, splitSchema, sumOf } from './series';
import { timelineOf } from './timeline';

/** How many arms ran, and when. An arm that ran on two days is in both days' bars, and once in a total. */
export const activitySchema = splitSchema.omit({ bars: true }).extend({
  period: periodSchema,
  scorings: z.boolean().describe('Whether rescored and judged arms are counted.'),
  family: z.string().nullable(),
  families: familiesSchema,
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
  const { group = 'dataset', scorings = false, family } = query;
  const [sets, span, { goals, systems }] = await Promise.all([
    liveMetricSets(db),
    resultDays(db, period.zone),
    readDefinitions(db),
  ]);
  const { unit, units, buckets } = timelineOf(period, span, query.unit);
  const scope = { setKeys: countedKeys(sets, scorings), systems: systemsOfFamily(systems, family), ...period };
  const counting = { sets: new Map(sets.map((set) => [set.key, set])), scope, previous, buckets };
  const counts = family === undefined ? await countAll(db, counting) : await countInFamilies(db, counting, systems);
  const needsFamilies = group === 'family' && family === undefined;
  const { bars, ...split } =
    group === 'system'
      ? await splitBySystem(db, scope, previous && { ...scope, ...previous }, buckets, counts)
      : splitBySets(
          group,
          needsFamilies ? withRest(await countInFamilies(db, counting, systems), counts) : counts,
          goals,
        );

  return {
    period,
    scorings,
    family: family ?? null,
    families: familiesIn(systems),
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
