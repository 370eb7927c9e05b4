import { type Cell, kappaOf, rankCorrelationOf, scoresIn, sizeOf, tableOf } from '@/lib/stats/agreement';
import { LEAST_LABELS } from './validation';

/** Kappa for verdicts, and the rank correlation for grades. Null where the labels are too few, or all alike. */
export function measureAgreement(cells: readonly Cell[], isGraded: boolean) {
  const n = sizeOf(cells);
  if (n < LEAST_LABELS) return null;
  const scores = scoresIn(cells);
  const measured = isGraded
    ? rankCorrelationOf(cells)
    : kappaOf(tableOf(cells, scores.length, (score) => scores.indexOf(score)));
  return measured && { statistic: isGraded ? ('rank_correlation' as const) : ('kappa' as const), ...measured, n };
}
