import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { BUCKET_UNITS } from '@/lib/domain/periods';
import { family, optional, periodFields } from '../query-fields';

export const pageNumber = optional(z.coerce.number().int().min(1).max(1_000_000));

const countQuery = z.object({
  ...periodFields,
  scorings: optional(z.stringbool()).describe('Count rescored and judged arms too, by the day they were scored.'),
});

export const catalogueQuery = countQuery.extend({ family });
export type CatalogueQuery = z.output<typeof catalogueQuery>;

export const metricQuery = countQuery.extend({ page: pageNumber });
export type MetricQuery = z.output<typeof metricQuery>;

export const armsQuery = catalogueQuery.extend({
  metric: optional(name),
  dataset: optional(name),
  goal: optional(name),
  system: optional(name),
  framework: optional(name),
  without: optional(z.enum(['goal', 'framework', 'family'])).describe(
    'Only the arms that have no goal, framework or family.',
  ),
  page: pageNumber,
});
export type ArmsQuery = z.output<typeof armsQuery>;

export const GROUPINGS = ['dataset', 'goal', 'system', 'family', 'framework'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const overviewQuery = catalogueQuery.extend({
  group: optional(z.enum(GROUPINGS)),
  unit: optional(z.enum(BUCKET_UNITS)),
});
export type OverviewQuery = z.output<typeof overviewQuery>;
