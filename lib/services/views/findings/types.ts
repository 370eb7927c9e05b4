import { z } from 'zod';
import { sampleFilter } from '@/lib/services/reading/samples/query';
import { intervalSchema } from '@/lib/services/reading/schemas';

export const findingSchema = z.object({
  kind: z.enum(['same_error', 'empty', 'truncated', 'constant_answer', 'same_output', 'weak_slice', 'confusion']),
  text: z.string(),
  count: z.number().describe('The samples that `filter` finds.'),
  dataset: z.string(),
  filter: sampleFilter.describe('What lists its samples, as parameters of `samples` and `failures`.'),
  share: z.number().nullable().describe("Its share of the dataset's failed and errored samples."),
  field: z.string().optional().describe('For a weak slice, or a constant answer in a subset: `subset` or a tag.'),
  value: z.string().optional(),
  mean: z
    .number()
    .optional()
    .describe("A weak slice's failure rate or, where nothing says which scores fail, its score."),
  ci: intervalSchema.nullable().optional(),
  elsewhere: z.number().optional().describe('The same, on the other items.'),
  p: z.number().optional().describe('Multiplied by the number of slices tried.'),
});
export type Finding = z.infer<typeof findingSchema>;

export const confusionSchema = z.object({
  dataset: z.string(),
  classes: z.array(z.string()).describe('The expected answers.'),
  counts: z
    .array(z.array(z.number()))
    .describe('A row for each expected answer. A column for each given answer, then one for any other or none.'),
});
export type Confusion = z.infer<typeof confusionSchema>;

export const explanationSchema = z.object({
  report_id: z.string(),
  partial: z.boolean().describe('The task is still running, so these may change.'),
  findings: z.array(findingSchema).describe('Those that account for most failures come first.'),
  confusions: z.array(confusionSchema).describe('Expected against answered, where answers are few classes.'),
  notes: z.array(z.string()),
});
export type Explanation = z.infer<typeof explanationSchema>;
