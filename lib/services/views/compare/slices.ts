/** Which subsets and tag values account for the difference between two sides. */

import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readTagNames } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { missingVector } from '@/lib/packing/vector';
import type { ColumnName } from '@/lib/services/figures/columns';
import { readRunColumns } from '@/lib/services/figures/stored';
import { align } from '@/lib/services/reading/arms/item-scores';
import type { Alignment } from '@/lib/services/reading/arms/items';
import type { Measure } from '@/lib/services/reading/arms/measure';
import {
  eachField,
  fieldsOver,
  type Slice,
  sliceName,
  slicesOf,
  withoutTwins,
} from '@/lib/services/reading/samples/slices';
import { numbersOf } from '@/lib/stats/passes';
import { inflationBy, isTried, populationOf, sliceP } from '@/lib/stats/slices';
import { formatPercent, listed } from '@/lib/view/format';

const MOST_SLICES = 8;
/** Half of 5%, as the direction is that of the difference seen. */
const BY_CHANCE = 0.025;

export const differenceSliceSchema = z.object({
  field: z.string().describe('`subset`, or a tag.'),
  value: z.string(),
  n: z.number().describe('Its shared items.'),
  of_items: z.number().describe('Those as a share of all shared items.'),
  difference: z.number().describe('B minus A, on its items.'),
  share: z.number().describe('Its part of the whole difference. Over 1 where other items go the other way.'),
  stands_out: z.boolean().describe('Its difference is larger than that of the rest, corrected for the slices tried.'),
});
export type DifferenceSlice = z.infer<typeof differenceSliceSchema>;

/** B minus A for each item of `run`, and the items' clusters. */
function differencesOver(run: RunRow, a: Measure, b: Measure, alignment: Alignment) {
  const [ofA, ofB] = align([a.scores!, b.scores!] as const);
  const [scoresA, scoresB] = [numbersOf(ofA.values), numbersOf(ofB.values)];
  const places = ofA.items && alignment.placementOf(run)!.places;
  const slots = new Int32Array(places ? alignment.ids.length : 0).fill(-1);
  ofA.items?.forEach((item, slot) => {
    slots[item] = slot;
  });
  const values = missingVector(run.recorded!);
  const clusters = ofA.clusters && new Uint32Array(values.length);
  for (let own = 0; own < values.length; own++) {
    const slot = places ? slots[places[own]!]! : own;
    values[own] = scoresB[slot]! * ofB.scale - scoresA[slot]! * ofA.scale;
    if (clusters) clusters[own] = ofA.clusters![slot]!;
  }
  return { values, clusters };
}

/** Those that hold most of it beyond their size come first. Items are sliced as B's latest run tags them. */
export async function slicesOfDifference(
  db: Reader,
  a: Measure,
  b: Measure,
  alignment: Alignment,
): Promise<DifferenceSlice[]> {
  const run = b.runs[0];
  if (!run || !a.scores || !b.scores) return [];
  const differences = differencesOver(run, a, b, alignment);
  const sign = Math.sign(differences.values.reduce((sum, value) => sum + (value || 0), 0));
  const values = differences.values.map((value) => value * sign);
  const all = populationOf(values);
  if (all.sum < 1e-9) return [];
  const column = async (name: ColumnName) => (await readRunColumns(db, [run.key], name)).get(run.key) ?? null;
  const tried: Slice[] = [];
  for await (const field of eachField(await readTagNames(db, [run.key]), await fieldsOver(values, column)))
    tried.push(...slicesOf(field).filter((slice) => isTried(slice, all)));
  const inflation = inflationBy(differences.clusters, values, all);
  const excessOf = ({ n, sum }: Slice) => sum / all.sum - n / all.n;
  const leading = tried.filter((slice) => excessOf(slice) >= 0).sort((a, b) => excessOf(b) - excessOf(a));
  return withoutTwins(leading)
    .map((slice) => ({
      ...{ field: slice.field, value: slice.value, n: slice.n, of_items: slice.n / all.n },
      difference: (sign * slice.sum) / slice.n,
      share: slice.sum / all.sum,
      stands_out: sliceP(slice, all, inflation) * tried.length < BY_CHANCE,
    }))
    .sort((a, b) => Number(b.stands_out) - Number(a.stands_out))
    .slice(0, MOST_SLICES);
}

export function slicesSentence(slices: readonly DifferenceSlice[]): string {
  const parts = slices
    .filter((slice) => slice.stands_out)
    .slice(0, 3)
    .map(
      (slice) =>
        `${sliceName(slice)} (${formatPercent(slice.share)} of it, on ${formatPercent(slice.of_items)} of the items)`,
    );
  return parts.length > 0
    ? `The difference is concentrated in ${listed(parts)}.`
    : 'No subset or tag value holds more of the difference than chance would give it.';
}
