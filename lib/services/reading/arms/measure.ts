import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readValues, readVectors, type ValueRow } from '@/db/queries/rankings';
import type { RunRow } from '@/db/rows';
import { isAmount } from '@/lib/domain/metric-id';
import type { Scale } from '@/lib/domain/scale';
import { unpackVector } from '@/lib/packing/vector';
import { fromScores } from '@/lib/services/figures/reconcile';
import type { MetricDetail } from '@/lib/services/figures/types';
import { type Interval, percentile, summarise } from '@/lib/stats/summary';
import { intervalSchema } from '../schemas';
import { type Arm, runKeysOf } from './arms';
import type { ArmGroup } from './groups';
import { type ItemScores, type ItemsByKey, pool, readItemsToAlign } from './items';
import { scaleOf } from './scale';

/** An arm's figures on one metric, on the reported scale. */
export interface Measure {
  value: number | null;
  n: number | null;
  ci: Interval | null;
  /** The items that scored 1, where each scored 0 or 1. */
  hits: number | null;
  hasSubsets: boolean;
  scale: Scale;
  /** Those of the arm's runs that have a value. */
  runs: RunRow[];
  /** Null where they are not usable, or were not asked for. */
  scores: ItemScores | null;
}

export const cellSchema = z.object({
  value: z.number(),
  n: z.number().nullable(),
  ci: intervalSchema.nullable(),
});
export type Cell = z.infer<typeof cellSchema>;

type Runs = Pick<Arm, 'runs'>;

/** The figures of a part of an arm's items. */
export function cellOf(part: Float64Array, { scale, continuous }: ItemScores): Cell | null {
  const { value, n, ci } = fromScores(summarise(part, continuous), scale);
  return value === null ? null : { value, n, ci };
}

export const meanOf = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The count behind a mean of reported values is their least, and unknown if one of them is. */
export function leastCount(counts: readonly (number | null)[]): number | null {
  return counts.includes(null) ? null : (counts as number[]).reduce((a, b) => Math.min(a, b));
}

/**
 * Repeats are pooled per item where all have usable scores, else their reported values are averaged.
 * Scores are read for pooling, and for the arms that `wantsScores`; `items` must line up all that will meet.
 * A caller that has the runs' values already passes them as `known`.
 */
export async function measureArms<Measured extends Runs>(
  db: Reader,
  arms: readonly Measured[],
  metric: string,
  items: ItemsByKey,
  wantsScores: (arm: Measured) => boolean,
  known?: Map<number, ValueRow>,
): Promise<Measure[]> {
  const values = known ?? (await readValues(db, runKeysOf(arms), metric));
  const scored = values.size > 0 ? arms.filter((arm) => arm.runs.length > 1 || wantsScores(arm)) : [];
  const vectors = await readVectors(db, runKeysOf(scored), metric, 'item');
  const continuous = isAmount(metric);
  const scoresOf = ({ key, item_set_key }: RunRow): ItemScores => {
    const { packed, scale } = vectors.get(key)!;
    return { values: unpackVector(packed), scale, continuous, items: items.get(item_set_key) ?? null };
  };
  return arms.map((arm): Measure => {
    const runs = arm.runs.filter((run) => values.has(run.key));
    const rows = runs.map((run) => values.get(run.key)!);
    const base = {
      value: null,
      n: null,
      ci: null,
      hits: null,
      hasSubsets: rows.some((row) => row.has_subsets),
      scale: scaleOf(rows),
      runs,
      scores: null,
    };
    if (runs.length === 0) return base;
    const usable = runs.every((run) => vectors.has(run.key));
    if (runs.length === 1) return { ...base, ...asStored(rows[0]!), scores: usable ? scoresOf(runs[0]!) : null };
    if (!usable)
      return { ...base, value: meanOf(rows.map((row) => row.value!)), n: leastCount(rows.map((row) => row.n)) };
    const scores = pool(runs.map(scoresOf));
    const summary = summarise(scores.values, continuous);
    const { value, n, ci } = fromScores(summary, scores.scale);
    return { ...base, value, n, ci, hits: summary.binary ? Math.round(summary.mean! * summary.n) : null, scores };
  });
}

/** A group's finished arms, and the value of each, for views that test none against another. */
export async function measureFinished(db: Reader, group: ArmGroup) {
  const arms = group.arms.filter(({ finished }) => finished);
  const items = await readItemsToAlign(
    db,
    arms.map(({ runs }) => runs),
  );
  return { arms, measures: await measureArms(db, arms, group.metric, items, () => false, group.values) };
}

function asStored({
  value,
  n,
  ci_low,
  ci_high,
  usable,
  detail,
}: ValueRow): Pick<Measure, 'value' | 'n' | 'ci' | 'hits'> {
  const { ones, scored }: MetricDetail = JSON.parse(detail);
  return {
    value,
    n,
    ci: ci_low === null ? null : [ci_low, ci_high!],
    hits: usable && scored === n ? (ones ?? null) : null,
  };
}

/** A percentile is taken over every attempt: averaging repeats first would hide the tail that it is meant to show. */
export async function percentileOfArms(db: Reader, arms: readonly Runs[], metric: string, share: number) {
  const vectors = await readVectors(db, runKeysOf(arms), metric, 'sample');
  return arms.map(({ runs }) => {
    const rows = runs.flatMap((run) => vectors.get(run.key) ?? []);
    const parts = rows.map(({ packed, scale }) => {
      const values = unpackVector(packed);
      return scale === 1 ? values : values.map((value) => value * scale);
    });
    return percentile(parts.length === 1 ? parts[0]! : joined(parts), share);
  });
}

function joined(parts: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(parts.reduce((sum, part) => sum + part.length, 0));
  let end = 0;
  for (const part of parts) {
    all.set(part, end);
    end += part.length;
  }
  return all;
}
