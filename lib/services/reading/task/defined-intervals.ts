import type { Reader } from '@/db/executor';
import { readVectors } from '@/db/queries/figures';
import type { Definitions } from '@/lib/domain/definitions';
import { within } from '@/lib/domain/range';
import { unpackVector } from '@/lib/packing/vector';
import { estimated, readClusters } from '../arms/sampling';
import type { OpenRun } from './open-task';

/** Gives a run's figures the n and intervals that the definitions call for, as its arm has them in a ranking. */
export async function applyDefinedIntervals(db: Reader, open: OpenRun, definitions: Definitions): Promise<void> {
  const { run, metrics } = open;
  const dataset = definitions.datasets.get(run.dataset);
  const clusters = (await readClusters(db, [run], () => dataset?.cluster)).get(run.key);
  for (const [id, metric] of metrics) {
    const { summary, detail } = metric;
    const range = definitions.metrics.get(id)?.range;
    if (summary.value === null || (!dataset && !range)) continue;
    const vector = clusters && (await readVectors(db, [run.key], id, 'item')).get(run.key);
    const scores = vector && { values: unpackVector(vector.packed), scale: vector.scale, clusters };
    const own = estimated(run, id, summary, detail, { dataset, range }, scores);
    // Subsets' stored intervals take the items as independent, or clustered as the source says.
    const isStale =
      dataset?.cluster !== undefined && dataset.cluster !== detail.cluster && (clusters || !summary.usable);
    metric.summary = { ...summary, n: own.n, ci_low: own.ci?.[0] ?? null, ci_high: own.ci?.[1] ?? null };
    metric.subsetInterval = (ci) => (isStale ? null : within(ci, own.range));
  }
}
