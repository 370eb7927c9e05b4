/** A suite's verdict. It is a ranking like a dataset's, whose rows are systems and whose value is their mean. */
import { z } from 'zod';
import { metricChoiceSchema } from '@/lib/services/reading/arms/readings';
import { intervalSchema } from '@/lib/services/reading/schemas';
import { groupSchema, rankingRowSchema } from './ranking-types';

export const suiteColumnSchema = z.object({
  name: z.string().describe("A dataset, or the pattern of a benchmark's parts."),
  datasets: z.array(z.string()),
  ranking: z.string().describe("The title of its group on its first dataset's page."),
  metric: metricChoiceSchema,
  range: intervalSchema.nullable(),
  share: z.number().describe('Its share of the mean. 0 for one that is only shown beside it.'),
});
export type SuiteColumnView = z.infer<typeof suiteColumnSchema>;

const extremeSchema = z.object({ column: z.string(), difference: z.number() }).nullable();

export const suiteRowSchema = rankingRowSchema.extend({
  missing: z.array(z.string()).describe('The datasets that it lacks a full result on. With any, it has no mean.'),
  values: z.array(z.number().nullable()).describe("In the order of `columns`, each on its metric's own scale."),
  difference: z.number().nullable().describe("Its mean minus the baseline's; null with no baseline."),
  difference_ci: intervalSchema.nullable(),
  retained: z.number().nullable().describe("Its mean over the baseline's."),
  versus: z
    .object({
      difference: z.number(),
      ci: intervalSchema.nullable(),
      p: z.number().nullable().describe('Two-sided and unadjusted.'),
      retained: z.number().nullable(),
      wins: z.number().describe('The columns on which its value is better, tested or not.'),
      losses: z.number(),
      worst: extremeSchema.describe('Where it loses most, on the scale of the mean.'),
      best: extremeSchema,
    })
    .nullable()
    .describe('Against the `reference`. Null for that row itself, and for one with no mean.'),
});
export type SuiteRowView = z.infer<typeof suiteRowSchema>;

export const suiteSchema = groupSchema
  .omit({ dataset: true, separate_because: true, framework: true, revision: true, scoring: true, judge: true })
  .omit({ arms: true, best_over_time: true, breakdown: true })
  .extend({
    datasets: z.array(z.string()),
    columns: z.array(suiteColumnSchema),
    reference: z.string().nullable().describe('The baseline, else the front-runner.'),
    summary: z.array(z.string()).describe('How the best rows stand to the reference. `reasons` ends with these.'),
    systems: z.array(suiteRowSchema).describe('A row is a system under its own settings. Best first.'),
  });
export type Suite = z.infer<typeof suiteSchema>;
