import type { Reader } from '@/db/executor';
import { readLayout } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { unpackPositions } from '@/lib/packing/vector';
import { readItemOfSamples } from './verdicts';

/** Where one sample of a run is. */
export interface SamplePlace {
  /** Its index in the run's vectors of sample scores. */
  index: number;
  /** What `samplesAt` takes. */
  position: number;
}

/** Leads from one of a run's own items, by its index in the run's item set, to that item's samples. */
export async function readOwnSamplePlaces(db: Reader, run: RunRow): Promise<(item: number) => SamplePlace[]> {
  const packed = (await readLayout(db, run.key))?.positions;
  const positions = packed ? unpackPositions(packed) : null;
  const placeOf = (index: number) => ({ index, position: positions?.[index] ?? index });
  const itemOf = await readItemOfSamples(db, run);
  if (!itemOf) return (item) => [placeOf(item)];
  // Each item's samples are a chain, from its first through `next`. The chain ends with the index -1.
  const [firsts, next] = [new Int32Array(run.recorded!).fill(-1), new Int32Array(itemOf.length)];
  for (let index = itemOf.length - 1; index >= 0; index--) {
    next[index] = firsts[itemOf[index]!]!;
    firsts[itemOf[index]!] = index;
  }
  return (item) => {
    const places: SamplePlace[] = [];
    for (let index = firsts[item]!; index >= 0; index = next[index]!) places.push(placeOf(index));
    return places;
  };
}
