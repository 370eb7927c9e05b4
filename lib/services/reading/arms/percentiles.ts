import type { Reader } from '@/db/executor';
import { readValues, readVectors } from '@/db/queries/figures';
import type { Scale } from '@/lib/domain/scale';
import { PERCENTILES } from '@/lib/domain/weighed';
import { unpackVector } from '@/lib/packing/vector';
import { percentile } from '@/lib/stats/summary';
import { type Arm, runKeysOf } from './arms';
import { detailOf, scalesAmong } from './scale';
import { isCorrected, isNarrowed, scoresSeen } from './within';

interface Percentile {
  value: number | null;
  scale: Scale;
  /** Every attempt's score, where those were asked for. */
  attempts: Float64Array | null;
}

function joined(parts: readonly Float64Array[]): Float64Array {
  const all = new Float64Array(parts.reduce((sum, part) => sum + part.length, 0));
  let end = 0;
  for (const part of parts) {
    all.set(part, end);
    end += part.length;
  }
  return all;
}

/** A percentile is taken over every attempt: averaging repeats first would hide the tail that it is meant to show. */
export async function percentileOfArms(
  db: Reader,
  arms: readonly Pick<Arm, 'runs'>[],
  metric: string,
  stat: keyof typeof PERCENTILES,
  wantsAttempts: boolean,
): Promise<Percentile[]> {
  const values = await readValues(db, runKeysOf(arms), metric);
  const scales = scalesAmong(metric, values);
  const stored = arms.map(({ runs: [run, other] }) => {
    const row = values.get(run.key);
    const isAsSealed = row?.usable && !other && !isNarrowed(run) && !isCorrected(run);
    return isAsSealed && stat === 'p95' && !wantsAttempts ? detailOf(row).p95 : undefined;
  });
  const lacking = runKeysOf(arms.filter((_, at) => stored[at] === undefined)).filter((key) => values.has(key));
  const vectors = await readVectors(db, lacking, metric, 'sample');
  return arms.map(({ runs }, at) => {
    if (stored[at] !== undefined) return { value: stored[at], scale: scales.of(runs), attempts: null };
    const parts = runs
      .filter((run) => vectors.has(run.key))
      .map((run) => {
        const { packed, scale } = vectors.get(run.key)!;
        const factor = scale * scales.conversion(run, runs);
        const scores = scoresSeen(unpackVector(packed), run, metric, 'samples');
        return factor === 1 ? scores : scores.map((value) => value * factor);
      });
    const attempts = parts.length === 1 ? parts[0]! : joined(parts);
    const value = parts.length === 0 ? null : percentile(attempts, PERCENTILES[stat]);
    return { value, scale: scales.of(runs), attempts: wantsAttempts ? attempts : null };
  });
}
