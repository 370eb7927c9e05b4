/** A 0/1 metric by subset, or by the values of a tag. Ones and zeros are counted, so a change of direction leaves the counts true. */
import type { Column } from '@/lib/packing/column';
import { type Bits, lowestBit } from '@/lib/stats/bits';
import { type Passes, scoredOf } from '@/lib/stats/passes';

/** Both by code. */
export interface PassesByCode {
  scored: number[];
  ones: number[];
}

/** How many of the samples that have their bit set have each code. */
function countByCode({ codes, marks }: Column, bits: Bits): Uint32Array {
  const counts = new Uint32Array(marks.length);
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]!; rest !== 0; rest &= rest - 1) counts[codes[32 * word + lowestBit(rest)]!]!++;
  }
  return counts;
}

export const passesByCode = (column: Column, passes: Passes): PassesByCode => ({
  scored: [...countByCode(column, scoredOf(passes))],
  ones: [...countByCode(column, passes.ones)],
});
