import type { Reader } from '@/db/executor';
import { readLayout } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { unpackPositions } from '@/lib/packing/vector';
import { readSortedRun } from '@/lib/services/figures/stored';

/** Where one sample of a run is. */
export interface SamplePlace {
  /** Its index in the run's vectors of sample scores. */
  index: number;
  /** What `samplesAt` takes. */
  position: number;
}

/** Leads from one of a run's own items, by its index in the run's item set, to that item's samples. */
export async function readOwnSamplePlaces(db: Reader, run: RunRow): Promise<(item: number) => SamplePlace[]> {
  if (run.samples === run.recorded) {
    const packed = (await readLayout(db, run.key))?.positions;
    const positions = packed ? unpackPositions(packed) : null;
    return (index) => [{ index, position: positions?.[index] ?? index }];
  }
  // Only a run with repeats needs its samples sorted again to tell which are whose.
  const { itemOf, itemSet, positions } = await readSortedRun(db, run.key);
  const indexes = itemSet.items.map((): number[] => []);
  for (const [index, item] of itemOf.entries()) indexes[item]!.push(index);
  return (item) => indexes[item]!.map((index) => ({ index, position: positions?.[index] ?? index }));
}
