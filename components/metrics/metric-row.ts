import type { MetricKind } from '@/lib/domain/records';
import { validationOf } from '@/lib/domain/validation';
import type { Catalogue, CatalogueEntry } from '@/lib/services/views/catalogue/catalogue';

export const NO_FRAMEWORK = 'none';
export const KIND_NAMES: Record<MetricKind, string> = { rule: 'rule', overlap: 'overlap', llm_judge: 'LLM judge' };

/** Only what the table shows travels to the browser. */
export function metricRow(entry: CatalogueEntry) {
  const { id, role, description, better, recorded_by, decides, weighs, arms_in_period } = entry;
  const recorded_on = entry.recorded_on.map(({ dataset, arms }) => [dataset, arms] as const);
  const in_period = entry.in_period.map(({ dataset, framework, arms }) => [dataset, framework, arms] as const);
  const in_families = entry.in_families.map(
    ({ dataset, framework, arms, family }) => [dataset, framework, arms, family] as const,
  );
  return {
    id,
    role,
    description,
    better,
    ...validationOf(entry),
    recorded_on,
    recorded_by,
    decides,
    weighs,
    arms_in_period,
    in_period,
    in_families,
  };
}

type Scope = Partial<Record<'dataset' | 'goal' | 'framework' | 'family', string>>;
export type MetricRow = ReturnType<typeof metricRow> & { scope?: Scope };

/** The row as it stands under a filter or in a group: it counts only the arms there. */
export function countedWithin(
  row: MetricRow,
  { dataset, goal, framework, family }: Scope,
  goals: Catalogue['goals'],
): MetricRow {
  const ofGoal = goals.find(({ id }) => id === goal)?.datasets;
  const counted: readonly (readonly [string, string | null, number, string?])[] = family
    ? row.in_families.filter((part) => part[3] === family)
    : row.in_period;
  const parts = counted.filter(
    ([on, by]) =>
      (!dataset || on === dataset) &&
      (!framework || (by ?? NO_FRAMEWORK) === framework) &&
      (ofGoal?.includes(on) ?? true),
  );
  return {
    ...row,
    scope: { dataset, goal, framework, family },
    arms_in_period: parts.reduce((sum, [, , arms]) => sum + arms, 0),
  };
}
