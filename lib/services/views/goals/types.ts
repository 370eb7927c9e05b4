/** What goals and datasets answer. The ranking's own parts are in `ranking-types.ts`. */
import { z } from 'zod';
import { goalDefinition } from '@/lib/domain/definitions';
import { metricChoiceSchema } from '@/lib/services/reading/arms/readings';
import { familiesSchema } from '@/lib/services/reading/families';
import { periodSchema, strategySchema } from '@/lib/services/reading/schemas';
import { narrowingSchema } from '@/lib/services/reading/sets/progress';
import { groupSchema } from './ranking-types';
import { suiteSchema } from './suite-types';

export * from './ranking-types';

export const goalViewSchema = z.object({
  set: narrowingSchema.optional(),
  kind: z.enum(['goal', 'dataset']),
  id: z.string().describe("The goal's id or the dataset's name."),
  title: z.string(),
  period: periodSchema,
  defined: goalDefinition.nullable().describe('The stored definition; null for a dataset.'),
  effective: goalDefinition
    .nullable()
    .describe(
      'The definition with the what-if changes made: what "Save as goal" saves. Null for a dataset with no metric.',
    ),
  strategy: strategySchema.nullable().describe('Null where `margin` is stated outright.'),
  what_if: z.boolean().describe('The query changes the definition.'),
  has_reviews: z.boolean().describe('Some task on these datasets has been reviewed.'),
  corrected: z.boolean().describe('The values are corrected by reviews, and not as recorded.'),
  metrics: z
    .array(metricChoiceSchema)
    .describe('The metrics that these arms record, any of which can decide or take a limit.'),
  families: familiesSchema,
  breakdowns: z.array(z.string()).describe("What the query's `by` can be."),
  goals: z
    .array(z.object({ id: z.string(), title: z.string() }))
    .describe('The goals defined on this dataset; empty for a goal.'),
  notes: z.array(z.string()).describe('Such as a dataset with no runs in the period.'),
  groups: z.array(groupSchema),
  suite: suiteSchema.optional().describe('For a goal with `combine: mean`.'),
});
export type GoalView = z.infer<typeof goalViewSchema>;

export const groupSummarySchema = groupSchema
  .pick({ dataset: true, title: true, leader: true, recommended: true, front_runner: true, evidence: true, open: true })
  .extend({
    arms: z.number(),
    leader_value: z.number().nullable(),
    recommended_value: z.number().nullable(),
    headline: z.string().describe("The first of the group's `reasons`."),
  });
export type GroupSummary = z.infer<typeof groupSummarySchema>;

export const goalSummarySchema = z.object({
  id: z.string(),
  title: z.string(),
  datasets: z.array(z.string()),
  decides: metricChoiceSchema,
  weighs: z.array(z.string()),
  total_groups: z.number().describe('Of which `groups` may hold only the first few.'),
  groups: z
    .array(groupSummarySchema)
    .describe('A goal with `combine: mean` has one, its suite, whose `dataset` is empty.'),
});
export type GoalSummary = z.infer<typeof goalSummarySchema>;

export const goalListSchema = z.object({
  period: periodSchema,
  total: z.number().describe('Every defined goal, of which `goals` is one page, in order of title.'),
  offset: z.number(),
  limit: z.number(),
  goals: z.array(goalSummarySchema),
});
export type GoalList = z.infer<typeof goalListSchema>;
