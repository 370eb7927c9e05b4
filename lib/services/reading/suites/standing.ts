import { differenceOf } from '@/lib/stats/pairs';
import { isCounted } from './mean';
import type { SuiteColumn } from './types';

type Values = readonly (number | null)[];
type Change = { column: string; difference: number };

/** Where B wins and loses against A, from their values on each column. Differences are on the scale of the mean. */
export function standingOn(columns: readonly SuiteColumn[], a: Values, b: Values) {
  let [wins, losses] = [0, 0];
  let worst: Change | null = null;
  let best: Change | null = null;
  for (let at = 0; at < columns.length; at++) {
    const own = columns[at]!;
    const difference = isCounted(own) ? differenceOf(a[at]!, b[at]!) * own.toUnit!.factor : 0;
    if (difference < 0) losses++;
    if (difference > 0) wins++;
    if (difference < (worst?.difference ?? 0)) worst = { column: own.name, difference };
    if (difference > 0 && difference >= (best?.difference ?? 0)) best = { column: own.name, difference };
  }
  return { wins, losses, worst, best };
}
