import type { Json } from '@/lib/domain/records';
import { addTo, entryOf } from '@/lib/importers/recording/tally';
import type { Advice } from './advice';
import { readNumber } from './numbers';
import { type Note, quote } from './table';

/** What scripts commonly write where they have no score. */
const USUAL_MARKERS = new Set([-1, -9, -99, -100, -999, -9999, 999, 9999, 99999]);

interface Spread {
  suspects: Map<number, number>;
  /** Of the other scores. */
  least: number;
  most: number;
}

export interface MarkerCounts {
  dropped: Map<string, number>;
  spreads: Map<string, Spread>;
}

/** -1 is one marker, whether it was saved as -1, "-1" or -1,0. */
function keyOf(value: Json | undefined): Json | undefined {
  return typeof value === 'string' ? (readNumber(value, '')?.value ?? value.trim().toLowerCase()) : value;
}

function standsOut(suspect: number, { least, most }: Spread): boolean {
  // Nothing but -1 and 1 is a scale of its own.
  if (suspect < 0) return least >= 0 && least <= most && !(suspect === -1 && least === 1 && most === 1);
  return least <= most && most <= 100;
}

/** The values that the user says stand for no score, and those that look as if they did. */
export class Markers {
  private readonly stated: Set<Json | undefined>;
  private dropped = new Map<string, number>();
  private spreads = new Map<string, Spread>();

  constructor(private readonly given: string[] = []) {
    this.stated = new Set(given.map(keyOf));
  }

  get isEmpty(): boolean {
    return this.stated.size === 0;
  }

  has(value: Json | undefined): boolean {
    return !this.isEmpty && this.stated.has(keyOf(value));
  }

  /** As `has`, and counts the cell. */
  drops(label: string, value: Json | undefined): boolean {
    if (!this.has(value)) return false;
    addTo(this.dropped, label);
    return true;
  }

  observe(scores: Record<string, number | null>): void {
    for (const metric in scores) {
      const score = scores[metric]!;
      const spread = entryOf(this.spreads, metric, newSpread);
      if ((score < 0 || score > 100) && USUAL_MARKERS.has(score)) {
        addTo(spread.suspects, score);
      } else {
        if (score < spread.least) spread.least = score;
        if (score > spread.most) spread.most = score;
      }
    }
  }

  /** Hands over what was counted, and begins again. */
  takeCounts(): MarkerCounts {
    const { dropped, spreads } = this;
    this.dropped = new Map();
    this.spreads = new Map();
    return { dropped, spreads };
  }

  addCounts({ dropped, spreads }: MarkerCounts): void {
    for (const [label, count] of dropped) addTo(this.dropped, label, count);
    for (const [metric, { suspects, least, most }] of spreads) {
      const spread = entryOf(this.spreads, metric, newSpread);
      for (const [suspect, count] of suspects) addTo(spread.suspects, suspect, count);
      spread.least = Math.min(spread.least, least);
      spread.most = Math.max(spread.most, most);
    }
  }

  *notes(advice: Advice): Generator<Note> {
    const rows = (count: number) => (count === 1 ? '1 row' : `${count} rows`);
    for (const [label, count] of this.dropped)
      yield { fact: `${this.given.join(' or ')} in ${quote(label)} was read as missing, in ${rows(count)}.` };
    for (const [metric, spread] of this.spreads) {
      for (const [suspect, count] of spread.suspects) {
        if (!standsOut(suspect, spread)) continue;
        yield {
          fact: `${quote(metric)} is ${suspect} in ${rows(count)} and otherwise from ${spread.least} to ${spread.most}. Those count as scores, but may mark missing ones.`,
          mend: `If they do, ${advice.missing(String(suspect))}.`,
        };
      }
    }
  }
}

const newSpread = (): Spread => ({ suspects: new Map(), least: Infinity, most: -Infinity });
