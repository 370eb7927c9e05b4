import { markWord } from '@/lib/domain/review';
import type { CorrectedValue } from '@/lib/services/reading/reviews/corrected';
import { reviewSchema } from '@/lib/services/reading/reviews/marks';
import { CSV_BOM, csvRows } from '@/lib/view/csv';
import { columnFormat, DASH, formatCount } from '@/lib/view/format';
import { markdownTable, markdownText } from '@/lib/view/markdown';
import type { Text } from '../declare';
import type { TaskReviews } from './reviews';

type ListedReview = TaskReviews['reviews'][number];

export const OUTDATED = 'the sample has changed since';

/** The first row is the header. */
export function correctedRows(corrected: readonly CorrectedValue[]): string[][] {
  return [
    ['Dataset', 'Metric', 'Recorded', 'Corrected', 'n', 'Samples reviewed', 'Changed', 'Disputed', 'Bad items'],
    ...corrected.map(({ dataset, metric, recorded, value, n, reviewed, changed, disputed, bad_items }) => [
      dataset,
      metric,
      ...[recorded, value].map(columnFormat([recorded, value], metric)),
      ...[n, reviewed, changed, disputed, bad_items].map(formatCount),
    ]),
  ];
}

export const correctedNotes = (corrected: readonly CorrectedValue[]) =>
  corrected.flatMap(({ dataset, metric, notes }) =>
    notes.map((note) => (corrected.length > 1 ? `${metric} on ${dataset}: ${note}` : note)),
  );

export const sampleName = ({ dataset, subset, item, repeat }: ListedReview) =>
  [dataset, subset, repeat > 0 ? `${item}, repeat ${repeat}` : item].filter(Boolean).join(' / ');

function reviewRows(reviews: readonly ListedReview[]): string[][] {
  const state = ({ position, disputed }: ListedReview) =>
    position === null ? ` (${OUTDATED})` : disputed ? ' (disputed)' : '';
  return [
    ['Sample', 'Metric', 'Mark', 'By', 'When', 'Note'],
    ...reviews.map((one) => [
      sampleName(one),
      one.metric ?? DASH,
      markWord(one) + state(one),
      one.author,
      one.created_at,
      one.note ?? '',
    ]),
  ];
}

export function reviewsText({ report_id, reviews, corrected }: TaskReviews): Text {
  const values = corrected.length > 0 ? [correctedRows(corrected), ...correctedNotes(corrected), ''] : [];
  const oneLine = reviews.map((one) => ({ ...one, note: one.note?.replace(/\s+/g, ' ') ?? null }));
  return [...values, reviews.length > 0 ? reviewRows(oneLine) : `Nobody has reviewed ${report_id}.`];
}

export function reviewsMarkdown(answer: TaskReviews): string {
  const parts = reviewsText(answer).filter((part) => part !== '');
  return [
    `## Reviews of ${markdownText(answer.report_id)}\n`,
    ...parts.map((part) => (typeof part === 'string' ? `${markdownText(part)}\n` : markdownTable(part))),
  ].join('\n');
}

export function reviewsCsv({ reviews }: TaskReviews): string {
  const columns = [...reviewSchema.keyof().options, 'disputed'] as const;
  return CSV_BOM + csvRows([[...columns], ...reviews.map((one) => columns.map((column) => one[column]))]);
}
