/** Every arm's verdict on every item, worked out from scores and answer marks. No text is read. */
import type { Reader } from '@/db/executor';
import type { RunRow } from '@/db/rows';
import type { FailureRule } from '@/lib/domain/outcome';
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

/** By the share of arms that fail, a flaky one counting half; then by how many arms say so; then in the runs' order. */
function hardestFirst({ passed, failed, flaky }: Counts, arms: number) {
  // Items are sorted by counting those of each kind. Kinds are numbered from 1, and found by `judged`, then by `halves`.
  const kinds = [{ share: 0, judged: 0, items: 0 }];
  const numbers = new Array<Uint32Array | undefined>(arms + 1).fill(undefined);
  const kindOf = new Uint32Array(passed.length);
  let unshared = 0;
  for (let item = 0; item < passed.length; item++) {
    const judged = passed[item]! + failed[item]! + flaky[item]!;
    if (judged < Math.min(2, arms)) {
      unshared += judged;
      continue;
    }
    const halves = 2 * failed[item]! + flaky[item]!;
    numbers[judged] ??= new Uint32Array(2 * judged + 1);
    const byHalves = numbers[judged]!;
    byHalves[halves] ||= kinds.push({ share: halves / judged, judged, items: 0 }) - 1;
    kindOf[item] = byHalves[halves]!;
    kinds[byHalves[halves]!]!.items++;
  }
  const starts = new Uint32Array(kinds.length);
  let end = 0;
  for (const [number, { items }] of [...kinds.entries()].sort(
    ([, a], [, b]) => b.share - a.share || b.judged - a.judged,
  )) {
    starts[number] = end;
    end += items;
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
