/** What a metric's name and figures say of the values that it can take. */
import type { Interval } from '@/lib/stats/summary';
import { scoresRates } from './frameworks';
import { isAmount, parseMetricId } from './metric-id';
import { remembering } from './remembering';
import { isNamedAsRate } from './scale';

const wordsOf = (metric: string) =>
  parseMetricId(metric)
    .name.replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z0-9]+/);

const SHARE_WORDS = new Set(
  'acc accuracy correct pass passed success solved resolved em exact mc1 pct win winrate verify'.split(' '),
);
/** These make it something other than a count of items over n. */
const OTHER_WORDS = new Set(
  'balanced macro weighted diff delta gain ratio per count given attempted length controlled lc stderr std'.split(' '),
);

/** Whether its name says that it is the share of items that passed. */
export function isNamedAsShare(metric: string): boolean {
  const words = wordsOf(metric);
  return (
    !isAmount(metric) && words.some((word) => SHARE_WORDS.has(word)) && !words.some((word) => OTHER_WORDS.has(word))
  );
}

/** What a pass is worth in a rate of this value. Null where it cannot be a rate. */
export function unitOf(value: number, scale: number): number | null {
  if (value < 0 || value > 100) return null;
  return value > 1 ? 100 : scale;
}

const isRate = remembering(
  (metric: string) =>
    isNamedAsShare(metric) ||
    (scoresRates(parseMetricId(metric).framework) && !isAmount(metric)) ||
    (isNamedAsRate(metric) && !wordsOf(metric).some((word) => /^(diff|delta|gain|count|per|ratio)$/.test(word))),
);

/** `binary` is for scores that are all 0 or 1. A stated range counts only where it holds the value. */
export function knownRange(
  metric: string,
  { value, scale, binary }: { value: number; scale: number; binary: boolean },
  stated?: Interval,
): Interval | null {
  if (stated && stated[0] <= value && value <= stated[1]) return stated;
  if (binary) return [0, scale];
  const unit = isRate(metric) ? unitOf(value, scale) : null;
  return unit === null ? null : [0, unit];
}

export function within(ci: Interval | null, range: Interval | null): Interval | null {
  return ci && range ? [Math.max(ci[0], range[0]), Math.min(ci[1], range[1])] : ci;
}
