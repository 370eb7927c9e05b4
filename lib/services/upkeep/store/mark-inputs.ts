import type { Writer } from '@/db/executor';
import { readChunksFrom, writeChunkHead } from '@/db/queries/chunks';
import { readRuns } from '@/db/queries/runs';
import { eachTask } from '@/db/queries/tasks';
import type { ChunkRow } from '@/db/rows';
import { headOf, openChunk } from '@/lib/packing/chunk';

async function markChunk(tx: Writer, row: ChunkRow): Promise<void> {
  // Damaged text must not keep the rest of a store shut. `verify` names it.
  const chunk = await openChunk(row).catch(() => null);
  const inputs = chunk && headOf(chunk.lines.map((_, offset) => chunk.sample(offset))).inputs;
  if (inputs) await writeChunkHead(tx, { ...row, head: JSON.stringify({ ...JSON.parse(row.head), inputs }) });
}

/** Format 1 kept no marks of inputs in a chunk's head, and without them its shuffled runs would pair by id. */
export async function markInputs(tx: Writer): Promise<void> {
  for await (const task of eachTask(tx)) {
    for (const { key } of await readRuns(tx, [task.key])) {
      for (let rows = await readChunksFrom(tx, key, 0); rows.length > 0; ) {
        for (const row of rows) await markChunk(tx, row);
        rows = await readChunksFrom(tx, key, rows.at(-1)!.position + 1);
      }
    }
  }
}
