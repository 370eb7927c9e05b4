import { differenceOf } from '@/lib/stats/pairs';
import { isCounted } from './mean';
import type { SuiteColumn } from './types';

type Values = readonly (number | null)[];

/** Where B wins and loses against A, from their values on each column. Differences are on the scale of the mean. */
export function standingOn(columns: readonly SuiteColumn[], a: Values, b: Values) {
  const changes = columns
    .flatMap((own, at) =>
      isCounted(own) ? { column: own.name, difference: differenceOf(a[at]!, b[at]!) * own.toUnit!.factor } : [],
    )
    .sort((x, y) => x.difference - y.difference);
  const [losses, wins] = [changes.filter((own) => own.difference < 0), changes.filter((own) => own.difference > 0)];
  return { wins: wins.length, losses: losses.length, worst: losses[0] ?? null, best: wins.at(-1) ?? null };
}
