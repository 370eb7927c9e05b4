import { z } from 'zod';
import { name } from '@/lib/domain/names';
import { offset, optional, taskId } from '../query-fields';

/** The value of `against` that stands for people's marks. */
export const REVIEWS = 'reviews';

export const judgeQuery = z.object({
  report: taskId,
  judge: optional(name).describe("The metric that holds the judge's scores. The default is the task's first judge."),
  dataset: optional(name).describe('The default is the first that has that metric.'),
});
export type JudgeQuery = z.infer<typeof judgeQuery>;

export const agreementQuery = judgeQuery.extend({
  against: optional(name).describe(
    "A metric of this task or of another scoring of its outputs, or `reviews`. The default is the judge's human_ratings where those exist, else reviews.",
  ),
  against_report: optional(z.string()).describe('The task that has that metric, where it is not found by itself.'),
  all_marks: optional(z.stringbool()).describe('Count every mark, and not only those of the random queue.'),
  offset: offset.describe('How many disagreements to skip.'),
});
export type AgreementQuery = z.infer<typeof agreementQuery>;

export const queueQuery = judgeQuery.extend({
  back: optional(z.stringbool()).describe('The sample that was labelled last, in place of the next.'),
  count: optional(z.coerce.number().int().min(1).max(10_000)).describe(
    'How many samples a download holds. The default is 120.',
  ),
});
export type QueueQuery = z.infer<typeof queueQuery>;
