/** Numbers and times as text. The locale is fixed, so that the server and the browser write the same thing. */
import { COST, LATENCY } from '@/lib/domain/metric-id';

/** Stands for a count that is still being made. */
export const UNCOUNTED = '…';
export const DASH = '—';

type Maybe = number | null | undefined;
export type ValueFormat = (value: Maybe) => string;

const MAX_DECIMALS = 8;
const TINY = 10 ** -MAX_DECIMALS;
const HUGE = 1e12;
/** Below this a difference is floating-point residue. */
const RESIDUE = 1e-12;
/** So few values are read against each other, as in a sentence. */
const FEW = 6;
/** In dollars an item. A cost under this is easier to read for 1,000 items. */
const SMALL_COST = 0.001;

const isPresent = (value: Maybe): value is number => Number.isFinite(value);

/** Building an Intl formatter costs as much as using it a hundred times. */
function reused<Key, Value>(build: (key: Key) => Value): (key: Key) => Value {
  const built = new Map<Key, Value>();
  return (key) => built.get(key) ?? built.set(key, build(key)).get(key)!;
}

const fixed = reused(
  (decimals: number) =>
    new Intl.NumberFormat('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals }),
);
const scientific = reused(
  (digits: number) => new Intl.NumberFormat('en-US', { notation: 'scientific', maximumSignificantDigits: digits }),
);

/** The fewest decimals, from `decimals` up, at which `size` is not mistaken for `landmark`. */
function decimalsApartFrom(landmark: number, size: number, decimals: number): number {
  const gap = Math.abs(size - landmark);
  if (gap < TINY) return decimals;
  let needed = decimals;
  while (gap * 10 ** needed <= 0.500001) needed++;
  return needed;
}

function decimalsFor(values: readonly number[], metric?: string): number {
  const sizes = values.map(Math.abs);
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  if (largest > 1 && metric !== COST && sizes.every(Number.isInteger)) return 0;
  const smallest = sizes.reduce((least, size) => (size > 0 ? Math.min(least, size) : least), largest);
  // Beyond 100 there is no bound, and one huge perplexity must not round the others away.
  const typical = largest > 100 ? smallest : largest;
  let decimals = typical >= 1000 ? 0 : typical > 100 ? 1 : typical >= 10 ? 2 : 3;
  if (metric === LATENCY) decimals = typical >= 10 && largest >= 100 ? 0 : 1;
  if (metric === COST) decimals = 2;
  // Costs differ by orders of magnitude, so the cheapest keeps two digits; elsewhere only the largest must.
  const twoDigits = (size: number) => (size < TINY ? 0 : 1 - Math.floor(Math.log10(size)));
  decimals = Math.max(decimals, twoDigits(largest));
  for (const size of sizes) {
    if (metric === COST) decimals = Math.max(decimals, twoDigits(size));
    decimals = decimalsApartFrom(0, size, decimals);
    if (largest <= 1) decimals = decimalsApartFrom(1, size, decimals);
    else if (largest <= 100) decimals = decimalsApartFrom(100, size, decimals);
  }
  const readAlike = (a: number, b: number) =>
    a - b >= Math.max(TINY, a * TINY) && fixed(decimals).format(a) === fixed(decimals).format(b);
  const few = sizes.length <= FEW ? sizes : [];
  while (decimals < MAX_DECIMALS && few.some((a) => few.some((b) => readAlike(a, b)))) decimals++;
  return Math.min(decimals, MAX_DECIMALS);
}

/** What follows a small cost, which is given for 1,000 items. One sample's cost is given as it is. */
const PER_THOUSAND = { sentence: ' per 1,000 items', cell: '/1k', sample: null };

/**
 * One precision for a whole column: enough that no value passes for 0 or for a perfect score, and that of a few
 * values no two read alike. `metric` is the metric's id, which gives cost and latency their units.
 */
export function columnFormat(
  values: Iterable<Maybe>,
  metric?: string,
  place: keyof typeof PER_THOUSAND = 'sentence',
): ValueFormat {
  const present = [...values].filter(isPresent);
  const isSmall = (cost: number) => Math.abs(cost) >= RESIDUE && Math.abs(cost) < SMALL_COST;
  const perThousand = metric === COST && present.some(isSmall) ? PER_THOUSAND[place] : null;
  const factor = perThousand ? 1000 : 1;
  const decimals = decimalsFor(
    present.map((value) => value * factor),
    metric,
  );
  const unit = perThousand ?? (metric === LATENCY ? ' ms' : '');
  return (value) => {
    if (!isPresent(value)) return DASH;
    const size = Math.abs(value) < RESIDUE ? 0 : Math.abs(value) * factor;
    const digits = (size >= HUGE || (size > 0 && size < TINY) ? scientific(3) : fixed(decimals)).format(size);
    const sign = value < 0 && size > 0 ? '-' : '';
    return `${sign}${metric === COST ? '$' : ''}${digits}${unit}`;
  };
}

/** A value that stands alone. */
export function formatValue(value: Maybe, metric?: string): string {
  return columnFormat([value], metric)(value);
}

/** `+0.080`, `-0.020`; no sign on zero. */
export function formatDifference(value: Maybe, format: ValueFormat = formatValue): string {
  return `${isPresent(value) && value >= RESIDUE ? '+' : ''}${format(value)}`;
}

/** `[0.839, 1.000]`. For the interval of a difference, pass `(end) => formatDifference(end, format)`. */
export function formatInterval(interval: readonly Maybe[] | null | undefined, format?: ValueFormat): string {
  if (!interval) return DASH;
  // The value beside an interval says what it is per.
  const ends = interval.map((end) => (format ?? columnFormat(interval))(end).replace(PER_THOUSAND.sentence, ''));
  return `[${ends.join(', ')}]`;
}

/** `0.0078`, `0.23`, `<0.0001`; never rounded onto 0.05 or 0.025. */
export function formatP(p: Maybe): string {
  if (!isPresent(p)) return DASH;
  if (p < 0.0001) return '<0.0001';
  const usual = p < 0.01 ? 4 : p < 0.1 ? 3 : 2;
  return fixed(decimalsApartFrom(0.025, p, decimalsApartFrom(0.05, p, usual))).format(p);
}

export function formatCount(count: Maybe): string {
  return isPresent(count) ? fixed(0).format(count) : DASH;
}

/** `1 arm`, `1,200 arms`. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** `40/50`. */
export function formatFraction(part: Maybe, whole: Maybe): string {
  return `${formatCount(part)}/${formatCount(whole)}`;
}

/** A share from 0 to 1 as `60%` or `99.96%`; 0% and 100% are always exact. */
export function formatPercent(share: Maybe): string {
  if (!isPresent(share)) return DASH;
  const percent = share * 100;
  const usual = Math.abs(percent - Math.round(percent)) < TINY ? 0 : 1;
  return `${fixed(decimalsApartFrom(100, percent, decimalsApartFrom(0, percent, usual))).format(percent)}%`;
}

/** `850 ms`, `12 s`, `3 min 20 s`, `2 h 5 min`, `3 d 4 h`. */
export function formatDuration(milliseconds: Maybe): string {
  if (!isPresent(milliseconds)) return DASH;
  if (milliseconds < 1000) return `${formatCount(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return `${seconds} s`;
  if (hours === 0) return `${minutes} min ${seconds % 60} s`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${formatCount(Math.floor(hours / 24))} d ${hours % 24} h`;
}

const clock = reused(
  (timeZone: string) =>
    new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    }),
);

/** Epoch milliseconds, or an ISO time with an offset. */
type Instant = Maybe | string;

/** `2026-10-02 00:30`, in `zone`. Built from parts, because engines punctuate dates differently. */
export function formatTime(time: Instant, zone: string): string {
  const epoch = typeof time === 'string' ? Date.parse(time) : time;
  if (!isPresent(epoch)) return DASH;
  const parts = clock(zone).formatToParts(epoch);
  const { year, month, day, hour, minute } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  return `${year!.padStart(4, '0')}-${month}-${day} ${hour}:${minute}`;
}

/** `2026-10-02`, in `zone`. */
export function formatDay(time: Instant, zone: string): string {
  return formatTime(time, zone).split(' ')[0]!;
}

/** `2026-10-01 to 2026-10-07`, one day alone, or `from …` and `until …` where an end is open. */
export function formatDays(from: string | null, to: string | null): string | null {
  if (from && to) return from === to ? from : `${from} to ${to}`;
  return from ? `from ${from}` : to && `until ${to}`;
}

/** `a, b and c`. */
export function listed(parts: readonly string[]): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('');
}

/** `p = 0.012`, `p < 0.0001`. */
export function pClause(p: number): string {
  const text = formatP(p);
  return text.startsWith('<') ? `p < ${text.slice(1)}` : `p = ${text}`;
}

/** `a, b and 5 others`. */
export function listedFew(parts: readonly string[], most = 3): string {
  return listed(parts.length > most ? [...parts.slice(0, most - 1), plural(parts.length - most + 1, 'other')] : parts);
}
