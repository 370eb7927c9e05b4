import type { Described } from '@/lib/domain/built-in-descriptions';
import type { Framework } from '@/lib/domain/frameworks';
import { frameworkMetric } from '@/lib/domain/metric-id';
import type { MetricInfo } from '@/lib/domain/records';
import { entryOf } from './tally';

/** A framework's metric with what its importer knows of it. Without that, it is described by its name. */
export function describedMetric(
  framework: Framework,
  name: string,
  described: Described | undefined,
  variant: string | null = null,
): MetricInfo {
  const [direction, kind, description] = described ?? [];
  return { ...frameworkMetric(framework, name, variant), direction, kind, description };
}

/** Each metric once, with whatever any of its mentions knows. Where they disagree on its direction, it has none. */
export function distinctMetrics(metrics: MetricInfo[]): MetricInfo[] {
  const byId = new Map<string, MetricInfo[]>();
  for (const metric of metrics) entryOf(byId, metric.id, () => []).push(metric);
  return [...byId.values()].map((mentions) => {
    const [direction = null, other] = new Set(mentions.flatMap((mention) => mention.direction ?? []));
    return { ...mentions[0]!, kind: mentions.find(({ kind }) => kind)?.kind, direction: other ? null : direction };
  });
}
