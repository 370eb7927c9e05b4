import type { Reader } from '@/db/executor';
import { OUTCOMES, type Outcome } from '@/lib/domain/outcome';
import type { Json } from '@/lib/domain/records';
import { oneLine } from '@/lib/importers/recording/names';
import type { StoredSample } from '@/lib/packing/chunk';
import type { Column } from '@/lib/packing/column';
import { positionsOf } from '@/lib/services/reading/samples/narrowing';
import { textOf } from '@/lib/services/reading/samples/page';
import {
  countOutcomes,
  type JudgedRun,
  type OutcomeCounts,
  outcomesByPosition,
} from '@/lib/services/reading/samples/selection';
import { samplesAt } from '@/lib/services/reading/texts/read';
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
  sampleAt(index: number): Promise<StoredSample>;
}

/** A finding before it is ranked. */
export interface Lead extends Omit<Finding, 'dataset' | 'share'> {
  /** The failed and errored samples among its own. */
  failures: number;
  /** How many failures it accounts for, where that is fewer. */
  weight?: number;
}

export async function inquire(db: Reader, judged: JudgedRun, datasets: number): Promise<Inquiry> {
  const positions = await positionsOf(judged.open);
  const stored = await outcomesByPosition(judged);
  const outcomes = positions ? new Uint8Array(stored.length) : stored;
  for (let at = 0; positions && at < stored.length; at++) outcomes[at] = stored[positions[at]!]!;
  async function sampleAt(index: number) {
    const { value } = await samplesAt(db, judged.open.run.key, [positions?.[index] ?? index]).next();
    return value.sample;
  }
  return { ...judged, outcomes, counts: await countOutcomes(judged), datasets, sampleAt };
}

/** How many samples of each code have each outcome. */
export function crossTally({ codes, marks }: Column, outcomes: Uint8Array) {
  const width = OUTCOMES.length;
  const counts = new Uint32Array(marks.length * width);
  for (let at = 0; at < codes.length; at++) counts[codes[at]! * width + outcomes[at]!]!++;
  return (code: number, ...wanted: Outcome[]): number => {
    let sum = 0;
    for (const outcome of wanted.length > 0 ? wanted : OUTCOMES)
      sum += counts[code * width + OUTCOMES.indexOf(outcome)]!;
    return sum;
  };
}

export const quoted = (value: Json) => `"${oneLine(textOf(value), 160)}"`;

/** "All 9 outputs" or "3 of 9 outputs". */
export const outOf = (count: number, all: number, noun: string) =>
  count === all && all > 1 ? `All ${plural(all, noun)}` : `${formatCount(count)} of ${plural(all, noun)}`;
