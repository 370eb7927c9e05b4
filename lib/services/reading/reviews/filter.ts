/** Which samples have been reviewed. */
import { z } from 'zod';
import type { ReviewedSample } from './marks';

export const REVIEW_STATES = ['reviewed', 'unreviewed', 'disputed'] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

export const reviewProgressSchema = z
  .object({ samples: z.number(), reviewed: z.number(), disputed: z.number() })
  .describe('Of the samples that every filter but `review` leaves. A note alone counts as a review.');
export type ReviewProgress = z.infer<typeof reviewProgressSchema>;

/** Narrows `kept`, which has 1 at the position of each sample that is in, or is null for all `size` of them. */
export function keptByReview(
  kept: Uint8Array | null,
  size: number,
  reviewed: Map<number, ReviewedSample>,
  state: ReviewState | undefined,
): Uint8Array | null {
  if (!state) return kept;
  const rest = state === 'unreviewed' ? 1 : 0;
  const fits = new Uint8Array(size).fill(rest);
  for (const { position, marks, disputed } of reviewed.values())
    if (state === 'disputed' ? disputed : marks.length > 0) fits[position] = 1 - rest;
  return kept ? fits.map((one, position) => one & kept[position]!) : fits;
}
