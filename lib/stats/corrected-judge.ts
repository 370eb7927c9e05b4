import { type Cell, FEW_DISAGREEMENTS, scoresIn, sizeOf } from './agreement';
import { t975 } from './quantiles';
import type { Interval } from './summary';

export interface CorrectedJudge {
  value: number;
  se: number;
  /** Null where every score is the same, which says nothing of their spread. */
  ci: Interval | null;
}

function momentsOf(cells: readonly Cell[], valueOn: (cell: Cell) => number) {
  const n = sizeOf(cells);
  const mean = cells.reduce((sum, cell) => sum + cell[2] * valueOn(cell), 0) / n;
  return { mean, variance: cells.reduce((sum, cell) => sum + cell[2] * (valueOn(cell) - mean) ** 2, 0) / (n - 1) };
}

/**
 * The mean that people would have given all `total` samples: the judge's mean over those, plus the mean gap on the
 * `labelled` ones, which are two or more and were drawn at random. `span` is the largest gap that there could be.
 */
export function correctJudge(
  judgeMean: number,
  total: number,
  labelled: readonly Cell[],
  span?: number,
): CorrectedJudge {
  const n = sizeOf(labelled);
  const human = momentsOf(labelled, ([, label]) => label);
  const gap = momentsOf(labelled, ([judge, label]) => label - judge);
  const errorWith = (gapVariance: number) => Math.sqrt(human.variance / total + ((1 - n / total) * gapVariance) / n);
  const scores = scoresIn(labelled);
  const isFew = sizeOf(labelled.filter(([judge, label]) => judge !== label)) < FEW_DISAGREEMENTS;
  // Rare gaps are often missed, so the interval then allows for two more.
  const unseen = isFew ? (2 * (span ?? scores.at(-1)! - scores[0]!) ** 2) / (n - 1) : 0;
  const half = t975(n - 1) * errorWith(gap.variance + unseen);
  const value = judgeMean + gap.mean;
  return { value, se: errorWith(gap.variance), ci: half > 0 ? [value - half, value + half] : null };
}
