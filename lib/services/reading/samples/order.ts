/** The order of a list of samples: as they arrived, by a score, or with each item's repeats together. */
import { missingVector, unpackVector } from '@/lib/packing/vector';
import { percentile } from '@/lib/stats/summary';
import type { OpenRun } from '../task/open-task';
import { positionsOf } from './narrowing';
import type { SamplePageQuery } from './query';
import { metricNamed } from './selection';

/** A run's listed samples as rows. A row is one sample, or all the listed attempts at one item. */
export interface Rows {
  count: number;
  /** The positions of each row's samples. */
  slice(from: number, to: number): Promise<number[][]>;
}

/** The first `count` of the rows by key, of which only those are sorted. A missing key comes last. */
function firstByKey(keys: Float64Array, count: number): number[] {
  const ranked = keys.map((key) => (Number.isNaN(key) ? Number.MAX_VALUE : key));
  const last = count >= ranked.length ? Infinity : percentile(ranked, count / (ranked.length - 1))!;
  const [before, tied]: [number[], number[]] = [[], []];
  for (let row = 0; row < ranked.length; row++) {
    if (ranked[row]! < last) before.push(row);
    else if (ranked[row] === last && tied.length < count) tied.push(row);
  }
  return [...before.sort((a, b) => ranked[a]! - ranked[b]!), ...tied].slice(0, count);
}

function asArrived(listed: Uint8Array): Rows {
  let count = 0;
  for (let position = 0; position < listed.length; position++) count += listed[position]!;
  async function slice(from: number, to: number): Promise<number[][]> {
    const rows: number[][] = [];
    for (let row = 0, position = -1; row < to; row++) {
      position = listed.indexOf(1, position + 1);
      if (row >= from) rows.push([position]);
    }
    return rows;
  }
  return { count, slice };
}

/** `listed` has 1 at the position of each sample to list. An item is sorted by the mean of its listed attempts. */
export async function rowsOf(
  open: OpenRun,
  listed: Uint8Array,
  { sort, order, fold }: Pick<SamplePageQuery, 'sort' | 'order' | 'fold'>,
): Promise<Rows> {
  const items = fold ? await open.column('item') : null;
  const metric = sort ? metricNamed(open, sort) : undefined;
  const packed = metric && (await open.scores(metric.reading.id));
  if (!items && !packed) return asArrived(listed);
  // Both are in the order of the scores.
  const positions = await positionsOf(open);
  const rowOf = new Int32Array(listed.length).fill(-1);
  const rowOfItem = new Int32Array(items?.marks.length ?? 0).fill(-1);
  let count = 0;
  for (let at = 0; at < listed.length; at++) {
    if (!listed[positions ? positions[at]! : at]) continue;
    if (items && rowOfItem[items.codes[at]!]! < 0) rowOfItem[items.codes[at]!] = count++;
    rowOf[at] = items ? rowOfItem[items.codes[at]!]! : count++;
  }

  function keysOf(scores: Float64Array): Float64Array {
    const [means, sizes] = [missingVector(count), new Uint32Array(count)];
    const sign = order === 'desc' ? -1 : 1;
    for (let at = 0; at < scores.length; at++) {
      const row = rowOf[at]!;
      if (row < 0 || Number.isNaN(scores[at])) continue;
      const mean = means[row]! || 0;
      means[row] = mean + (sign * scores[at]! - mean) / ++sizes[row]!;
    }
    return means;
  }

  async function slice(from: number, to: number): Promise<number[][]> {
    const rows = packed
      ? firstByKey(keysOf(unpackVector(packed)), to).slice(from)
      : Array.from({ length: to - from }, (_, at) => from + at);
    const found = rows.map((): number[] => []);
    const placeOf = new Int32Array(count).fill(-1);
    for (const [place, row] of rows.entries()) placeOf[row] = place;
    for (let at = 0; at < rowOf.length; at++) {
      if (rowOf[at]! >= 0 && placeOf[rowOf[at]!]! >= 0) found[placeOf[rowOf[at]!]!]!.push(positions?.[at] ?? at);
    }
    return found;
  }
  return { count, slice };
}
