import { z } from 'zod';

/** `failures` is failed and errored together. */
export const SHOWN = ['all', 'failures', 'failed', 'errored', 'passed', 'unscored'] as const;
export type Shown = (typeof SHOWN)[number];

/** Which samples of a task: the same for the page, the routes and the command. */
export const sampleFilter = z.object({
  dataset: z.string().optional().describe("One of the task's datasets. The default is all of them."),
  metric: z
    .string()
    .optional()
    .describe('What a sample passes or fails on. The default is the deciding or primary metric.'),
  show: z.enum(SHOWN).optional().describe('Only samples with this outcome.'),
  subset: z.string().optional().describe('Only this subset.'),
  q: z
    .string()
    .max(1000)
    .optional()
    .describe('Text that the item id, input, expected, output, error or a tag contains.'),
  fails_below: z.coerce.number().optional().describe('A score under this fails.'),
  fails_above: z.coerce.number().optional().describe('A score over this fails.'),
});

export const samplePageQuery = sampleFilter.extend({
  page: z.coerce.number().int().min(1).default(1),
  per_page: z.coerce.number().int().min(1).max(500).default(50),
});

export type SampleFilter = z.infer<typeof sampleFilter>;
export type SamplePageQuery = z.infer<typeof samplePageQuery>;
