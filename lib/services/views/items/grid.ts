/** Every arm's verdict on every item, worked out from scores and answer marks. No text is read. */

import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import type { FailureRule } from '@/lib/domain/outcome';
import { tally } from '@/lib/packing/column';
import { readAnswerMarks } from '@/lib/services/figures/stored';
import {
  addVerdicts,
  alignedItems,
  noVerdicts,
  readRunVerdicts,
  type Verdicts,
} from '@/lib/services/reading/arms/verdicts';
import { allBits, type Bits, bitAt, countUp, lowestBit, noBits, setBit, without } from '@/lib/stats/bits';
import type { GridRows } from './rows';

/** An arm's runs that can be judged, each with its rule. */
export type JudgedRuns = { run: RunRow; rule: FailureRule }[];

export interface Grid {
  rows: GridRows;
  /** By arm. */
  columns: { verdicts: Verdicts; items: number; failed: number }[];
  /** By item: how many arms have each verdict. */
  passed: Uint32Array;
  failed: Uint32Array;
  flaky: Uint32Array;
  sameWrong: Bits;
  /** The items that two arms have a verdict on, or the only arm, hardest first. */
  order: Uint32Array;
  /** Items that only one of several arms has a verdict on. */
  unshared: number;
}

type Counts = Pick<Grid, 'passed' | 'failed' | 'flaky'>;

/** Runs are read together up to about this many samples. */
const BATCH_SAMPLES = 2_000_000;

/** The first batch has at most `most` runs, and each other up to twice those of the last. */
function* batchesOf(runs: JudgedRuns, most: number): Generator<JudgedRuns> {
  for (let start = 0, end = 0, limit = most; start < runs.length; start = end, limit *= 2) {
    for (let samples = 0; end < runs.length && end - start < limit && samples < BATCH_SAMPLES; end++)
      samples += runs[end]!.run.samples;
    yield runs.slice(start, end);
  }
}

/** Leaves in `same` those items on which every judged attempt gave one answer. Free text ends that within a few runs. */
async function keepSameAnswers(db: Reader, rows: GridRows, runs: JudgedRuns, metric: string, same: Bits) {
  const marks = new Uint32Array(rows.size);
  for (const batch of batchesOf(runs, 2)) {
    if (same.every((word) => word === 0)) return;
    const answers = await readAnswerMarks(
      db,
      batch.map(({ run }) => run.key),
    );
    for (const own of await readRunVerdicts(db, batch, metric)) {
      const [markAt, rowOf] = [answers.get(own.run.key), alignedItems(own.itemOf, rows.placesOf(own.run))];
      // Every judged attempt at such an item failed.
      const { failed } = own.samples;
      for (let word = 0; word < failed.length; word++) {
        for (let rest = failed[word]! & (rowOf ? -1 : same[word]!); rest !== 0; rest &= rest - 1) {
          const at = 32 * word + lowestBit(rest);
          const item = rowOf ? rowOf[at]! : at;
          if (!bitAt(same, item)) continue;
          const mark = markAt ? markAt(at) : 0;
          marks[item] ||= mark;
          if (mark === 0 || mark !== marks[item]) same[item >>> 5]! &= ~(1 << item);
        }
      }
    }
  }
}

/** Passes are the many, so they are what is left when the other verdicts, and their lack, have been counted. */
function countVerdicts(arms: readonly Verdicts[], size: number): Counts & Pick<Grid, 'columns'> {
  const [unjudged, failed, flaky] = [new Uint32Array(size), new Uint32Array(size), new Uint32Array(size)];
  const all = allBits(size);
  const columns = arms.map((verdicts) => {
    const onlyFailed = without(verdicts.failed, verdicts.passed);
    const lacking = countUp(unjudged, without(without(all, verdicts.passed), verdicts.failed));
    countUp(flaky, without(verdicts.failed, onlyFailed));
    return { verdicts, items: size - lacking, failed: countUp(failed, onlyFailed) };
  });
  const passed = unjudged;
  for (let item = 0; item < size; item++) passed[item] = arms.length - unjudged[item]! - failed[item]! - flaky[item]!;
  return { columns, passed, failed, flaky };
}

/** Items are of one kind if as many arms judge them, and as many halves of those fail them. The kind 0 is left out. */
function kindsOf({ passed, failed, flaky }: Counts, arms: number) {
  // Every arm judges most items, and the kinds of those need no looking up.
  const kinds = Array.from({ length: 2 * arms + 2 }, (_, kind) => ({ halves: kind - 1, judged: arms }));
  const others = new Map<number, number>();
  const kindOf = new Uint32Array(passed.length);
  let unshared = 0;
  for (let item = 0; item < kindOf.length; item++) {
    const judged = passed[item]! + failed[item]! + flaky[item]!;
    const halves = 2 * failed[item]! + flaky[item]!;
    if (judged === arms && arms > 0) kindOf[item] = halves + 1;
    else if (judged < 2) unshared += judged;
    else {
      const key = halves * arms + judged;
      if (!others.has(key)) others.set(key, kinds.push({ halves, judged }) - 1);
      kindOf[item] = others.get(key)!;
    }
  }
  return { kinds, kindOf, unshared };
}

/** By the share of arms that fail, a flaky one counting half; then by how many arms say so; then in the runs' order. */
function hardestFirst(counts: Counts, arms: number) {
  const { kinds, kindOf, unshared } = kindsOf(counts, arms);
  const sizes = tally({ codes: kindOf, marks: new Uint32Array(kinds.length) });
  const ranked = kinds
    .map(({ halves, judged }, kind) => ({ kind, judged, share: halves / judged }))
    .filter(({ kind }) => kind > 0 && sizes[kind]! > 0)
    .sort((a, b) => b.share - a.share || b.judged - a.judged);
  const starts = new Uint32Array(kinds.length);
  let end = 0;
  for (const { kind } of ranked) {
    starts[kind] = end;
    end += sizes[kind]!;
  }
  return { order: placed(kindOf, starts, end), unshared };
}

function placed(kindOf: Uint32Array, starts: Uint32Array, length: number): Uint32Array {
  const order = new Uint32Array(length);
  for (let item = 0; item < kindOf.length; item++) if (kindOf[item] !== 0) order[starts[kindOf[item]!]!++] = item;
  return order;
}

/** One arm agreeing with itself says nothing of a label. */
function failedByAll({ passed, failed, flaky }: Counts): Bits {
  const bits = noBits(passed.length);
  for (let item = 0; item < passed.length; item++)
    if (passed[item]! + flaky[item]! === 0 && failed[item]! > 1) setBit(bits, item);
  return bits;
}

/** With `only`, which has a 1 for some items, the others have no verdicts. */
export async function buildGrid(
  db: Reader,
  rows: GridRows,
  arms: JudgedRuns[],
  metric: string,
  only?: Uint8Array,
): Promise<Grid> {
  const verdicts = arms.map(() => noVerdicts(rows.size));
  const ofRun = new Map(arms.flatMap((runs, at) => runs.map(({ run }) => [run, verdicts[at]!])));
  for (const batch of batchesOf(arms.flat(), Infinity)) {
    for (const own of await readRunVerdicts(db, batch, metric))
      addVerdicts(ofRun.get(own.run)!, own.samples, alignedItems(own.itemOf, rows.placesOf(own.run)), only);
  }
  const counts = countVerdicts(verdicts, rows.size);
  const sameWrong = failedByAll(counts);
  await keepSameAnswers(db, rows, arms.flat(), metric, sameWrong);
  return { rows, ...counts, ...hardestFirst(counts, arms.length), sameWrong };
}
