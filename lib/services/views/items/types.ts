import { z } from 'zod';
import { failureRuleSchema, jsonSchema, outcomeSchema } from '@/lib/services/reading/schemas';
import { narrowingSchema } from '@/lib/services/reading/sets/progress';

export const ITEM_FILTERS = ['all', 'all-fail', 'same-wrong', 'only-fails', 'disputed', 'flaky'] as const;
export type ItemsShown = (typeof ITEM_FILTERS)[number];

const verdictSchema = z.enum(['passed', 'failed', 'flaky']).nullable().describe('Null where the arm has no score.');

export const gridItemSchema = z.object({
  item: z.string(),
  subset: z.string().nullable(),
  namesake: z.number().optional().describe('Tells apart questions that share an id.'),
  arms: z.number().describe('The arms that have a verdict on it.'),
  failed: z.number().describe('Those that failed every attempt.'),
  flaky: z.number().describe('Those that passed some attempts and failed others.'),
  same_wrong: z.boolean().describe('Every arm fails it with the same answer.'),
  verdicts: z.array(verdictSchema).describe('In the order of the listed arms.'),
  question: z.string().nullable().optional(),
});
export type GridItem = z.infer<typeof gridItemSchema>;

export const itemsSchema = z.object({
  dataset: z.string(),
  ranking: z.string().nullable(),
  rankings: z.array(z.string()).describe('Those that have samples.'),
  metric: z.string().nullable(),
  metrics: z.array(z.string()),
  rule: failureRuleSchema.nullable().describe('Null where nothing says which scores fail.'),
  subsets: z.array(z.string()),
  arm_labels: z.array(z.string()).describe('Every arm that can be chosen.'),
  arms_total: z.number().describe('The arms that the counts cover.'),
  arms: z
    .array(z.object({ label: z.string(), task_id: z.string(), items: z.number(), failed: z.number() }))
    .describe('The 40 that fail least, and the chosen one. Their counts are of all items.'),
  counts: z.record(z.enum(ITEM_FILTERS), z.number().nullable()).describe('What each filter would leave.'),
  set: narrowingSchema.optional(),
  notes: z.array(z.string()),
  total: z.number(),
  offset: z.number(),
  limit: z.number(),
  items: z.array(gridItemSchema).describe('The hardest first.'),
});
export type Items = z.infer<typeof itemsSchema>;

export const attemptSchema = z.object({
  task_id: z.string(),
  position: z.number(),
  outcome: outcomeSchema,
  score: z.number().nullable(),
  answer: z.string().nullable().describe('What the scorer took from the output, else the start of the output.'),
  output: jsonSchema,
  error: z.string().nullable(),
});

export const itemSchema = z.object({
  dataset: z.string(),
  metric: z.string(),
  ...gridItemSchema.omit({ verdicts: true, question: true }).shape,
  input: jsonSchema,
  expected: jsonSchema,
  answers: z.array(z.object({ label: z.string(), verdict: verdictSchema, attempts: z.array(attemptSchema) })),
  left_out: z.number().describe('Attempts past the limit of what is shown.'),
});
export type Item = z.infer<typeof itemSchema>;
