import type { ValueRow } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { type Scale, type ScaleSigns, scalesOf } from '@/lib/domain/scale';
import type { MetricDetail } from '@/lib/services/figures/types';

export function scaleSigns(row: Pick<ValueRow, 'value' | 'scale' | 'usable' | 'detail'>): ScaleSigns {
  const { ones, most, two_valued = false }: MetricDetail = row.usable ? JSON.parse(row.detail) : {};
  const value = row.value!;
  const extent = ones === undefined ? { most: most ?? value, twoValued: two_valued } : { most: 1, twoValued: true };
  return { value, factor: row.scale, usable: row.usable === 1, ...extent };
}

export interface Scales {
  /** The scale of an arm with these runs: repeats are brought to the largest of theirs. */
  of(runs: readonly RunRow[]): Scale;
  /** What brings the figures of one of an arm's runs to the arm's scale. */
  conversion(run: RunRow, runs: readonly RunRow[]): number;
}

/** The scales of runs that are seen together, from their values on one metric. */
export function scalesAmong(metric: string, values: ReadonlyMap<number, ValueRow>): Scales {
  const scales = scalesOf(metric, [...values.values()].map(scaleSigns));
  const byRun = new Map([...values.keys()].map((key, at) => [key, scales[at]]));
  const of = (runs: readonly RunRow[]) =>
    runs.reduce((most, { key }) => Math.max(most, byRun.get(key) ?? 0), 0) || null;
  return { of, conversion: (run, runs) => (byRun.get(run.key) === 1 ? of(runs)! : 1) };
}
