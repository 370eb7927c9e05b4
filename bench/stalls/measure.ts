/** How long other people wait, and how much memory is used, while a server under the heap's cap does one hard thing. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from '../harness/context';
import { CAPPED, type Server, withServer } from '../harness/processes';
import { atMost, memory, type Row, size, time } from '../harness/table';
import { timed } from '../harness/timing';
import { type Answer, push, start, store, succeed } from './client';
import { bare, batchOf } from './inputs';

const LONGEST_STALL_MS = 100;
const REST_MS = 20;
const WARM_UP_ROUNDS = 20;
const SETTLE_MS = 2_000;

export interface Stall {
  work: string;
  /** Fills the store, through a server that is stopped afterwards. */
  prepare?(server: Server): Promise<unknown>;
  /** Makes the input, which is not timed, and returns the work. That throws if its outcome is wrong. */
  ready(server: Server): () => Promise<Answer>;
}

/** A request that needs only the event loop, one that needs a view worked out, and one that needs the write lock. */
async function othersOn(server: Server) {
  await store(server, 'other', 200, bare);
  await start(server, 'writer');
  let sent = 0;
  return {
    'Longest empty request': () => succeed(server, '/api/v1/health'),
    'Longest read': () => succeed(server, `/api/v1/reports/other/samples?offset=${sent % 150}`),
    'Longest write': () => push(server, 'writer', batchOf(1, bare, sent++)),
  };
}

async function longestDuring(work: Promise<unknown>, ask: () => Promise<unknown>): Promise<number> {
  const ended = work.then(() => true);
  let longest = 0;
  do longest = Math.max(longest, (await timed(ask)).ms);
  while (!(await Promise.race([ended, sleep(REST_MS)])));
  return longest;
}

async function measureOn(server: Server, { work, ready }: Stall): Promise<Row> {
  const others = Object.entries(await othersOn(server));
  for (let round = 0; round < WARM_UP_ROUNDS; round++) await Promise.all(others.map(([, ask]) => ask()));
  // A server that people use has drawn pages before, and has started its second worker.
  for (const page of ['/', '/tasks/other']) await succeed(server, page);
  await sleep(SETTLE_MS);
  const working = timed(ready(server));
  let childMib = 0;
  const watchChildren = async () => {
    childMib = Math.max(childMib, server.childrenPeakMib());
  };
  const [{ ms, value }, , ...waits] = await Promise.all([
    working,
    longestDuring(working, watchChildren),
    ...others.map(([, ask]) => longestDuring(working, ask)),
  ]);
  const cells = {
    Answer: `${value.status}, ${size(value.bytes)}`,
    Time: time(ms),
    ...Object.fromEntries(others.map(([title], at) => [title, time(waits[at]!)])),
    'Peak memory': memory(server.peakMib()),
    "A child process's": childMib > 0 ? memory(childMib) : undefined,
  };
  return { work, cells, ms, targets: [atMost(LONGEST_STALL_MS, Math.max(...waits), time)] };
}

/** A server that dies, or answers wrongly, misses its row and spoils no other. */
export async function measureStall({ engine }: Bench, stall: Stall): Promise<Row> {
  const db = await engine.create('stalls');
  try {
    if (stall.prepare) await withServer(db, stall.prepare);
    return await withServer(db, (server) => measureOn(server, stall), [], CAPPED);
  } catch (error) {
    return { work: stall.work, cells: {}, targets: [{ met: false, text: String(error).split('\n')[0]! }] };
  }
}
