import type { CatalogueEntry } from './catalogue';

/** A framework's own scorer. Each of its variants is a metric. */
export interface Plugin extends Pick<CatalogueEntry, 'framework' | 'kind' | 'name' | 'better' | 'aggregation'> {
  id: string;
  metrics: string[];
}

/** One entry a plugin, and a further one where its variants are read differently. */
export function pluginsOf(metrics: CatalogueEntry[]): Plugin[] {
  const plugins = new Map<string, Plugin>();
  for (const { id, plugin, framework, kind, name, better, aggregation } of metrics) {
    if (plugin === null) continue;
    const key = JSON.stringify([plugin, kind, better, aggregation]);
    if (!plugins.has(key)) plugins.set(key, { id: plugin, framework, kind, name, better, aggregation, metrics: [] });
    plugins.get(key)!.metrics.push(id);
  }
  return [...plugins.values()];
}
