/** What a comparison of two tasks or arms holds. Differences are B minus A. */

import { z } from 'zod';
import { metricChoiceSchema } from '@/lib/services/reading/arms/readings';
import { evidenceSchema, intervalSchema, jsonSchema, taskStatusSchema } from '@/lib/services/reading/schemas';
import { narrowingSchema } from '@/lib/services/reading/sets/progress';
import { TESTS } from '@/lib/stats/difference';
import { sidesAgreementSchema } from './agreement';
import { differenceSliceSchema } from './slices';

export const sideSchema = z.object({
  task_id: z.string(),
  system: z.string(),
  label: z.string().describe("Differs from the other side's."),
  status: taskStatusSchema,
  runs: z
    .array(z.string())
    .describe('The task ids of the runs compared: one for a task, its pooled repeats for an arm.'),
});
export type Side = z.infer<typeof sideSchema>;

/** How B stands to A. `higher` and `lower` are significant differences on a metric with no better direction. */
export const verdictSchema = z.enum([
  'better',
  'worse',
  'higher',
  'lower',
  'identical',
  'inconclusive',
  'untested',
  'not_comparable',
]);
export type Verdict = z.infer<typeof verdictSchema>;

export const pairedFiguresSchema = z.object({
  evidence: evidenceSchema.describe('What the test rests on; null where there is none.'),
  shared: z
    .number()
    .nullable()
    .describe('Items that both sides scored, and that only one did. Null without per-item scores.'),
  only_a: z.number().nullable(),
  only_b: z.number().nullable(),
  difference: z
    .number()
    .nullable()
    .describe('On the shared items where the test is paired, else between the two values.'),
  ci: intervalSchema.nullable(),
  p: z.number().nullable().describe('Two-sided and unadjusted.'),
});
export type PairedFigures = z.infer<typeof pairedFiguresSchema>;

export const metricComparisonSchema = pairedFiguresSchema.extend(metricChoiceSchema.shape).extend({
  a: z
    .object({ value: z.number().nullable(), n: z.number().nullable(), ci: intervalSchema.nullable() })
    .describe('Each side over all of its own items.'),
  b: z.object({ value: z.number().nullable(), n: z.number().nullable(), ci: intervalSchema.nullable() }),
  test: z.enum(TESTS).nullable(),
  items_better: z
    .number()
    .describe('Shared items on which B is better and worse; higher and lower where no direction is known.'),
  items_worse: z.number(),
  verdict: verdictSchema,
  reason: z.string().describe('The verdict as a sentence.'),
});
export type MetricComparison = z.infer<typeof metricComparisonSchema>;

/** The top-level figures are those of `metric`. */
export const comparisonSchema = pairedFiguresSchema.extend({
  a: sideSchema,
  b: sideSchema,
  scope: z.enum(['task', 'arm']),
  set: narrowingSchema.optional(),
  agreement: sidesAgreementSchema.optional(),
  dataset: z.string().nullable().describe('Null where the two share no dataset, or no metric.'),
  metric: z.string().nullable(),
  datasets: z.array(z.string()).describe('The datasets that both have.'),
  reasons: z
    .array(z.string())
    .describe('The answer in plain sentences, with any partial overlap or unfinished task. The first is the headline.'),
  not_comparable: z.array(z.string()).describe('Why the two cannot be compared on `metric`; empty where they can.'),
  metrics: z.array(metricComparisonSchema).describe('Each shared metric, `metric` first.'),
  slices: z
    .array(differenceSliceSchema)
    .describe('The subsets and tag values that hold most of a paired difference on `metric`.'),
  snapshot_diff: z
    .array(z.object({ path: z.string(), a: jsonSchema, b: jsonSchema }))
    .describe('The settings that differ, by dotted path. Null is not recorded.'),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const itemSideSchema = z.object({
  item: z.string().describe("This side's id for the item. The two differ where they were paired by content."),
  score: z.number().describe("The mean of the item's repeats, on the reported scale."),
  attempts: z.number().describe('The attempts behind the score; `output` and `task_id` are those of one of them.'),
  task_id: z.string(),
  position: z.number().describe("That attempt's place among the task's samples on the dataset."),
  output: jsonSchema,
});

export const changedItemSchema = z.object({
  item: z.string(),
  subset: z.string().nullable(),
  change: z.enum(['better', 'worse', 'higher', 'lower']),
  difference: z.number(),
  input: jsonSchema,
  expected: jsonSchema,
  a: itemSideSchema,
  b: itemSideSchema,
});
export type ChangedItem = z.infer<typeof changedItemSchema>;

/** Largest change first. A long input is cut to its question, and long outputs to where they part and end; the download has them whole. */
export const changedItemsSchema = z.object({
  dataset: z.string().nullable(),
  metric: z.string().nullable(),
  total: z.number().describe('The items that match `change`, of which `items` is one page.'),
  offset: z.number(),
  limit: z.number(),
  items: z.array(changedItemSchema),
});
export type ChangedItems = z.infer<typeof changedItemsSchema>;
