import { DateReader, type Stamp } from './dates';
import { type Place, quote, rowProblem } from './table';

const ORDERS = ['dayFirst', 'monthFirst'] as const;
type DateOrder = (typeof ORDERS)[number];

/** The first and last dates of a task's rows, for each order of day and month. */
export type Span = { earliest: Stamp; latest: Stamp };

type Dated = Place & { text: string };

/** The first date that rules out one order of day and month, for the other order, and the first that fits both. */
export type DateEvidence = Map<DateOrder | 'either', Dated>;

/** The span, widened in place to take in another. */
export function widened(span: Span | undefined, { earliest, latest }: Span): Span {
  if (!span) return { earliest: { ...earliest }, latest: { ...latest } };
  for (const order of ORDERS) {
    span.earliest[order] = Math.min(span.earliest[order], earliest[order]);
    span.latest[order] = Math.max(span.latest[order], latest[order]);
  }
  return span;
}

/** Reads a table's dates, and learns from them whether the day or the month comes first. */
export class Dating {
  readonly evidence: DateEvidence = new Map();
  private readonly dates: DateReader;
  private last?: { text: string; span: Span };

  constructor(tz: string) {
    this.dates = new DateReader(tz);
  }

  spanOf(text: string, table: string, row: number): Span {
    if (this.last?.text !== text) {
      const stamp = this.stampOf(text, table, row);
      this.last = { text, span: { earliest: stamp, latest: stamp } };
    }
    return this.last.span;
  }

  addEvidence(order: DateOrder | 'either', date: Dated): void {
    if (!this.evidence.has(order)) this.evidence.set(order, date);
  }

  order(): DateOrder {
    const [one, other] = [...this.evidence].filter(([order]) => order !== 'either');
    const twoWays = this.evidence.get('either');
    if (one && other) {
      const cause = `${quote(other[1].text)} has day and month the other way round from ${quote(one[1].text)} in row ${one[1].row}. Write dates year first, as in 2026-10-31.`;
      throw rowProblem(other[1].table, other[1].row, cause, 'date');
    }
    if (one || !twoWays) return one?.[0] === 'monthFirst' ? 'monthFirst' : 'dayFirst';
    const { table, row, text } = twoWays;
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
    const only = Number.isNaN(stamp.monthFirst) ? 'dayFirst' : Number.isNaN(stamp.dayFirst) ? 'monthFirst' : 'either';
    this.addEvidence(only, { table, row, text });
    return stamp;
  }
}
