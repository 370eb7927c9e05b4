/** Systems by datasets, as benchmark suites are read. A suite has the mean across its columns. */
import { z } from 'zod';
import { settingChoiceSchema } from '@/lib/services/reading/arms/differing';
import { cellSchema } from '@/lib/services/reading/arms/measure';
import { metricChoiceSchema } from '@/lib/services/reading/arms/readings';
import { familiesSchema } from '@/lib/services/reading/families';
import { periodSchema } from '@/lib/services/reading/schemas';
import { rankingRowSchema } from '../goals/types';

/** One group of comparable arms on a dataset, or one subset of it. */
export const matrixColumnSchema = z.object({
  key: z.string(),
  dataset: z.string(),
  title: z.string().describe('The dataset, with what sets the group apart where it has several.'),
  ranking: z.string().describe("The group's title on the dataset's page."),
  separate_because: z.string().nullable(),
  subset: z.string().nullable().describe("Subset columns follow their dataset's own, parent first."),
  depth: z.number().describe('0 for the dataset, 1 for a subset directly under it.'),
  has_subsets: z.boolean(),
  parts: z.array(z.string()).describe("A benchmark's datasets, whose mean this is; `dataset` is then their pattern."),
  metric: metricChoiceSchema,
});
export type MatrixColumn = z.infer<typeof matrixColumnSchema>;

export const matrixCellSchema = cellSchema.extend(rankingRowSchema.pick({ task_id: true, marks: true }).shape).extend({
  label: z.string().describe("The arm's label on the dataset's page."),
  pooled: z.boolean().describe('It comes from several runs, of which `task_id` is the latest.'),
  departs: z.array(z.string()).describe("The settings in which its arm is not what the row's label says."),
  best: z.boolean().describe('No full run in the column is better.'),
  partial: z.boolean().describe('It covers too few of the items to be ranked.'),
});
export type MatrixCell = z.infer<typeof matrixCellSchema>;

export const matrixRowSchema = z.object({
  label: z
    .string()
    .describe(
      "The system's name. A system with several arms in one column has as many rows, labelled as those arms are.",
    ),
  system: z.string(),
  family: z.string().nullable(),
  settings: z.record(z.string(), z.string()).describe('Its values of the `differing` settings.'),
  cells: z.array(matrixCellSchema.nullable()).describe('In the order of `columns`; null is not measured.'),
  gaps: z
    .array(
      z.object({
        column: z.string().nullable().describe("The column's `key`; null where nothing on the dataset has a score."),
        dataset: z.string(),
        task_id: z.string(),
        reason: z.enum(['errored', 'unfinished', 'no value', 'parts missing']),
      }),
    )
    .describe('Where it ran and has no value.'),
});
export type MatrixRow = z.infer<typeof matrixRowSchema>;

export const pagingSchema = z.object({
  total: z.number(),
  offset: z.number(),
  limit: z.number(),
});
export type Paging = z.infer<typeof pagingSchema>;

export const matrixSchema = z.object({
  period: periodSchema,
  columns: z.array(matrixColumnSchema),
  rows: z.array(matrixRowSchema),
  families: familiesSchema,
  differing: z.array(z.string()).describe('The settings that differ between the arms of some column.'),
  setting_choices: z.array(settingChoiceSchema),
  dataset_paging: pagingSchema.describe(
    "Datasets and rows are both paged, by the query's `dataset_offset` and `row_offset`.",
  ),
  row_paging: pagingSchema,
});
export type Matrix = z.infer<typeof matrixSchema>;
