/** A run's reviews, sample by sample. */
import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readRunReviews } from '@/db/queries/reviews';
import type { ReviewRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { type Settled, settle, standingMarks, VERDICTS, verdictScores } from '@/lib/domain/review';
import type { OpenRun } from '../task/open-task';

export const reviewSchema = z.object({
  dataset: z.string(),
  subset: z.string().nullable(),
  item: z.string(),
  repeat: z.number(),
  position: z
    .number()
    .nullable()
    .describe('Null where the sample has changed or gone since, so the review counts no more.'),
  metric: z.string().nullable(),
  verdict: z.enum(VERDICTS).nullable(),
  score: z.number().nullable().describe("On the scale of the samples' own scores."),
  note: z.string().nullable(),
  blind: z.boolean().describe('It was given in a random queue, with the recorded score hidden.'),
  author: z.string(),
  created_at: z.string(),
});
export type Review = z.infer<typeof reviewSchema>;

export function reviewOf(row: Omit<ReviewRow, 'id'>): Review {
  const { dataset, subset, item, repeat, position, metric, verdict, score, note, author } = row;
  return {
    ...{ dataset, subset, item, repeat, position, metric, verdict, score, note },
    ...{ blind: row.blind === 1, author, created_at: new Date(row.created_at).toISOString() },
  };
}

export interface ReviewedSample extends Settled {
  position: number;
  /** Each person's last word on each metric. Empty where all were withdrawn. */
  marks: ReviewRow[];
  /** Oldest first. */
  history: ReviewRow[];
}

export const settledIn = (open: OpenRun | undefined, marks: readonly ReviewRow[]) =>
  settle(marks, (metric) => verdictScores(open?.metrics.get(metric ?? '')));

/** By position: every sample of the run that has had a review, or those of `positions` that have. */
export async function reviewedSamples(
  db: Reader,
  open: OpenRun,
  positions?: readonly number[],
): Promise<Map<number, ReviewedSample>> {
  const rows = await readRunReviews(db, open.run.task_key, open.run.dataset, positions);
  const reviewed = new Map<number, ReviewedSample>();
  for (const [position, history] of groupBy(rows, (row) => row.position!)) {
    const marks = standingMarks(history);
    reviewed.set(position, { position, marks, history, ...settledIn(open, marks) });
  }
  return reviewed;
}

export const sampleReviewsSchema = z.object({
  marks: z.array(reviewSchema).describe("Each person's last word on each metric."),
  disputed: z.boolean(),
  history: z.array(reviewSchema).describe('Every change, oldest first.'),
});
export type SampleReviews = z.infer<typeof sampleReviewsSchema>;

export function sampleReviewsOf(reviewed: ReviewedSample | undefined): SampleReviews {
  const { marks = [], disputed = false, history = [] } = reviewed ?? {};
  return { marks: marks.map(reviewOf), disputed, history: history.map(reviewOf) };
}

export const listedMarksSchema = z.object({
  reviews: sampleReviewsSchema.shape.marks.optional().describe('Its standing marks, where it has any.'),
  disputed: z.boolean().optional(),
});

/** What a list or a download says of a sample's reviews. */
export function listedMarks(reviewed: ReviewedSample | undefined): z.infer<typeof listedMarksSchema> {
  return reviewed?.marks.length ? { reviews: reviewed.marks.map(reviewOf), disputed: reviewed.disputed } : {};
}
