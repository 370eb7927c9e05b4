/** A review is of what its author read, and follows that to other reports of the same task. */
import { hash } from 'node:crypto';
import type { Reader, Writer } from '@/db/executor';
import { addReviews } from '@/db/queries/reviews';
import { readRuns } from '@/db/queries/runs';
import { groupBy } from '@/lib/domain/group-by';
import type { LooseReview } from '@/lib/domain/review';
import { canonicalJson } from '@/lib/packing/digest';
import { sampleLocator } from '@/lib/services/reading/samples/locate';
import { samplesAt } from '@/lib/services/reading/texts/read';

/** By position, a hash of what was asked and answered. Scores are no part of it, so a rescoring keeps its reviews. */
export async function contentsAt(db: Reader, runKey: number, positions: Iterable<number>) {
  const contents = new Map<number, string>();
  for await (const { position, sample } of samplesAt(db, runKey, Uint32Array.from(new Set(positions)).sort())) {
    const { input, expected, output, turns, error } = sample;
    contents.set(position, hash('sha256', canonicalJson([input, expected, output, turns, error])).slice(0, 32));
  }
  return contents;
}

/**
 * Gives a task the reviews whose samples it has, with the same content. The others are kept without a position
 * where they would be `lost` otherwise.
 */
export async function followReviews(
  tx: Writer,
  reviews: readonly LooseReview[],
  task_key: number,
  others: 'lost' | 'kept elsewhere',
): Promise<void> {
  if (reviews.length === 0) return;
  const runs = await readRuns(tx, [task_key]);
  for (const [dataset, own] of groupBy(reviews, (review) => review.dataset)) {
    const run = runs.find((one) => one.dataset === dataset);
    const locator = run && sampleLocator(tx, run);
    const positions: (number | undefined)[] = [];
    for (const review of own) positions.push(await locator?.find(review));
    const found = positions.filter((position) => position !== undefined);
    const contents = run && (await contentsAt(tx, run.key, found));
    const placed = own.map((review, at) => {
      const isSame = contents?.get(positions[at]!) === review.content;
      return { ...review, task_key, position: isSame ? positions[at]! : null };
    });
    await addReviews(tx, others === 'lost' ? placed : placed.filter(({ position }) => position !== null));
  }
}
