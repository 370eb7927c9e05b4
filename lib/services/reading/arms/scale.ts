import type { ValueRow } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { type Scale, type ScaleSigns, scalesOf } from '@/lib/domain/scale';
import type { MetricDetail } from '@/lib/services/figures/types';

type Figures = Pick<ValueRow, 'value' | 'scale' | 'usable' | 'detail'>;

const MOST_KEPT = 20_000;
const parsed = new Map<string, MetricDetail>();

/** A view asks several times for each run's, so each text is parsed once. Do not change the result. */
export function detailOf({ detail }: Pick<Figures, 'detail'>): MetricDetail {
  if (parsed.size > MOST_KEPT) parsed.clear();
  return parsed.get(detail) ?? parsed.set(detail, JSON.parse(detail)).get(detail)!;
}

export function scaleSigns(row: Figures): ScaleSigns {
  const detail = row.usable ? detailOf(row) : null;
  const value = row.value!;
  const isBinary = detail?.ones !== undefined;
  const most = isBinary ? 1 : (detail?.most ?? value);
  return {
    value,
    factor: row.scale,
    usable: row.usable === 1,
    most,
    twoValued: isBinary || detail?.two_valued === true,
  };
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
  const byRun = new Map<number, Scale | undefined>();
  for (const key of values.keys()) byRun.set(key, scales[byRun.size]);
  const of = (runs: readonly RunRow[]) =>
    runs.reduce((most, { key }) => Math.max(most, byRun.get(key) ?? 0), 0) || null;
  return { of, conversion: (run, runs) => (byRun.get(run.key) === 1 ? of(runs)! : 1) };
}
