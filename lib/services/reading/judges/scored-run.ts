import type { Reader } from '@/db/executor';
import { readChunkScores } from '@/db/queries/chunks';
import { readMetrics } from '@/db/queries/metrics';
import { readRecord } from '@/db/queries/tasks';
import type { RunRow } from '@/db/rows';
import { judgeOf } from '@/lib/domain/arm';
import type { Definitions } from '@/lib/domain/definitions';
import { type MetricReading, readMetric } from '@/lib/domain/metric-reading';
import type { TaskRecord } from '@/lib/domain/records';
import type { ChunkHead } from '@/lib/packing/chunk';
import { unpackPositions, unpackVector } from '@/lib/packing/vector';
import { readRunFigures } from '@/lib/services/figures/stored';
import type { MetricDetail } from '@/lib/services/figures/types';

/** One run's scores on one metric. A sample is known by its index in `scores`. */
export interface ScoredRun {
  run: RunRow;
  record: TaskRecord;
  reading: MetricReading;
  detail: MetricDetail;
  /** The reported scale over that of the scores. */
  scale: number;
  /** NaN where a sample has none. */
  scores: Float64Array;
  positionOf(index: number): number;
}

/** Null where no sample of the run has a score on the metric. */
export async function readScoredRun(
  db: Reader,
  run: RunRow,
  metric: string,
  definitions: Definitions,
): Promise<ScoredRun | null> {
  const record = await readRecord(db, run.task_key);
  const [figures] = (record && (await readRunFigures(db, [run], record))) ?? [];
  const summary = figures?.summaries.find((own) => own.metric === metric);
  const packed = summary && (await figures!.scores(metric));
  if (!record || !packed) return null;
  const known = (await readMetrics(db, [metric])).get(metric);
  const reading = readMetric(metric, {
    definition: definitions.metrics.get(metric),
    source: known && !known.mixed ? known : record.metrics?.find(({ id }) => id === metric),
    judged: judgeOf(run.judged_metrics, metric),
  });
  const layout = await figures!.layout();
  const positions = layout.positions && unpackPositions(layout.positions);
  return {
    ...{ run, record, reading, detail: JSON.parse(summary.detail), scale: summary.scale },
    scores: unpackVector(packed),
    positionOf: (index) => positions?.[index] ?? index,
  };
}

async function namesByPosition(db: Reader, { key }: RunRow): Promise<string[]> {
  return (await readChunkScores(db, key)).flatMap((chunk) => {
    const { items, subsets, repeats }: ChunkHead = JSON.parse(chunk.head);
    return items.map((item, at) => `${subsets?.[at] ?? ''}\0${item}\0${repeats?.[at] ?? 0}`);
  });
}

/** The scores of `other`, a scoring of the same outputs, in the order of those of `own`. */
export async function scoresBeside(db: Reader, own: ScoredRun, other: ScoredRun): Promise<Float64Array> {
  const [a, b] = [own.run, other.run];
  const hasNoRepeats = a.samples === a.recorded && b.samples === b.recorded;
  if (a.key === b.key || (hasNoRepeats && a.item_set_key !== null && a.item_set_key === b.item_set_key))
    return other.scores;
  const [names, otherNames] = [await namesByPosition(db, a), await namesByPosition(db, b)];
  const byName = new Map(Array.from(other.scores, (score, at) => [otherNames[other.positionOf(at)], score]));
  return own.scores.map((_, at) => byName.get(names[own.positionOf(at)]) ?? Number.NaN);
}
