import { columnFormat, formatCount, type ValueFormat } from '@/lib/view/format';

/** Verdicts read 0 and 1, not 0.000 and 1.000. */
export function scoreFormat(scores: (number | null)[], metric?: string): ValueFormat {
  return scores.every((score) => !score || score === 1) ? formatCount : columnFormat(scores, metric, 'sample');
}
