import type { Reader } from '@/db/executor';
import { readTaskReviews, reviewId } from '@/db/queries/reviews';
import type { Actor } from '@/lib/domain/audit';
import { LIMITS } from '@/lib/domain/limits';
import type { LooseReview } from '@/lib/domain/review';

/** A file can name any author. So where a shared server knows its sender, another's new review says who sent it. */
export async function broughtReviews(db: Reader, reviews: LooseReview[], taskKey: number, by?: Actor) {
  if (by?.via !== 'sign-in' && by?.via !== 'token') return reviews;
  const stored = new Set((await readTaskReviews(db, taskKey)).map(({ id }) => id));
  const fitted = (text: string) => text.slice(0, LIMITS.nameLength / 2 - 10).replace(/\p{Cs}$/u, '');
  return reviews.map((review) =>
    review.author === by.name || stored.has(reviewId(review))
      ? review
      : { ...review, author: `${fitted(review.author)} (uploaded by ${fitted(by.name)})` },
  );
}
