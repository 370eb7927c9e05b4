/** The ways to slice a run's items: by subset, and by each tag that groups them. No text is read. */
import { groupBy } from '@/lib/domain/group-by';
import { isScorerRemark } from '@/lib/importers/recording/names';
import { perItem, type RunColumn } from '@/lib/services/figures/columns';
import type { RunFigures } from '@/lib/services/figures/stored';
import { type Total, totalsOf } from '@/lib/stats/slices';

export interface Field {
  /** Null for subsets. */
  tag: string | null;
  /** Has a code for each of the run's items. */
  column: RunColumn;
}

export interface Slice extends Total {
  /** `subset`, or the tag's name. */
  field: string;
  value: string;
  /** What narrows a task's samples to it. */
  filter: { subset: string } | { tag: string; tag_value: string };
  /** Its values, in a list of their own. */
  values(): Float64Array;
}

/** One at a time, so that a large run's are never all in memory. */
export async function* eachField(run: Pick<RunFigures, 'tags' | 'column'>, items: number): AsyncGenerator<Field> {
  const itemColumn = await run.column('item');
  for (const tag of [null, ...run.tags.filter((tag) => !isScorerRemark(tag))]) {
    const column = await run.column(tag === null ? 'subset' : `tag:${tag}`);
    if (column?.labels.length) yield { tag, column: perItem(column, itemColumn, items) };
  }
}

/** A value for each of a run's items, which is NaN where it has none. */
export interface Sliced {
  values(): Float64Array;
  /** By code. */
  totalsBy(column: RunColumn): Total[];
}

export const slicedValues = (values: Float64Array): Sliced => ({
  values: () => values,
  totalsBy: ({ codes, labels }) => totalsOf(values, codes, labels.length),
});

/** A slice for each label, and for each subset that is `around` some. */
export function slicesOf({ tag, column }: Field, sliced: Sliced, around?: (subset: string) => Set<string>): Slice[] {
  const totals = sliced.totalsBy(column);
  const within = new Map<string, Set<number>>();
  for (const [code, label] of column.labels.entries()) {
    if (code === 0) continue;
    for (const name of tag === null && around ? around(label) : [label])
      within.set(name, (within.get(name) ?? new Set<number>()).add(code));
  }
  // A subset above others may hold nothing but one of them, which was listed first.
  const distinct = groupBy([...within], ([, codes]) => [...codes].join());
  return [...distinct.values()].map(([first]) => {
    const [value, codes] = first!;
    const total = (of: keyof Total) => [...codes].reduce((sum, code) => sum + totals[code]![of], 0);
    const n = total('n');
    function own(): Float64Array {
      const inside = Uint8Array.from(totals, (_, code) => Number(codes.has(code)));
      const values = sliced.values();
      const found = new Float64Array(n);
      for (let at = 0, count = 0; count < n; at++) {
        if (inside[column.codes[at]!] && !Number.isNaN(values[at])) found[count++] = values[at]!;
      }
      return found;
    }
    const filter = tag === null ? { subset: value } : { tag, tag_value: value };
    return { field: tag ?? 'subset', value, n, sum: total('sum'), filter, values: own };
  });
}

/** A tag often repeats the subsets, or another tag. */
export function withoutTwins(slices: readonly Slice[]): Slice[] {
  const fields = new Map<string, string>();
  return slices.filter((slice) => {
    const key = `${slice.n} ${slice.sum}`;
    if (!fields.has(key)) fields.set(key, slice.field);
    return fields.get(key) === slice.field;
  });
}

export const sliceName = ({ field, value }: Pick<Slice, 'field' | 'value'>) => `${field} "${value}"`;
