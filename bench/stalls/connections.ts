/** Clients that stop midway. */
import assert from 'node:assert/strict';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Server } from '../harness/processes';
import { FORM, formOf, open, store, succeed, upload } from './client';
import { withText } from './inputs';
import type { Stall } from './measure';

const EIGHT = Array.from({ length: 8 });
const PAUSE_MS = 3_000;
const TABLE = 'system,dataset,item,correct\narm,d,0,1\n';

/** Runs `work` a while after eight clients have stopped, and then drops them. */
async function beside<Result>(stop: () => Promise<{ destroy(): unknown }>, work: () => Promise<Result>) {
  const stopped = await Promise.all(EIGHT.map(stop));
  try {
    return await sleep(PAUSE_MS).then(work);
  } finally {
    for (const client of stopped) client.destroy();
  }
}

async function halfSent({ url }: Server) {
  const sent = request(`${url}/api/v1/imports`, { method: 'POST', headers: FORM, agent: false });
  sent.on('error', () => {}).write(formOf('results.csv', TABLE).subarray(0, -20));
  return sent;
}

const afterPaused = (work: string, path: string): Stall => ({
  work,
  prepare: (server) => store(server, 'long', 20_000, withText(2_000), 2_000),
  ready: (server) => () =>
    beside(
      () => open(server, path),
      () => succeed(server, path),
    ),
});

export const CONNECTIONS: Stall[] = [
  afterPaused('An export of 40 MB beside eight paused ones', '/api/v1/export'),
  afterPaused('A download of 20 MB beside eight paused ones', '/api/v1/reports/long/failures?format=csv'),
  {
    work: 'An upload beside eight half-sent ones',
    ready: (server) => () =>
      beside(
        () => halfSent(server),
        async () => {
          const answer = await upload(server, formOf('results.csv', TABLE));
          assert.match(answer.text, /"added":\[\{/);
          return answer;
        },
      ),
  },
];
