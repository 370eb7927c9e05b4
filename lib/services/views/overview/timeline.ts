import { BUCKET_UNITS, type Bucket, type BucketUnit, bucketsOf, daysBetween, type Period } from '@/lib/domain/periods';
import type { Days } from '@/lib/services/reading/task/result-days';

const DAYS_IN = { day: 1, week: 7, month: 30 };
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
  const fitting = (bars: number) => BUCKET_UNITS.filter((unit) => unit === 'month' || days / DAYS_IN[unit] <= bars);
  const units = fitting(MOST_BARS);
  const unit = wanted && units.includes(wanted) ? wanted : fitting(USUAL_BARS)[0]!;
  return { unit, units, buckets: days > 0 ? bucketsOf(from!, to!, unit, period.zone) : [] };
}
