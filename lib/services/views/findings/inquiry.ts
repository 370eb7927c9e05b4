import type { Reader } from '@/db/executor';
import { OUTCOMES, type Outcome } from '@/lib/domain/outcome';
import type { Json } from '@/lib/domain/records';
import { oneLine } from '@/lib/importers/recording/names';
import type { StoredSample } from '@/lib/packing/chunk';
import type { Column } from '@/lib/packing/column';
import { textOf } from '@/lib/services/reading/samples/page';
import {
  countOutcomes,
  type JudgedRun,
  type OutcomeCounts,
  sortedOutcomes,
} from '@/lib/services/reading/samples/selection';
import { samplesAmong } from '@/lib/services/reading/texts/among';
import { formatCount, plural } from '@/lib/view/format';
import type { Finding } from './types';

/** How often noise alone may give a finding of each kind, over all of a task's datasets. Together they are under 5%. */
export const FALSE_ALARMS = { weak_slice: 0.03, confusion: 0.007, same_output: 0.007 };

export const [PASSED, FAILED, ERRORED] = (['passed', 'failed', 'errored'] as const).map((outcome) =>
  OUTCOMES.indexOf(outcome),
) as [number, number, number];

/** One run, as every kind of finding looks at it. Its lists are in the order of its scores. */
export interface Inquiry extends JudgedRun {
  /** Indexes into `OUTCOMES`. */
  outcomes: Uint8Array;
  counts: OutcomeCounts;
  /** How many datasets are looked through, which each test is corrected for. */
  datasets: number;
  samplesAt(indexes: readonly number[]): Promise<StoredSample[]>;
}

/** A finding before it is ranked. */
export interface Lead extends Omit<Finding, 'dataset' | 'share'> {
  /** The failed and errored samples among its own. */
  failures: number;
  /** How many failures it accounts for, where that is fewer. */
  weight?: number;
}

export async function inquire(db: Reader, judged: JudgedRun, datasets: number): Promise<Inquiry> {
  const { outcomes, positions } = await sortedOutcomes(judged);
  async function samplesAt(indexes: readonly number[]) {
    const wanted = indexes.map((index) => positions?.[index] ?? index);
    const samples = await samplesAmong(db, judged.open.run.key, wanted);
    return wanted.map((position) => samples.get(position)!);
  }
  return { ...judged, outcomes, counts: await countOutcomes(judged, outcomes), datasets, samplesAt };
}

/** For each outcome, how many samples of each code have it. */
export type CrossTally = Record<Outcome, Uint32Array>;

/** Most samples of a sparse column have the code 0, whose counts are therefore taken as what the others leave. */
export function crossTally({ codes, marks }: Column, { outcomes, counts }: Inquiry): CrossTally {
  const size = marks.length;
  const cells = new Uint32Array(size * OUTCOMES.length);
  for (let at = 0; at < codes.length; at++) if (codes[at] !== 0) cells[outcomes[at]! * size + codes[at]!]!++;
  const byOutcome = OUTCOMES.map((outcome, at) => {
    const own = cells.subarray(at * size, (at + 1) * size);
    let rest = counts[outcome];
    for (let code = 1; rest > 0 && code < size; code++) rest -= own[code]!;
    own[0] = rest;
    return [outcome, own];
  });
  return Object.fromEntries(byOutcome);
}

export const countOf = (tally: CrossTally, code: number) =>
  OUTCOMES.reduce((sum, outcome) => sum + tally[outcome][code]!, 0);

export const quoted = (value: Json) => `"${oneLine(textOf(value), 160)}"`;

/** "All 9 outputs" or "3 of 9 outputs". */
export const outOf = (count: number, all: number, noun: string) =>
  count === all && all > 1 ? `All ${plural(all, noun)}` : `${formatCount(count)} of ${plural(all, noun)}`;
