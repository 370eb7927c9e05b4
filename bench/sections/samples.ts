import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { NEEDLE } from '../data/samples';
import type { Bench, Section } from '../harness/context';
import { EMPTY_REQUEST, type Reply } from '../harness/http';
import { runCommand, withServer } from '../harness/processes';
import { ahead, count, memory, type Row, time, within } from '../harness/table';
import type { Timing } from '../harness/timing';
import { timeAfterWrite } from '../harness/touch';
import { TASK } from '../probes/pages';
import { sampleProbes } from '../probes/samples';
import { LONG_RUN, longRunStore } from '../stores/special';
import { ITEMS, teamStore } from '../stores/team';

const [MIDDLING, MILLION] = [50_000, 1_000_000];

/** These read every sample, so their time may grow with the run. */
const SCANS = ['search', 'csv'];

function timeRun(bench: Bench, db: string, task: string, items: number) {
  return withServer(db, async (server) => {
    const timings = new Map<string, Timing<Reply> & { work: string }>();
    const probes = { empty: EMPTY_REQUEST, ...(await sampleProbes(server, task, items, NEEDLE.latin)) };
    for (const [key, probe] of Object.entries(probes))
      if (bench.wants(probe.work))
        timings.set(key, { work: probe.work, ...(await timeAfterWrite(server, probe, 'articles')) });
    return timings;
  });
}

async function exportRun(bench: Bench, items: number) {
  const file = join(bench.scratch, 'export.jsonl');
  const run = await runCommand(await longRunStore(bench, items), 'export', file, '--json');
  assert.equal(JSON.parse(run.stdout).samples, items, 'the samples exported');
  rmSync(file);
  return run;
}

async function exportRows(bench: Bench): Promise<Row[]> {
  const [short, long] = [await exportRun(bench, MIDDLING), await exportRun(bench, MILLION)];
  const row = (items: number, { ms, peakMib }: typeof short) => ({
    ...{ work: `Export ${count(items)} samples`, ms },
    cells: { Time: time(ms), Memory: memory(peakMib) },
  });
  const constant = within(1.5, long.peakMib, short.peakMib, 'the memory for 20x the samples');
  return [row(MIDDLING, short), { ...row(MILLION, long), targets: [constant] }];
}

export const section: Section = {
  async run(bench) {
    const small = await timeRun(bench, (await teamStore(bench, 'S')).db, TASK, ITEMS);
    const middling = await timeRun(bench, await longRunStore(bench, MIDDLING), LONG_RUN, MIDDLING);
    const million = await timeRun(bench, await longRunStore(bench, MILLION), LONG_RUN, MILLION);
    const { promptfoo_failures_ms, promptfoo_search_ms, promptfoo_csv_ms } = bench.peers;
    const peer = new Map([
      ['failures', promptfoo_failures_ms],
      ['search', promptfoo_search_ms],
      ['csv', promptfoo_csv_ms],
    ]);
    const againstPeer = [...middling].map(([key, { work, first, warm }]) => ({
      ...{ work, ms: warm, cells: { First: time(first), Afresh: time(warm) } },
      targets: [ahead(10, warm, { name: 'promptfoo', value: peer.get(key), format: time })],
    }));
    const againstSmall = [...million].map(([key, { work, first, warm }]) => ({
      ...{ work, ms: warm, cells: { First: time(first), Afresh: time(warm), 'At S': time(small.get(key)!.warm) } },
      targets: key === 'empty' || SCANS.includes(key) ? [] : [within(3, warm, small.get(key)!.warm, 'S')],
    }));
    return [
      { id: 'samples', rows: againstPeer },
      { id: 'million', rows: againstSmall },
      { id: 'export', rows: bench.wants('export') ? await exportRows(bench) : [] },
    ];
  },
};
