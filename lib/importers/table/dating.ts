import { DateReader, type Stamp } from './dates';
import { type Place, quote, rowProblem } from './table';

const ORDERS = ['dayFirst', 'monthFirst'] as const;
type DateOrder = (typeof ORDERS)[number];

/** The first and last dates of a task's rows, for each order of day and month. */
export type Span = { earliest: Stamp; latest: Stamp };

/** Reads a table's dates, and learns from them whether the day or the month comes first. */
export class Dating {
  private readonly dates: DateReader;
  private last?: { text: string; stamp: Stamp };
  /** For each order of day and month, the first date that rules out the other. */
  private readonly evidence = new Map<DateOrder, Place & { text: string }>();
  private firstTwoWayDate?: Place & { text: string };

  constructor(tz: string) {
    this.dates = new DateReader(tz);
  }

  /** The span, widened in place to take in this date. */
  widen(span: Span | undefined, text: string, table: string, row: number): Span {
    if (this.last?.text !== text) this.last = { text, stamp: this.stampOf(text, table, row) };
    const { stamp } = this.last;
    if (!span) return { earliest: { ...stamp }, latest: { ...stamp } };
    for (const order of ORDERS) {
      span.earliest[order] = Math.min(span.earliest[order], stamp[order]);
      span.latest[order] = Math.max(span.latest[order], stamp[order]);
    }
    return span;
  }

  order(): DateOrder {
    const [one, other] = this.evidence;
    if (one && other) {
      const cause = `${quote(other[1].text)} has day and month the other way round from ${quote(one[1].text)} in row ${one[1].row}. Write dates year first, as in 2026-10-31.`;
      throw rowProblem(other[1].table, other[1].row, cause, 'date');
    }
    if (one || !this.firstTwoWayDate) return one?.[0] ?? 'dayFirst';
    const { table, row, text } = this.firstTwoWayDate;
    const cause = `${quote(text)} is ambiguous: the day or the month could come first, and no other date settles which. Write dates year first, as in 2026-10-31.`;
    throw rowProblem(table, row, cause, 'date');
  }

  private stampOf(text: string, table: string, row: number): Stamp {
    const stamp = this.dates.read(text);
    if (!stamp)
      throw rowProblem(
        table,
        row,
        `${quote(text)} is not a date. Write it as 2026-10-31 or 2026-10-31T16:30:00Z.`,
        'date',
      );
    if (stamp.dayFirst === stamp.monthFirst) return stamp;
    const only = Number.isNaN(stamp.monthFirst) ? 'dayFirst' : Number.isNaN(stamp.dayFirst) ? 'monthFirst' : null;
    if (only === null) this.firstTwoWayDate ??= { table, row, text };
    else if (!this.evidence.has(only)) this.evidence.set(only, { table, row, text });
    return stamp;
  }
}
