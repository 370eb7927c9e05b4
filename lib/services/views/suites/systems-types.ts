/** Two systems, or two tasks, on every dataset that they share. Differences are B minus A. */
import { z } from 'zod';
import { periodSchema } from '@/lib/services/reading/schemas';
import { pairedFiguresSchema, verdictSchema } from '../compare/types';
import { suiteColumnSchema } from '../goals/suite-types';

const differenceSchema = pairedFiguresSchema
  .pick({ difference: true, ci: true, p: true, evidence: true })
  .extend({ a: z.number(), b: z.number(), verdict: verdictSchema });
export type DifferenceFigures = z.infer<typeof differenceSchema>;

const columnDifferenceSchema = suiteColumnSchema.extend(differenceSchema.shape).extend({
  factor: z.number().nullable().describe('Brings the difference to the scale of the mean, where more is better.'),
  part_of: z.string().nullable().describe('The folded column that it is a part of, and follows.'),
  tasks: z.tuple([z.string(), z.string()]).describe("A's and B's latest task on its first dataset."),
});
export type ColumnDifference = z.infer<typeof columnDifferenceSchema>;

const systemSideSchema = z.object({
  label: z.string(),
  system: z.string(),
  alternatives: z.array(z.string()).describe('The labels of the same system under other settings.'),
});

export const systemsComparisonSchema = z.object({
  period: periodSchema,
  scope: z.enum(['task', 'arm']),
  a: systemSideSchema,
  b: systemSideSchema,
  datasets: z.array(z.string()).describe('Those on which both have a full result by one test.'),
  reasons: z.array(z.string()).describe('The answer in plain sentences. The first is the headline.'),
  mean: differenceSchema.nullable().describe("The suite's mean over those datasets."),
  columns: z.array(columnDifferenceSchema).describe("From B's greatest gain to its greatest loss."),
  settings: z.array(z.object({ name: z.string(), a: z.string(), b: z.string() })).describe('Those that differ.'),
});
export type SystemsComparison = z.infer<typeof systemsComparisonSchema>;
