import type { MetricKind } from '@/lib/domain/records';
import type { CatalogueEntry } from '@/lib/services/views/catalogue/catalogue';

export const KIND_NAMES: Record<MetricKind, string> = { rule: 'rule', overlap: 'overlap', llm_judge: 'LLM judge' };

/** Only what the table shows travels to the browser. */
export function metricRow(entry: CatalogueEntry) {
  const { id, role, description, better, validated, recorded_by, decides, weighs, arms_in_period } = entry;
  const recorded_on = entry.recorded_on.map(({ dataset, arms }) => [dataset, arms] as const);
  return { id, role, description, better, validated, recorded_on, recorded_by, decides, weighs, arms_in_period };
}

export type MetricRow = ReturnType<typeof metricRow>;
