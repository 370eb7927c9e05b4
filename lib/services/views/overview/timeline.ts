import { BUCKET_UNITS, type Bucket, type BucketUnit, bucketsOf, daysBetween, type Period } from '@/lib/domain/periods';
import type { Days } from '@/lib/services/reading/task/result-days';

const DAYS_IN = { day: 1, week: 7, month: 30, year: 365, century: 36_500 };
/** The finest unit that needs no more bars than this is the default. */
const USUAL_BARS = 92;
const MOST_BARS = 750;

export interface Timeline {
  unit: BucketUnit;
  /** The units that this stretch of time can be cut into. */
  units: BucketUnit[];
  buckets: Bucket[];
}

/** The period's days. An open end, or a period too long to draw, stops at the first or last result. */
function daysToDraw({ from, to }: Period, { from: first, to: last }: Days): [string, string] {
  if (from && to && daysBetween(from, to) <= MOST_BARS) return [from, to];
  return [from && from > first ? from : first, to && to < last ? to : last];
}

export function timelineOf(period: Period, span: Days | null, wanted?: BucketUnit): Timeline {
  const [from, to] = span ? daysToDraw(period, span) : [];
  const days = from && to ? daysBetween(from, to) : 0;
  const bars = (unit: BucketUnit) => days / DAYS_IN[unit];
  // Years and centuries are offered only where no finer unit fits, as when one task has a slip in its date.
  const units = BUCKET_UNITS.filter((unit) => bars(unit) <= MOST_BARS).filter(
    (unit, place) => place === 0 || DAYS_IN[unit] < DAYS_IN.year,
  );
  const usual = units.find((unit) => bars(unit) <= USUAL_BARS) ?? units.at(-1)!;
  const unit = wanted && units.includes(wanted) ? wanted : usual;
  return { unit, units, buckets: days > 0 ? bucketsOf(from!, to!, unit, period.zone) : [] };
}
