/** Keeps a stored run's cost in step with its system's price. */
import type { Writer } from '@/db/executor';
import { readChunkScores } from '@/db/queries/chunks';
import { eraseFigures } from '@/db/queries/systems';
import { runMetrics } from '@/db/sqlite/schema';
import type { Price } from '@/lib/domain/definitions';
import { COST, countsTokens } from '@/lib/domain/metric-id';
import type { RunRecord } from '@/lib/domain/records';
import { estimatedCost, recordedCost } from './estimated-cost';

/** A run's metrics that have a value, and whether its cost is an estimate. */
export interface Priced {
  metrics: readonly string[];
  estimated: boolean;
}

export const withCost = (metrics: readonly string[]) => [...new Set([...metrics, COST])];

/** Writes the cost that `price` gives, or puts back the recorded one. */
export async function priceRun(
  tx: Writer,
  key: number,
  run: RunRecord,
  before: Priced,
  price: Price | undefined,
): Promise<Priced> {
  const { metrics, estimated } = before;
  if (!estimated && !(price && countsTokens(metrics))) return before;
  const chunks = await readChunkScores(tx, key);
  const estimate = price ? estimatedCost(run, chunks, price) : null;
  if (!estimate && !estimated) return before;
  const cost = estimate ?? recordedCost(run, chunks);
  await eraseFigures(tx, key, COST);
  if (cost) await tx.insert(runMetrics, [{ run_key: key, ...cost }]);
  const hasValue = cost && (cost.value !== null || cost.subsets !== null);
  return { metrics: hasValue ? withCost(metrics) : metrics.filter((id) => id !== COST), estimated: estimate !== null };
}
