import { count, sql } from 'drizzle-orm';
import type { LooseReview, Verdict } from '@/lib/domain/review';
import { contentKey } from '@/lib/packing/digest';
import type { Reader, Writer } from '../executor';
import type { ReviewRow } from '../rows';
import { pick, rowsOf, select } from '../sql';
import { reviews } from '../sqlite/schema';
import { readRuns } from './runs';

const oldestFirst = sql`order by ${reviews.created_at}, ${reviews.id}`;

/** A task's whole history of reviews, oldest first. */
export function readTaskReviews(db: Reader, taskKey: number): Promise<ReviewRow[]> {
  return db.all(rowsOf(reviews, sql`where ${reviews.task_key} = ${taskKey} ${oldestFirst}`));
}

/** The history of a run's samples, or of those at `positions`, oldest first. */
export function readRunReviews(db: Reader, taskKey: number, dataset: string, positions?: readonly number[]) {
  const placed = positions ? sql`in ${db.list(positions)}` : sql`is not null`;
  return db.all(
    rowsOf(
      reviews,
      sql`where ${reviews.task_key} = ${taskKey} and ${reviews.dataset} = ${dataset} and ${reviews.position} ${placed}
      ${oldestFirst}`,
    ),
  );
}

/** The runs that count on these datasets, and have ever had a review, or one with this verdict. */
export async function readRunsWithReviews(db: Reader, datasets: readonly string[], verdict?: Verdict) {
  const having = verdict ? sql`and ${reviews.verdict} = ${verdict}` : sql``;
  const reviewed = await db.all(
    select(
      pick(reviews, 'task_key', 'dataset'),
      sql`from ${reviews} where ${reviews.dataset} in ${db.list(datasets)} ${having}
      group by ${reviews.task_key}, ${reviews.dataset}`,
    ),
  );
  if (reviewed.length === 0) return [];
  const names = new Set(reviewed.map(({ task_key, dataset }) => `${task_key} ${dataset}`));
  const runs = await readRuns(
    db,
    reviewed.map((one) => one.task_key),
  );
  return runs.filter((run) => run.counted && names.has(`${run.task_key} ${run.dataset}`));
}

/** Earlier versions of a mark count too. */
export async function countReviews(db: Reader, taskKey: number): Promise<number> {
  return (await db.get(select({ count: count() }, sql`from ${reviews} where ${reviews.task_key} = ${taskKey}`)))!.count;
}

/** The id follows from who said what and when, so a review that reaches a task by two ways is stored once. */
export function reviewId({ dataset, subset, item, repeat, metric, author, created_at }: LooseReview): number {
  return contentKey(JSON.stringify([dataset, subset, item, repeat, metric, author, created_at]));
}

export function addReviews(tx: Writer, added: readonly Omit<ReviewRow, 'id'>[]): Promise<void> {
  const rows = added.map((row) => ({ ...row, id: reviewId(row) }));
  return tx.insert(reviews, rows, 'skip');
}
