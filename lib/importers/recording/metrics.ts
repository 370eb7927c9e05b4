import type { MetricInfo } from '@/lib/domain/records';
import { entryOf } from './tally';

/** Each metric once, with whatever any of its mentions knows. Where they disagree on its direction, it has none. */
export function distinctMetrics(metrics: MetricInfo[]): MetricInfo[] {
  const byId = new Map<string, MetricInfo[]>();
  for (const metric of metrics) entryOf(byId, metric.id, () => []).push(metric);
  return [...byId.values()].map((mentions) => {
    const [direction = null, other] = new Set(mentions.flatMap((mention) => mention.direction ?? []));
    return { ...mentions[0]!, kind: mentions.find(({ kind }) => kind)?.kind, direction: other ? null : direction };
  });
}
