import { count, sql } from 'drizzle-orm';
import { contentKey } from '@/lib/packing/digest';
import type { Reader, Writer } from '../executor';
import type { ReviewRow } from '../rows';
import { rowsOf, select } from '../sql';
import { reviews, runs } from '../sqlite/schema';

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

/** The runs on a dataset, of tasks in force, in which someone has ever called an item bad. */
export function readRunsWithBadItems(db: Reader, dataset: string) {
  return db.all(
    rowsOf(
      runs,
      sql`where ${runs.dataset} = ${dataset} and ${runs.task_key} in (
        select ${reviews.task_key} from ${reviews} where ${reviews.dataset} = ${dataset} and ${reviews.verdict} = 'bad_item')`,
    ),
  );
}

export async function countReviews(db: Reader, taskKey: number): Promise<number> {
  return (await db.get(select({ count: count() }, sql`from ${reviews} where ${reviews.task_key} = ${taskKey}`)))!.count;
}

/** The id follows from who said what and when, so a review that reaches a task by two ways is stored once. */
export function addReviews(tx: Writer, added: readonly Omit<ReviewRow, 'id'>[]): Promise<void> {
  const rows = added.map((row) => {
    const { dataset, subset, item, repeat, metric, author, created_at } = row;
    return { ...row, id: contentKey(JSON.stringify([dataset, subset, item, repeat, metric, author, created_at])) };
  });
  return tx.insert(reviews, rows, 'skip');
}
