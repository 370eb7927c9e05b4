import type { Writer } from '@/db/executor';
import { eachChunkRow } from '@/db/queries/chunk-scan';
import { writeChunkHead } from '@/db/queries/chunks';
import { readRuns } from '@/db/queries/runs';
import { eachTask } from '@/db/queries/tasks';
import type { ChunkRow } from '@/db/rows';
import { headOf } from '@/lib/packing/chunk';
import { packMarks } from '@/lib/packing/chunk-marks';
import { openChunk } from '@/lib/packing/open-chunk';

async function markChunk(tx: Writer, row: ChunkRow): Promise<void> {
  // Damaged text must not keep the rest of a store shut. `verify` names it.
  const chunk = await openChunk(row).catch(() => null);
  if (!chunk) return;
  const samples = chunk.offsets().map((offset) => chunk.sample(offset));
  const { inputs, tags } = headOf(samples);
  const head = JSON.stringify({ ...JSON.parse(row.head), inputs });
  await writeChunkHead(tx, { ...row, head, answers: packMarks(samples, tags) });
}

/** Format 1 kept no marks of inputs, answers or tags. Without them its shuffled runs would pair by id, and have no findings. */
export async function markInputs(tx: Writer): Promise<void> {
  for await (const task of eachTask(tx)) {
    for (const { key } of await readRuns(tx, [task.key])) {
      for await (const row of eachChunkRow(tx, key)) await markChunk(tx, row);
    }
  }
}
