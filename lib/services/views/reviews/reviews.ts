import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readTaskReviews } from '@/db/queries/reviews';
import { groupBy } from '@/lib/domain/group-by';
import { standingMarks } from '@/lib/domain/review';
import { correctedValueSchema, correctedValues } from '@/lib/services/reading/reviews/corrected';
import { reviewOf, reviewSchema, settledIn } from '@/lib/services/reading/reviews/marks';
import type { OpenTask } from '@/lib/services/reading/task/open-task';

export const taskReviewsSchema = z.object({
  report_id: z.string(),
  reviews: z
    .array(reviewSchema.extend({ disputed: z.boolean().describe("The sample's reviewers disagree now.") }))
    .describe('Those of one sample stand together, and the sample that was reviewed last comes first.'),
  corrected: z.array(correctedValueSchema),
});
export type TaskReviews = z.infer<typeof taskReviewsSchema>;

/** Each person's last word on each sample and metric or, with `history`, every change. */
export async function taskReviews(db: Reader, opened: OpenTask, history = false): Promise<TaskReviews> {
  const rows = await readTaskReviews(db, opened.task.key);
  const bySample = groupBy(rows, (row) => JSON.stringify([row.dataset, row.subset, row.item, row.repeat, row.content]));
  const runs = new Map(opened.runs.map((open) => [open.run.dataset, open]));
  const latestFirst = [...bySample.values()].sort((a, b) => b.at(-1)!.created_at - a.at(-1)!.created_at);
  const reviews = latestFirst.flatMap((own) => {
    const marks = standingMarks(own);
    const { disputed } = settledIn(runs.get(own[0].dataset), marks);
    return (history ? own : marks).map((row) => ({ ...reviewOf(row), disputed }));
  });
  return { report_id: opened.task.id, reviews, corrected: await correctedValues(db, opened) };
}
