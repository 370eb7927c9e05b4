/** Large or malformed bodies, and writes that touch much of a store. */
import assert from 'node:assert/strict';
import type { Server } from '../harness/processes';
import { inTurn } from '../harness/timing';
import { fill, finish, push, send, start, store, succeed } from './client';
import { bare, batchOf, type Line, listOf, nestedAliases, noise, withText } from './inputs';
import type { Stall } from './measure';

const MILLION = 1_000_000;

const sending =
  (method: string, path: string, make: () => string | Buffer, statuses = [200, 201]) =>
  (server: Server) => {
    const body = Buffer.from(make());
    return async () => {
      const answer = await send(server, `/api/v1/${path}`, method, body);
      assert.ok(statuses.includes(answer.status), `${path} gave ${answer.status}: ${answer.text.slice(0, 200)}`);
      return answer;
    };
  };

const refused = (method: string, path: string, make: () => string) => sending(method, path, make, [400, 413]);

/** The same batch to each of several tasks, all at once. */
const pushing = (work: string, samples: number, line: Line, tasks = 1): Stall => ({
  work,
  prepare: (server) => inTurn(tasks, (at) => start(server, `large-${at}`)),
  ready(server) {
    const batch = batchOf(samples, line);
    return async () => {
      const answers = await Promise.all(Array.from({ length: tasks }, (_, at) => push(server, `large-${at}`, batch)));
      for (const { text } of answers) assert.equal(JSON.parse(text).added, samples);
      return answers[0]!;
    };
  },
});

const million = (server: Server) => store(server, 'large', MILLION, bare);
const json = (value: object) => () => JSON.stringify(value);

export const WRITES: Stall[] = [
  pushing('One 60 MB batch of 1,000,000 samples', MILLION, (at) => ({ scores: { is_correct: at % 2 } })),
  pushing('Eight 60 MB batches of long outputs at once', 6_000, withText(10_000), 8),
  {
    work: 'A 3 MB array posted to `/definitions`',
    ready: refused('POST', 'definitions', () => listOf(3e6, '0')),
  },
  { work: 'Definitions with aliases nine deep', ready: refused('POST', 'definitions', () => nestedAliases(9)) },
  {
    work: 'A task with 300,000 malformed datasets',
    ready: refused('PUT', 'tasks/bad', () => `{"system":"arm","datasets":${listOf(9e5, '{}')}}`),
  },
  {
    work: 'A sample with 80,000 malformed turns',
    prepare: (server) => start(server, 'bad'),
    ready: refused('POST', 'tasks/bad/samples', () => `{"dataset":"d","item":0,"turns":${listOf(24e4, '{}')}}`),
  },
  {
    work: 'Finishing 1,000,000 samples',
    prepare: (server) => fill(server, 'large', MILLION, bare),
    ready: (server) => () => finish(server, 'large'),
  },
  { work: 'Deleting 1,000,000 samples', prepare: million, ready: sending('DELETE', 'tasks/large', () => '') },
  {
    work: 'Saving a set of the 333,334 failures among them',
    prepare: million,
    ready: sending('POST', 'sets', json({ name: 'failed', samples: { id: 'large' } })),
  },
  {
    work: '5,000 reviews of them at once',
    prepare: million,
    ready: sending('POST', 'reports/large/reviews', () =>
      batchOf(5_000, (at) => ({ item: at * 200, verdict: 'fail', note: noise(at, 100) })),
    ),
  },
  {
    work: 'Checking a gate on them against a baseline',
    async prepare(server) {
      await Promise.all([million(server), store(server, 'base', MILLION, bare)]);
      const gate = { require: [{ dataset: 'd', metric: 'correct', no_worse_than: 'base', margin: 0.01 }] };
      await succeed(server, '/api/v1/definitions/gates/release', 'PUT', JSON.stringify(gate));
    },
    ready: sending('POST', 'gates/release/checks', json({ report_id: 'large' })),
  },
  {
    work: 'A definition that regroups 2,000 runs',
    async prepare(server) {
      const datasets = Array.from({ length: 4 }, (_, at) => ({ name: `d${at}` }));
      await inTurn(500, async (at) => {
        await start(server, `task-${at}`, { datasets, snapshot: { temperature: at } });
        await finish(server, `task-${at}`);
      });
    },
    ready: sending('PUT', 'definitions/settings/ignore', json(['temperature'])),
  },
];
