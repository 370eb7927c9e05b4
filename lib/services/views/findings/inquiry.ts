import type { Reader } from '@/db/executor';
import { OUTCOMES, outcomeOf } from '@/lib/domain/outcome';
import type { Json } from '@/lib/domain/records';
import { oneLine } from '@/lib/importers/recording/names';
import type { StoredSample } from '@/lib/packing/chunk';
import type { AnswerTally } from '@/lib/services/figures/answer-tally';
import type { ColumnName } from '@/lib/services/figures/columns';
import { tallyOn } from '@/lib/services/figures/tallies';
import { positionsOf } from '@/lib/services/reading/samples/narrowing';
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

export const [PASSED, FAILED] = [OUTCOMES.indexOf('passed'), OUTCOMES.indexOf('failed')];

/** One run, as every kind of finding looks at it. Its lists are in the order of its scores. */
export interface Inquiry extends JudgedRun {
  /** Indexes into `OUTCOMES`. */
  outcomes(): Promise<Uint8Array>;
  answers: AnswerTally | null;
  /** What was counted of a column on this metric at sealing, with the score that fails now. Null where nothing fits. */
  sealed<Tally>(name: ColumnName): { tally: Tally; failing: 0 | 1; labels: string[] } | null;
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

/** Which of 0 and 1 fails, where every score is one of those and the other passes. */
function failingSide({ metric, rule }: JudgedRun): 0 | 1 | null {
  const [zero, one] = [outcomeOf(0, false, rule), outcomeOf(1, false, rule)];
  return metric?.detail.ones === undefined || zero === one ? null : zero === 'failed' ? 0 : 1;
}

export async function inquire(db: Reader, judged: JudgedRun, datasets: number): Promise<Inquiry> {
  const { open, metric } = judged;
  let sorted: ReturnType<typeof sortedOutcomes> | undefined;
  let positions: ReturnType<typeof positionsOf> | undefined;
  function readSorted() {
    sorted ??= sortedOutcomes(judged);
    return sorted;
  }
  async function samplesAt(indexes: readonly number[]) {
    positions ??= sorted?.then((known) => known.positions) ?? positionsOf(open);
    const stored = await positions;
    const wanted = indexes.map((index) => stored?.[index] ?? index);
    const samples = await samplesAmong(db, open.run.key, wanted);
    return wanted.map((position) => samples.get(position)!);
  }
  const [tallies, failing] = [await open.tallies(), failingSide(judged)];
  return {
    ...{ ...judged, datasets, samplesAt },
    counts: await countOutcomes(judged, readSorted),
    outcomes: async () => (await readSorted()).outcomes,
    answers: JSON.parse(tallies.get('answer')?.tally ?? 'null'),
    sealed<Tally>(name: ColumnName) {
      const row = tallies.get(name);
      const tally = failing === null ? undefined : tallyOn<Tally>(row?.tally, metric!.reading.id);
      return tally === undefined ? null : { tally, failing: failing!, labels: JSON.parse(row!.labels) };
    },
  };
}

export const quoted = (value: Json) => `"${oneLine(textOf(value), 160)}"`;

/** "All 9 outputs" or "3 of 9 outputs". */
export const outOf = (count: number, all: number, noun: string) =>
  count === all && all > 1 ? `All ${plural(all, noun)}` : `${formatCount(count)} of ${plural(all, noun)}`;
