import type { OpenRun } from '../task/open-task';

/**
 * The items that a value should cover: the whole dataset where its size is recorded, else those planned, and never
 * fewer than the run shows there to be. Null for a limited run of a dataset whose size is unknown.
 */
export function fullSize({ run, metrics }: OpenRun): number | null {
  if (run.limited && run.total === null) return null;
  const counted = [...metrics.values()].map(({ summary }) => summary.n ?? 0);
  return Math.max(run.total ?? run.planned ?? 0, run.recorded, ...counted) || null;
}

export function coverageShare(n: number | null, size: number | null): number | null {
  return n === null || size === null ? null : n / size;
}
