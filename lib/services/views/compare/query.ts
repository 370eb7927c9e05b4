import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { setField } from '@/lib/services/reading/samples/query';
import { offset, optional, periodFields } from '../query-fields';

export const compareQuery = z.object({
  a: name.describe("The first task's id."),
  b: name.describe("The second task's id."),
  scope: optional(z.enum(['task', 'arm'])).describe(
    "`arm` pools each task's repeats in the period, as a ranking does.",
  ),
  dataset: optional(name).describe('The default is the first shared one that has a goal, else the first.'),
  metric: optional(name).describe('The default is the deciding or primary metric.'),
  set: setField,
  ...periodFields,
});
export type CompareQuery = z.output<typeof compareQuery>;

export const changedItemsQuery = compareQuery.extend({
  change: optional(z.enum(['better', 'worse'])).describe(
    'Of the items that changed, only these. Where no direction is known, `better` stands for higher and `worse` for lower.',
  ),
  offset,
  limit: optional(z.coerce.number().int().min(1).max(200)),
});
export type ChangedItemsQuery = z.output<typeof changedItemsQuery>;
