import type { Reader } from '@/db/executor';
import { readLiveMetricSets } from '@/db/queries/metrics';

/** What a number of runs have in common. Counts are taken per set, however many runs share it. */
export interface MetricSet {
  key: number;
  dataset: string;
  framework: string | null;
  /** The runs are a later scoring, not the measurement. */
  rescored: boolean;
  metrics: string[];
}

export async function liveMetricSets(db: Reader): Promise<MetricSet[]> {
  const rows = await readLiveMetricSets(db);
  return rows.map((row) => ({ ...row, rescored: row.rescored === 1, metrics: JSON.parse(row.metrics) }));
}

/** The keys of the sets that count towards a period: the measurements, and later scorings only on request. */
export function countedKeys(sets: MetricSet[], scorings: boolean | undefined): number[] {
  return sets.filter((set) => scorings || !set.rescored).map((set) => set.key);
}
