/** The ways to slice a run's items: by subset, and by each tag that groups them. No text is read. */

import { groupBy } from '@/lib/domain/group-by';
import { isScorerRemark } from '@/lib/importers/recording/names';
import type { Codes } from '@/lib/packing/column';
import { type ColumnName, perItem } from '@/lib/services/figures/columns';
import type { RunFigures } from '@/lib/services/figures/stored';
import { type Total, totalsOf } from '@/lib/stats/slices';

export interface Field {
  /** Null for subsets. */
  tag: string | null;
  /** Both by code. */
  labels: string[];
  totals: Total[];
  /** A code and a value for each of the run's items, where the totals were made from those. */
  items?: { codes: Codes; values: Float64Array };
}

export interface Slice extends Total {
  /** `subset`, or the tag's name. */
  field: string;
  value: string;
  /** What narrows a task's samples to it. */
  filter: { subset: string } | { tag: string; tag_value: string };
  /** Its values, in a list of their own. Its field must have its items. */
  values(): Float64Array;
}

/** Reads one column of a run as a field. Null where it has none, or none with labels. */
export type FieldReader = (name: ColumnName) => Promise<Omit<Field, 'tag'> | null>;

/** One at a time, so that a large run's are never all in memory. */
export async function* eachField(tags: readonly string[], read: FieldReader): AsyncGenerator<Field> {
  for (const tag of [null, ...tags.filter((tag) => !isScorerRemark(tag))]) {
    const field = await read(tag === null ? 'subset' : `tag:${tag}`);
    if (field) yield { ...field, tag };
  }
}

/** `values` has one for each of the run's items, which is NaN where it has none. */
export async function fieldsOver(values: Float64Array, read: RunFigures['column']): Promise<FieldReader> {
  const itemColumn = await read('item');
  return async (name) => {
    const column = await read(name);
    if (!column?.labels.length) return null;
    const { codes, labels } = perItem(column, itemColumn, values.length);
    return { labels, totals: totalsOf(values, codes, labels.length), items: { codes, values } };
  };
}

/** A slice for each label, and for each subset that is `around` some. */
export function slicesOf({ tag, labels, totals, items }: Field, around?: (subset: string) => Set<string>): Slice[] {
  const within = new Map<string, Set<number>>();
  for (const [code, label] of labels.entries()) {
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
      const { codes: codeOf, values } = items!;
      const found = new Float64Array(n);
      for (let at = 0, count = 0; count < n; at++) {
        if (inside[codeOf[at]!] && !Number.isNaN(values[at])) found[count++] = values[at]!;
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
