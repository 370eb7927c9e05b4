/** Which items a run passed and failed, from its scores alone. */
import type { Reader } from '@/db/executor';
import { readSampleScores, type ValueRow } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import type { MetricReading } from '@/lib/domain/metric-reading';
import { type FailureRule, failureRule, outcomeOf, type Thresholds } from '@/lib/domain/outcome';
import { decode } from '@/lib/packing/column';
import { classifyScores } from '@/lib/packing/vector';
import { readRunColumns } from '@/lib/services/figures/stored';
import type { MetricDetail } from '@/lib/services/figures/types';

/** An item's verdict is two bits: some attempt passed, and some attempt failed. It is 0 where none was judged. */
export const PASSED = 1;
export const FAILED = 2;
export const FLAKY = PASSED | FAILED;
export const VERDICTS = [null, 'passed', 'failed', 'flaky'] as const;

export function ruleOfRun(reading: MetricReading, row: ValueRow | undefined, chosen: Thresholds): FailureRule | null {
  if (!row) return null;
  const { ones, scored }: MetricDetail = JSON.parse(row.detail);
  return scored > 0 ? failureRule(reading, { binary: ones !== undefined, scale: row.scale }, chosen) : null;
}

const verdictOf = (score: number, rule: FailureRule | null) =>
  Math.max(0, (VERDICTS as readonly unknown[]).indexOf(outcomeOf(score, false, rule)));

/** The item of each of a run's sorted samples. Null where each item has one. */
export async function readItemOfSamples(db: Reader, run: RunRow): Promise<Uint32Array | null> {
  const column = run.samples === run.recorded ? null : (await readRunColumns(db, [run.key], 'item')).get(run.key);
  return column ? decode(column).map((mark) => mark - 1) : null;
}

/** A verdict for each of the run's sorted samples. */
export async function readSampleVerdicts(db: Reader, run: RunRow, metric: string, rule: FailureRule) {
  const packed = await readSampleScores(db, run.key, metric);
  return packed ? classifyScores(packed, (score) => verdictOf(score, rule)) : new Uint8Array(run.samples);
}

/** A verdict for each of the run's own items. */
export async function readVerdicts(db: Reader, run: RunRow, metric: string, rule: FailureRule): Promise<Uint8Array> {
  const ofSamples = await readSampleVerdicts(db, run, metric, rule);
  const itemOf = await readItemOfSamples(db, run);
  if (!itemOf) return ofSamples;
  const verdicts = new Uint8Array(run.recorded!);
  for (let at = 0; at < itemOf.length; at++) verdicts[itemOf[at]!]! |= ofSamples[at]!;
  return verdicts;
}
