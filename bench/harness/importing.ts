import assert from 'node:assert/strict';
import type { ImportResult } from '@/lib/services/writing/import/import';
import type { Bench } from './context';
import { floorProgram } from './floors';
import { type Finished, runCommand, runNode } from './processes';
import { count, memory, type Row, size, time, within } from './table';
import { inTurn, typical } from './timing';

const STORE = 'imported';

export const samplesAdded = ({ added }: ImportResult) => added.reduce((sum, task) => sum + task.samples, 0);

export interface TimedImport extends Finished {
  db: string;
  storeBytes: number;
  row: Row;
}

/** Imports `path` into an empty store, in turn with the floor. Both are whole processes. */
export async function timeImport(
  bench: Bench,
  { work, path, samples, rounds = 3 }: { work: string; path: string; samples: number; rounds?: number },
): Promise<TimedImport> {
  const reader = floorProgram(bench, 'read');
  const floors: Finished[] = [];
  const run = typical(
    await inTurn(rounds, async () => {
      floors.push(await runNode([reader, path]));
      const imported = await runCommand(await bench.engine.create(STORE), 'import', path, '--tz', 'UTC', '--json');
      assert.equal(samplesAdded(JSON.parse(imported.stdout)), samples, `${work}: the samples imported`);
      return imported;
    }),
  );
  const [floor, storeBytes] = [typical(floors), await bench.engine.bytes(STORE)];
  const cells = {
    ...{ Samples: count(samples), Time: time(run.ms), Floor: time(floor.ms) },
    ...{ 'CPU time': time(run.cpuMs), "Floor's CPU": time(floor.cpuMs), Memory: memory(run.peakMib) },
    Store: size(storeBytes),
  };
  const row = { work, cells, ms: run.ms, targets: [within(4, run.ms, floor.ms, 'floor')] };
  return { ...run, db: bench.engine.location(STORE), storeBytes, row };
}
