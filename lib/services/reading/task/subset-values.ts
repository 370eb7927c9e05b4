/** A run may have a million values on subsets, so they are read only for the metrics that are asked for. */
import type { Reader } from '@/db/executor';
import { readSubsetsOfRun } from '@/db/queries/figures';
import { Problem } from '@/lib/domain/errors';
import { rangesByWeight } from '@/lib/domain/memory';
import type { SubsetValue } from '@/lib/services/figures/types';
import type { OpenMetric, OpenRun } from './open-task';

const VALUES_AT_ONCE = 10_000;

/** Each of these metrics with its subsets' values. */
export async function* withSubsetValues(
  db: Reader,
  { run }: OpenRun,
  metrics: OpenMetric[],
): AsyncGenerator<[OpenMetric, SubsetValue[]]> {
  const countAt = (at: number) => metrics[at]!.detail.subsets ?? 0;
  for (const range of rangesByWeight(metrics.length, countAt, { weight: VALUES_AT_ONCE })) {
    const some = metrics.slice(...range);
    const unread = some.flatMap(({ summary, detail }) => (detail.subsets && !summary.subsets ? summary.metric : []));
    const stored = await readSubsetsOfRun(db, run.key, unread);
    if (stored.size < unread.length)
      throw new Problem('conflict', 'The task was replaced or deleted while its report was being read. Try again.');
    for (const metric of some) {
      const values: SubsetValue[] = JSON.parse(metric.summary.subsets ?? stored.get(metric.summary.metric) ?? '[]');
      if (metric.subsetInterval) for (const value of values) value.ci = metric.subsetInterval(value.ci);
      yield [metric, values];
    }
  }
}
