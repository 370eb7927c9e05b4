/** Which items a run passed and failed, from its scores alone. */

import type { Reader } from '@/db/executor';
import { readVectors, type ValueRow } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import type { MetricReading } from '@/lib/domain/metric-reading';
import { type FailureRule, failureRule, outcomeOf, type Thresholds } from '@/lib/domain/outcome';
import { classifyScores, openPasses } from '@/lib/packing/vector';
import { itemsOfColumn } from '@/lib/services/figures/columns';
import { readRunColumns } from '@/lib/services/figures/stored';
import type { MetricDetail } from '@/lib/services/figures/types';
import { type Bits, bitAt, lowestBit, noBits, setBit, without } from '@/lib/stats/bits';
import { scoredOf } from '@/lib/stats/passes';

/** An item's verdict is two bits: some attempt passed, and some attempt failed. It is 0 where none was judged. */
export const PASSED = 1;
export const FAILED = 2;
export const VERDICTS = [null, 'passed', 'failed', 'flaky'] as const;

export function ruleOfRun(reading: MetricReading, row: ValueRow | undefined, chosen: Thresholds): FailureRule | null {
  if (!row) return null;
  const { ones, scored }: MetricDetail = JSON.parse(row.detail);
  return scored > 0 ? failureRule(reading, { binary: ones !== undefined, scale: row.scale }, chosen) : null;
}

const verdictOf = (score: number, rule: FailureRule | null) =>
  Math.max(0, (VERDICTS as readonly unknown[]).indexOf(outcomeOf(score, false, rule)));

/** Those two bits, for many samples or items. */
export interface Verdicts {
  passed: Bits;
  failed: Bits;
}

export const noVerdicts = (length: number): Verdicts => ({ passed: noBits(length), failed: noBits(length) });

export const verdictAt = ({ passed, failed }: Verdicts, index: number) =>
  bitAt(passed, index) * PASSED + bitAt(failed, index) * FAILED;

/** Adds the verdicts on samples to those on their items. Without `itemOf` each sample is the item of its index. */
export function addVerdicts(items: Verdicts, samples: Verdicts, itemOf: ArrayLike<number> | null, only?: Uint8Array) {
  for (const side of ['passed', 'failed'] as const) {
    const [from, to] = [samples[side], items[side]];
    for (let word = 0; word < from.length; word++) {
      if (!itemOf && !only) {
        to[word]! |= from[word]!;
        continue;
      }
      for (let rest = from[word]!; rest !== 0; rest &= rest - 1) {
        const at = 32 * word + lowestBit(rest);
        const item = itemOf ? itemOf[at]! : at;
        if (!only || only[item]) setBit(to, item);
      }
    }
  }
}

function verdictsOn(packed: Buffer, rule: FailureRule): Verdicts {
  const passes = openPasses(packed);
  if (passes) {
    const [ofZero, ofOne, scored] = [verdictOf(0, rule), verdictOf(1, rule), scoredOf(passes)];
    const having = (verdict: number) => {
      if (ofZero === ofOne) return ofOne === verdict ? scored : noBits(passes.length);
      return ofOne === verdict ? passes.ones : without(scored, passes.ones);
    };
    return { passed: having(PASSED), failed: having(FAILED) };
  }
  const each = classifyScores(packed, (score) => verdictOf(score, rule));
  const { passed, failed } = noVerdicts(each.length);
  for (let at = 0; at < each.length; at++) {
    passed[at >>> 5]! |= (each[at]! & PASSED) << at;
    failed[at >>> 5]! |= (each[at]! >>> 1) << at;
  }
  return { passed, failed };
}

export const keysWithRepeats = (runs: readonly RunRow[]) =>
  runs.filter(({ samples, recorded }) => samples !== recorded).map(({ key }) => key);

/** The item of each of a run's sorted samples. Null where each item has one. */
export async function readItemOfSamples(db: Reader, run: RunRow): Promise<Uint32Array | null> {
  return itemsOfColumn((await readRunColumns(db, keysWithRepeats([run]), 'item')).get(run.key));
}

/** The aligned item of each of a run's samples. Either list, and the result, is null where that is its index. */
export function alignedItems(itemOf: Uint32Array | null, places: Int32Array | null): ArrayLike<number> | null {
  if (!itemOf || !places) return itemOf ?? places;
  const items = new Int32Array(itemOf.length);
  for (let at = 0; at < items.length; at++) items[at] = places[itemOf[at]!]!;
  return items;
}

interface RunVerdicts {
  run: RunRow;
  /** On its sorted samples. */
  samples: Verdicts;
  itemOf: Uint32Array | null;
}

export async function readRunVerdicts(
  db: Reader,
  judged: readonly { run: RunRow; rule: FailureRule }[],
  metric: string,
): Promise<RunVerdicts[]> {
  const runs = judged.map(({ run }) => run);
  const vectors = await readVectors(
    db,
    runs.map(({ key }) => key),
    metric,
    'sample',
    null,
  );
  const items = await readRunColumns(db, keysWithRepeats(runs), 'item');
  return judged.map(({ run, rule }) => {
    const packed = vectors.get(run.key)?.packed;
    const samples = packed ? verdictsOn(packed, rule) : noVerdicts(run.samples);
    return { run, samples, itemOf: itemsOfColumn(items.get(run.key)) };
  });
}

/** On the run's own items. */
export async function readVerdicts(db: Reader, run: RunRow, metric: string, rule: FailureRule): Promise<Verdicts> {
  const [own] = await readRunVerdicts(db, [{ run, rule }], metric);
  const verdicts = noVerdicts(run.recorded!);
  addVerdicts(verdicts, own!.samples, own!.itemOf);
  return verdicts;
}
