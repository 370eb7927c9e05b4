import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readSetSummaries } from '@/db/queries/saved-sets';
import { type PeriodQuery, resolvePeriod } from '@/lib/domain/periods';
import { setMemberSchema, setSummarySchema } from '@/lib/domain/saved-set';
import { groupsOfDataset, readPeriodArms } from '@/lib/services/reading/arms/period-arms';
import { narrowArms, narrowingOfGroups } from '@/lib/services/reading/sets/arms-within';
import { requireSet } from '@/lib/services/reading/sets/find';
import { narrowingSchema } from '@/lib/services/reading/sets/progress';
import { RERUN_FORMATS, rerunsOf } from './rerun';

export const MEMBERS_PER_PAGE = 100;

export const setViewSchema = setSummarySchema.extend({
  ...narrowingSchema.pick({ progress: true, caution: true }).shape,
  reruns: z
    .array(z.object({ format: z.enum(RERUN_FORMATS), notes: z.array(z.string()) }))
    .describe("The frameworks' forms that can hold its ids."),
  total: z.number(),
  items: z.array(setMemberSchema.omit({ content: true })).describe(`${MEMBERS_PER_PAGE} of them, from the offset.`),
});
export type SetView = z.infer<typeof setViewSchema>;

export const listSets = async (db: Reader) => ({ sets: await readSetSummaries(db) });

/** A set, and how each arm of the period now does on it. */
export async function setView(
  db: Reader,
  name: string,
  { offset = 0, ...period }: PeriodQuery & { offset?: number } = {},
): Promise<SetView> {
  const set = await requireSet(db, name, 'not_found');
  const { members, ...summary } = set;
  const datasets = summary.datasets.map(({ dataset }) => dataset);
  const whole = await readPeriodArms(db, datasets, resolvePeriod(period), await readDefinitions(db));
  const arms = await narrowArms(db, whole, datasets, set);
  const groups = await Promise.all(datasets.map((dataset) => groupsOfDataset(db, arms, dataset)));
  return {
    ...summary,
    ...(await narrowingOfGroups(db, arms, groups.flat())),
    reruns: rerunsOf(set),
    total: members.length,
    items: members.slice(offset, offset + MEMBERS_PER_PAGE).map(({ content: _, ...member }) => member),
  };
}
