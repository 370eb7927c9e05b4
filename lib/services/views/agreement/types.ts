import { z } from 'zod';
import { intervalSchema, storedSampleSchema, validationSchema } from '@/lib/services/reading/schemas';

const subjectSchema = z.object({
  report_id: z.string(),
  system: z.string(),
  dataset: z.string(),
  judge: z.string().describe("The metric that holds the judge's scores."),
  model: z.string().nullable(),
  rubric: z.string().nullable(),
  total: z.number().describe('The samples that the judge scored.'),
});
export type Subject = z.infer<typeof subjectSchema>;

const sampleNameSchema = storedSampleSchema
  .pick({ item: true, subset: true, repeat: true })
  .extend({ position: z.number() });

const disagreementSchema = sampleNameSchema.extend({
  judge: z.number(),
  human: z.number(),
  input: z.string().nullable().describe('Texts are cut short; the sample has them whole.'),
  output: z.string().nullable(),
  reasoning: z.string().nullable().describe('Why the judge gave its score, whole.'),
  author: z.string().nullable(),
  note: z.string().nullable(),
});
export type Disagreement = z.infer<typeof disagreementSchema>;

export const judgeAgreementSchema = subjectSchema.extend({
  against: z.string(),
  against_report: z.string(),
  basis: z
    .enum(['complete', 'random', 'chosen'])
    .describe('Labels of a chosen selection neither validate nor correct the judge.'),
  n: z.number(),
  agreement: z.number().nullable().describe('The share of the labels that equal the score of the judge.'),
  graded: z.boolean().describe('The scores are grades, so the rank correlation decides.'),
  kappa: z.number().nullable().describe('Null where the scores are not a few shared classes, or are all one.'),
  ci: intervalSchema.nullable().describe("Kappa's."),
  rank_correlation: z.object({ value: z.number(), ci: intervalSchema }).nullable(),
  classes: z.array(z.string()).describe('Of the table, ascending. Many different scores are put in bands.'),
  table: z.array(z.array(z.number())).describe("Counts. Rows are the judge's classes, and columns people's."),
  corrected: z
    .object({ value: z.number(), se: z.number(), ci: intervalSchema.nullable(), judge_mean: z.number() })
    .nullable()
    .describe('The mean that people would have given every sample that the judge scored.'),
  validation: validationSchema.describe('Of this judge, over every run that it scored.'),
  authors: z.array(z.string()).describe('Who gave the marks.'),
  reasons: z.array(z.string()).describe('The answer in plain sentences. The first is the headline.'),
  notes: z.array(z.string()).describe('What these labels leave out, or cannot show.'),
  disagreements_total: z.number(),
  disagreements: z.array(disagreementSchema).describe('One page, largest gap first.'),
  choices: z.object({ datasets: z.array(z.string()), judges: z.array(z.string()), against: z.array(z.string()) }),
});
export type JudgeAgreement = z.infer<typeof judgeAgreementSchema>;

export const queueSchema = subjectSchema.extend({
  labelled: z.number().describe('The samples at the start of the queue that have a label.'),
  round: z.number().describe('The number of labels at which the judge is next assessed.'),
  wants: z.enum(['verdict', 'score', 'either']),
  sample: sampleNameSchema
    .extend(storedSampleSchema.pick({ input: true, expected: true, output: true, turns: true }).shape)
    .nullable()
    .describe('Without its scores, their explanations or its tags. Null once every sample has a label.'),
});
export type Queue = z.infer<typeof queueSchema>;
