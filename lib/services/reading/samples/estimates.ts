import { COST } from '@/lib/domain/metric-id';
import { unpackPositions, unpackVector } from '@/lib/packing/vector';
import type { OpenRun } from '../task/open-task';
import type { PlacedSample } from '../texts/read';

/** A sample holds only what was recorded. Where a reader asks about an estimated cost, this adds it from the figures. */
export async function estimatesOf(
  open: OpenRun,
  asked: (string | undefined)[],
): Promise<(placed: PlacedSample) => PlacedSample> {
  const packed = open.run.cost_estimated && asked.includes(COST) && (await open.scores(COST));
  if (!packed) return (placed) => placed;
  const { positions } = await open.layout();
  const sorted = unpackVector(packed);
  const costs = sorted.slice();
  if (positions) for (const [at, position] of unpackPositions(positions).entries()) costs[position] = sorted[at]!;
  return ({ position, sample }) => {
    const cost = costs[position]!;
    return {
      position,
      sample: Number.isNaN(cost) ? sample : { ...sample, scores: { ...sample.scores, [COST]: cost } },
    };
  };
}
