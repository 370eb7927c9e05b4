/** From a sample's name to its position, without reading the run. */

import type { Reader } from '@/db/executor';
import { kept } from '@/db/kept';
import { findPushed, pushedKey, readChunkHeadAt } from '@/db/queries/chunks';
import { readLayout } from '@/db/queries/figures';
import type { RunRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import type { ChunkHead } from '@/lib/packing/chunk';
import { compareIds } from '@/lib/packing/sorted-run';
import { unpackPositions } from '@/lib/packing/vector';

export interface SampleName {
  item: string;
  subset: string | null;
  repeat: number;
}

/** Where each sorted sample is stored; empty where that is the same. It never changes, and can be megabytes. */
function orderOf(store: Reader, db: Reader, runKey: number): Promise<Uint32Array> {
  return kept<Uint32Array>(store, { name: `order ${runKey}`, bytes: (order) => order.byteLength }, async () => {
    const packed = (await readLayout(db, runKey))?.positions;
    return packed ? unpackPositions(packed) : new Uint32Array();
  });
}

const compareNames = (a: SampleName, b: SampleName) =>
  compareIds(a.subset ?? '', b.subset ?? '') || compareIds(a.item, b.item) || a.repeat - b.repeat;

/** Reads through `db`, which may be a transaction of `store`. It keeps the names that it reads, so make one for each job. */
export function sampleLocator(db: Reader, run: RunRow, store: Reader = db) {
  const heads: { start: number; head: ChunkHead }[] = [];
  /** By position, counted from 1. */
  let headOf: Uint32Array | undefined;
  let byItem: Map<string, number[]> | undefined;

  async function nameAt(position: number): Promise<SampleName> {
    headOf ??= new Uint32Array(run.samples);
    if (!headOf[position]) {
      const { position: start, samples, head } = (await readChunkHeadAt(db, run.key, position))!;
      headOf.fill(heads.push({ start, head: JSON.parse(head) }), start, start + samples);
    }
    const { start, head } = heads[headOf[position]! - 1]!;
    const at = position - start;
    return { item: head.items[at]!, subset: head.subsets?.[at] ?? null, repeat: head.repeats?.[at] ?? 0 };
  }

  /** Undefined where the run has no sample of just this name. */
  async function find(name: SampleName): Promise<number | undefined> {
    if (run.recorded === null) return (await findPushed(db, run.key, [pushedKey(name)]))[0]?.position;
    const order = await orderOf(store, db, run.key);
    for (let low = 0, high = run.samples; low < high; ) {
      const middle = (low + high) >>> 1;
      const position = order[middle] ?? middle;
      const side = compareNames(await nameAt(position), name);
      if (side === 0) return position;
      if (side < 0) low = middle + 1;
      else high = middle;
    }
  }

  /** The positions of an item's samples, in any subset. The first call reads every name. */
  async function withItem(item: string): Promise<number[]> {
    if (!byItem) {
      const items: string[] = [];
      while (items.length < run.samples) {
        await nameAt(items.length);
        items.push(...heads[headOf![items.length]! - 1]!.head.items);
      }
      byItem = groupBy([...items.keys()], (position) => items[position]!);
    }
    return byItem.get(item) ?? [];
  }

  return { find, nameAt, withItem };
}
