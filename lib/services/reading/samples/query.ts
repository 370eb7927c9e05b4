import { z } from 'zod';
import { REVIEW_STATES } from '../reviews/filter';

/** `failures` is failed and errored together. */
export const SHOWN = ['all', 'failures', 'failed', 'errored', 'passed', 'unscored'] as const;
export type Shown = (typeof SHOWN)[number];

export const setField = z.string().optional().describe('Only the items of this saved set.');

/** Which samples of a task: the same for the page, the routes and the command. */
export const sampleFilter = z.object({
  dataset: z.string().optional().describe("One of the task's datasets. The default is all of them."),
  metric: z
    .string()
    .optional()
    .describe('What a sample passes or fails on. The default is the deciding or primary metric.'),
  show: z.enum(SHOWN).optional().describe('Only samples with this outcome.'),
  review: z
    .enum(REVIEW_STATES)
    .optional()
    .describe('Only samples that have a mark or note, have none, or are disputed.'),
  subset: z.string().optional().describe('Only this subset.'),
  tag: z.string().optional().describe('Only samples that have this tag.'),
  tag_value: z.string().optional().describe('Only where that tag has this value.'),
  answer: z.string().optional().describe('Only samples that gave this answer, in any case.'),
  expected: z.string().optional().describe('Only samples that expect this answer.'),
  pattern: z
    .string()
    .regex(
      /^(?:empty|truncated|other_answer|[\da-f]{1,8})$/,
      'expected empty, truncated, other_answer or the code of a finding',
    )
    .optional()
    .describe(
      'Only answers that are empty, truncated or none of the expected ones (other_answer), or the outputs or errors that `explain` gives this code.',
    ),
  q: z
    .string()
    .max(1000)
    .optional()
    .describe('Text that the item id, input, expected, output, steps, explanations, error or a tag contains.'),
  set: setField,
  fails_below: z.coerce.number().optional().describe('A score under this fails.'),
  fails_above: z.coerce.number().optional().describe('A score over this fails.'),
});

export const samplePageQuery = sampleFilter.extend({
  sort: z
    .string()
    .optional()
    .describe("A metric to sort each dataset's samples by. The default is their order of arrival."),
  order: z.enum(['asc', 'desc']).optional().describe('The default is asc. Samples without the score come last.'),
  fold: z.enum(['repeats']).optional().describe("Lists each item's attempts together, and counts pages in items."),
  count: z
    .stringbool()
    .optional()
    .describe('With false, a search of a large task stops once the page is full, and `counted` then says so.'),
  page: z.coerce.number().int().min(1).default(1),
  per_page: z.coerce.number().int().min(1).max(500).default(50),
});

export type SampleFilter = z.infer<typeof sampleFilter>;
export type SamplePageQuery = z.infer<typeof samplePageQuery>;
