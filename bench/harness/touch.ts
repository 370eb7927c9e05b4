import { ask, call, type Probe, type Reply } from './http';
import type { Server } from './processes';
import { repeat, type Timing } from './timing';

const TASK = '/api/v1/tasks/benchmark-touch';

/**
 * Starts a task on the dataset and deletes it again. These are real writes, which outdate every answer that the server
 * has kept and every part of one that rests on the dataset, and they leave the store's results as they were.
 */
export async function touch(server: Server, dataset: string): Promise<void> {
  await call(server, TASK, 'PUT', JSON.stringify({ system: 'touch', datasets: [{ name: dataset }] }));
  await call(server, TASK, 'DELETE');
}

/** Times a request that is worked out afresh: each round follows a write to the dataset, which is not timed. */
export function timeAfterWrite(server: Server, probe: Probe, dataset: string): Promise<Timing<Reply>> {
  return repeat(() => touch(server, dataset).then(() => ask(server, probe)));
}
