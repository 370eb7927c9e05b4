/** Periods are whole days, both ends included, in one zone. Days are written `2026-10-01`; weeks start on Monday. */
import { DateTime, IANAZone } from 'luxon';
import { Problem } from './errors';

/** A period as an address or a command states it. `from` and `to` win over `period`. */
export type PeriodQuery = { period?: string; from?: string; to?: string; tz?: string };

export interface Period {
  /** A preset's id, or `custom`. */
  preset: string;
  /** The first and last day; null where the period is open. */
  from: string | null;
  to: string | null;
  /** Epoch milliseconds: a time is inside when `start <= time < end`. Null where the period is open. */
  start: number | null;
  end: number | null;
  zone: string;
  /** `Last 7 days`, `All time`, `Custom range`. */
  label: string;
  /** What a link must carry to keep this period. */
  query: PeriodQuery;
}

export const BUCKET_UNITS = ['day', 'week', 'month', 'year', 'century'] as const;
export type BucketUnit = (typeof BUCKET_UNITS)[number];
type CalendarUnit = 'week' | 'month' | 'year';

interface Preset {
  id: string;
  label: string;
  /** The first and last day, given today. */
  days?: (today: DateTime) => [DateTime, DateTime];
  unit?: CalendarUnit;
}

const lastDays = (count: number): Preset => ({
  id: `${count}d`,
  label: `Last ${count} days`,
  days: (today) => [today.minus({ days: count - 1 }), today],
});
const current = (unit: CalendarUnit): Preset => ({
  id: `this-${unit}`,
  label: `This ${unit}`,
  days: (today) => [today.startOf(unit), today],
  unit,
});
const last = (unit: CalendarUnit): Preset => ({
  id: `last-${unit}`,
  label: `Last ${unit}`,
  days: (today) => [today.startOf(unit).minus({ [unit]: 1 }), today.startOf(unit).minus({ days: 1 })],
  unit,
});

export const ALL_TIME = 'all';

export const PERIOD_PRESETS: readonly Preset[] = [
  ...[7, 14, 30, 90].map(lastDays),
  current('week'),
  last('week'),
  current('month'),
  last('month'),
  current('year'),
  { id: ALL_TIME, label: 'All time' },
];

/** Calendar arithmetic happens in UTC, where every day has 24 hours. Naming a locale spares a slow look-up. */
const calendar = (day: string) => DateTime.fromISO(day, { zone: 'utc', locale: 'en-US' });
const written = (date: DateTime) => date.toISODate()!;

let machineZone: string | undefined;

function defaultZone(): string {
  if (process.env.STEELYARD_TZ) return process.env.STEELYARD_TZ;
  machineZone ??= new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC';
  return machineZone;
}

/** The zone that `tz` names, else the default one. */
export function resolveZone(tz?: string | null): string {
  const zone = tz || defaultZone();
  if (zone === machineZone || IANAZone.isValidZone(zone)) return zone;
  throw new Problem('invalid', `tz: "${zone}" is not a time zone. Use a name such as UTC or Asia/Shanghai.`, {
    field: 'tz',
  });
}

/** A day is written with four digits, so the hours that a zone moves past either end count as that end. */
export function dayOf(time: number, zone: string): string {
  const date = DateTime.fromMillis(time, { zone, locale: 'en-US' });
  return date.year > 9999 ? '9999-12-31' : date.year < 0 ? '0000-01-01' : written(date);
}

/** Where clocks go back at midnight, a day has two midnights and starts at the first. */
function startOfDay(day: DateTime, zone: string): number {
  const midnight = day.setZone(zone, { keepLocalTime: true });
  return Math.min(...midnight.getPossibleOffsets().map((instant) => instant.toMillis()));
}

function boundsOf(from: string | null, to: string | null, zone: string) {
  return {
    from,
    to,
    start: from === null ? null : startOfDay(calendar(from), zone),
    end: to === null ? null : startOfDay(calendar(to).plus({ days: 1 }), zone),
  };
}

function checkedDay(field: 'from' | 'to', day: string | undefined): string | null {
  if (!day) return null;
  if (/^\d{4}-\d\d-\d\d$/.test(day) && calendar(day).isValid) return day;
  throw new Problem('invalid', `${field}: "${day}" is not a day. Write it as 2026-10-01.`, { field });
}

export function resolvePeriod(query: PeriodQuery = {}, now = Date.now()): Period {
  const zone = resolveZone(query.tz);
  const tz = query.tz ? { tz: query.tz } : {};
  const from = checkedDay('from', query.from);
  const to = checkedDay('to', query.to);
  if (from && to && from > to) {
    throw new Problem('invalid', `from: ${from} is after the period's last day, ${to}.`, { field: 'from' });
  }
  if (from || to) {
    const stated = { ...(from && { from }), ...(to && { to }), ...tz };
    return { preset: 'custom', ...boundsOf(from, to, zone), zone, label: 'Custom range', query: stated };
  }
  const preset = PERIOD_PRESETS.find(({ id }) => id === (query.period || ALL_TIME));
  if (!preset) {
    const known = PERIOD_PRESETS.map(({ id }) => id).join(', ');
    throw new Problem('invalid', `period: "${query.period}" is not one of ${known}.`, { field: 'period' });
  }
  const [first = null, final = null] = preset.days?.(calendar(dayOf(now, zone))).map(written) ?? [];
  const stated = preset.days ? { period: preset.id, ...tz } : tz;
  return { preset: preset.id, ...boundsOf(first, final, zone), zone, label: preset.label, query: stated };
}

export function daysBetween(from: string, to: string): number {
  return calendar(to).diff(calendar(from), 'days').days + 1;
}

/**
 * What a period is compared with: the same part of the week, month or year before, or else as many days again.
 * An open period has nothing before it.
 */
export function previousPeriod({ preset, from, to, zone, query }: Period): Period | null {
  if (from === null || to === null) return null;
  const unit = PERIOD_PRESETS.find(({ id }) => id === preset)?.unit;
  const shift = unit ? { [unit]: 1 } : { days: daysBetween(from, to) };
  const first = calendar(from).minus(shift);
  if (first.year < 0) return null;
  const isWholeUnit = unit && to === written(calendar(to).endOf(unit));
  const days = { from: written(first), to: written(isWholeUnit ? first.endOf(unit) : calendar(to).minus(shift)) };
  return { ...resolvePeriod({ ...days, tz: zone }), query: { ...days, ...(query.tz && { tz: query.tz }) } };
}

export interface Bucket {
  from: string;
  to: string;
  start: number;
  end: number;
}

const nextStart = (day: DateTime, unit: BucketUnit) =>
  unit === 'century'
    ? day.startOf('year').plus({ years: 100 - (day.year % 100) })
    : day.startOf(unit).plus({ [unit]: 1 });

/** Cuts the days `from` to `to` at each day, Monday or first of the month, year or century. The outer buckets may be partial. */
export function bucketsOf(from: string, to: string, unit: BucketUnit, zone: string): Bucket[] {
  const buckets: Bucket[] = [];
  const afterLast = calendar(to).plus({ days: 1 });
  let day = calendar(from);
  let start = startOfDay(day, zone);
  while (day < afterLast) {
    const next = DateTime.min(nextStart(day, unit), afterLast);
    const end = startOfDay(next, zone);
    buckets.push({ from: written(day), to: written(next.minus({ days: 1 })), start, end });
    [day, start] = [next, end];
  }
  return buckets;
}
