/** Splits the arms of a period into the chart's series. */
import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { countArmsBySystem, type RunScope, readRunTimes, type SlotCount } from '@/db/queries/arm-counts';
import { byText } from '@/lib/domain/decision/order';
import type { Definitions } from '@/lib/domain/definitions';
import type { Bucket } from '@/lib/domain/periods';
import type { Grouping } from '../catalogue/query';

/** The series that are listed, and of those the ones that have their own colour. */
const LISTED = 50;
const CHARTED = 7;

export const seriesSchema = z.object({
  id: z
    .string()
    .nullable()
    .describe('The dataset, goal, system, family or framework; null for the arms that have none.'),
  label: z.string(),
  arms: z.number(),
  previous_arms: z.number().nullable().describe('In the period before; null where there is none.'),
});
export type Series = z.infer<typeof seriesSchema>;

export const splitSchema = z.object({
  series: z.array(seriesSchema).describe('Largest first.'),
  cut_short: z.boolean().describe('More series exist than are listed.'),
  bars: z
    .array(z.object({ series: z.array(z.number()), other: z.number() }))
    .describe('For each bucket, the arms of the first few series, and the arms in none of those.'),
});
export type Split = z.infer<typeof splitSchema>;

export const sumOf = (counts: { arms: number }[]) => counts.reduce((sum, { arms }) => sum + arms, 0);

export type Counted = Omit<SlotCount, 'slot'> & { family?: string };

const NONE = { dataset: '', goal: 'No goal', family: 'No family', framework: 'Tables and scripts' };

export interface Counts {
  now: Counted[];
  before: Counted[] | null;
  /** For each bucket. */
  slots: Counted[][];
}

/** An arm on a dataset that several goals use is in the series of each. */
export function splitBySets(group: Exclude<Grouping, 'system'>, counts: Counts, goals: Definitions['goals']): Split {
  const goalsOn = new Map<string, string[]>();
  for (const [id, { datasets }] of goals) {
    for (const dataset of new Set(datasets)) goalsOn.set(dataset, [...(goalsOn.get(dataset) ?? []), id]);
  }
  const idsOf = (count: Counted) =>
    group === 'goal' ? (goalsOn.get(count.dataset) ?? [null]) : [count[group] ?? null];
  const labelOf = (id: string | null) =>
    id === null ? NONE[group] : group === 'goal' ? (goals.get(id)!.title ?? id) : id;
  const tally = (rows: Counted[]) => {
    const arms = new Map<string | null, number>();
    for (const row of rows) for (const id of idsOf(row)) arms.set(id, (arms.get(id) ?? 0) + row.arms);
    return arms;
  };

  const [now, before] = [tally(counts.now), counts.before && tally(counts.before)];
  const series = [...new Set([...now.keys(), ...(before?.keys() ?? [])])]
    .map((id) => ({ id, label: labelOf(id), arms: now.get(id) ?? 0, previous_arms: before && (before.get(id) ?? 0) }))
    .sort((a, b) => b.arms - a.arms || byText(a.label, b.label));
  const charted = series.slice(0, CHARTED).map(({ id }) => id);
  const bars = counts.slots.map((rows) => {
    const arms = tally(rows);
    const others = rows.filter((row) => !idsOf(row).some((id) => charted.includes(id)));
    return { series: charted.map((id) => arms.get(id) ?? 0), other: sumOf(others) };
  });
  return { series: series.slice(0, LISTED), cut_short: series.length > LISTED, bars };
}

/** A metric set does not tell the system, so this split reads the runs themselves. */
export async function splitBySystem(
  db: Reader,
  scope: RunScope,
  before: RunScope | null,
  buckets: Bucket[],
  counts: Counts,
): Promise<Split> {
  const largest = await countArmsBySystem(db, scope, LISTED + 1);
  const systems = largest.slice(0, LISTED).map(({ system }) => system);
  const earlier = before && (await countArmsBySystem(db, { ...before, systems }, LISTED));
  // Only a list that holds every system of the period shows that another has none in it.
  const formerly = before && largest.length <= LISTED ? await countArmsBySystem(db, before, LISTED + 1) : [];
  const series = [
    ...largest.map(({ system, arms }) => ({
      id: system,
      label: system,
      arms,
      previous_arms: earlier && sumOf(earlier.filter((count) => count.system === system)),
    })),
    ...formerly
      .filter(({ system }) => !systems.includes(system))
      .map(({ system, arms }) => ({ id: system, label: system, arms: 0, previous_arms: arms })),
  ];

  const charted = series.slice(0, CHARTED).map(({ id }) => id);
  const runs = await readRunTimes(db, { ...scope, systems: charted });
  let next = 0;
  const bars = buckets.map(({ end }, slot) => {
    const arms = new Map(charted.map((system) => [system, new Set<number>()]));
    for (; next < runs.length && runs[next]!.started_at < end; next++)
      arms.get(runs[next]!.system)!.add(runs[next]!.arm_key);
    const sizes = [...arms.values()].map(({ size }) => size);
    return { series: sizes, other: sizes.reduce((rest, size) => rest - size, sumOf(counts.slots[slot]!)) };
  });
  return { series: series.slice(0, LISTED), cut_short: series.length > LISTED, bars };
}
