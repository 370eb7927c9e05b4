import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { sampleFilter } from '@/lib/services/reading/samples/query';
import { offset, optional, periodFields } from '../query-fields';
import { ITEM_FILTERS } from './types';

/** Which arms make the grid, and what they are judged on. */
export const gridQuery = z.object({
  dataset: name.describe('The dataset.'),
  ranking: optional(z.string()).describe(
    "The title of one of the dataset's separate rankings. The default is the first that has samples.",
  ),
  metric: optional(name).describe('What an item passes or fails on. The default is the deciding or primary metric.'),
  ...sampleFilter.pick({ fails_below: true, fails_above: true, set: true }).shape,
  ...periodFields,
});

export const itemFilter = gridQuery.extend({
  show: optional(z.enum(ITEM_FILTERS)).describe('Only these items. `only-fails` needs an arm.'),
  arm: optional(z.string()).describe('An arm, by its label or one of its tasks.'),
  against: optional(z.string()).describe('A second arm. The grid then has only these two.'),
  subset: optional(z.string()).describe('Only this subset.'),
});
export type ItemFilter = z.output<typeof itemFilter>;

export const itemsQuery = itemFilter.extend({
  questions: optional(z.stringbool()).describe('Add an excerpt of each question.'),
  offset,
  limit: optional(z.coerce.number().int().min(1).max(1_000)).describe('The default is 50. A file has every item.'),
});
export type ItemsQuery = z.output<typeof itemsQuery>;

export const itemQuery = gridQuery.extend({
  item: z.string().describe("The item's id, as the grid lists it."),
  subset: optional(z.string()),
  namesake: optional(z.coerce.number().int().min(0)).describe('Which of several questions that share the id.'),
});
export type ItemQuery = z.output<typeof itemQuery>;
