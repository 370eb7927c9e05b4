import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { offset, optional, periodFields } from '../query-fields';

export const compareQuery = z.object({
  /** Task ids. Differences are B minus A. */
  a: name,
  b: name,
  /** `arm` compares the arms that the tasks belong to, with their repeats in the period pooled as in a ranking. */
  scope: optional(z.enum(['task', 'arm'])),
  dataset: optional(name),
  metric: optional(name),
  ...periodFields,
});
export type CompareQuery = z.output<typeof compareQuery>;

export const changedItemsQuery = compareQuery.extend({
  /** Both kinds when absent. Where no direction is known, `better` stands for higher and `worse` for lower. */
  change: optional(z.enum(['better', 'worse'])),
  offset,
  limit: optional(z.coerce.number().int().min(1).max(200)),
});
export type ChangedItemsQuery = z.output<typeof changedItemsQuery>;

export const changedItemsDownloadQuery = changedItemsQuery.extend({
  format: optional(z.enum(['json', 'csv', 'jsonl'])),
});
