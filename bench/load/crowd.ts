/** People and scripts that use one server together. Each does one thing at a time, and checks what it is told. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '@/lib/demo/random';
import type { Report } from '@/lib/services/reading/report/types';
import { batchesOf, metricNames, samplesOf } from '../data/samples';
import { ask, call, type Probe } from '../harness/http';
import type { Server } from '../harness/processes';

const THINK_MS = 2_000;
const BETWEEN_BATCHES_MS = 500;
/** As the page of a running task does. */
const POLL_MS = 600;
const USUAL = { items: 1_000, batch: 100 };
/** Every so many tasks, a writer sends one whole, in a batch that is stored in steps. */
const WHOLE = { items: 6_000, batch: 6_000, every: 5 };

export interface Crowd {
  server: Server;
  isOver(): boolean;
  /** Notes how long a request of this kind took. */
  took(kind: string, ms: number): void;
}

/** What a writer has been told is stored. */
export interface Written {
  id: string;
  samples: number;
  correct: number;
  digest?: string;
}

export const reportOf = async (server: Server, id: string): Promise<Report> =>
  JSON.parse((await call(server, `/api/v1/reports/${id}`)).text);

export async function read({ server, took }: Crowd, probes: Probe[], random: Random): Promise<void> {
  await sleep(2 * THINK_MS * random.next());
  took('Readers', (await ask(server, probes[random.integer(0, probes.length - 1)]!)).ms);
}

/** One task from its start to its end, or until time is up. `written` gets it once it exists. */
export async function write({ server, isOver, took }: Crowd, writer: number, dataset: string, written: Written[]) {
  const task: Written = { id: `load-${writer}-${written.length}`, samples: 0, correct: 0 };
  async function send(method: string, path: string, body: string) {
    const { ms, text } = await call(server, `/api/v1/${path}`, method, body);
    took('Writers', ms);
    return JSON.parse(text);
  }
  await send('PUT', `tasks/${task.id}`, JSON.stringify({ system: `load-${writer}`, datasets: [{ name: dataset }] }));
  const { items, batch } = (written.push(task) + writer) % WHOLE.every ? USUAL : WHOLE;
  for (const samples of batchesOf(samplesOf({ items, metrics: metricNames(6) }, task.id), batch)) {
    const lines = samples.map((sample) => JSON.stringify({ dataset, ...sample })).join('\n');
    assert.equal((await send('POST', `tasks/${task.id}/samples`, lines)).added, samples.length);
    task.samples += samples.length;
    task.correct += samples.filter(({ scores }) => scores.correct).length;
    if (isOver()) break;
    await sleep(BETWEEN_BATCHES_MS);
  }
  await send('POST', `reports/${task.id}/reviews`, JSON.stringify({ dataset, item: 'q0', verdict: 'pass' }));
  task.digest = (await send('POST', `tasks/${task.id}/finish`, '{}')).digest;
}

/** Follows a writer's latest task until it ends. What had been acknowledged when it asked must be in the answer. */
export async function follow({ server, isOver, took }: Crowd, written: Written[]): Promise<void> {
  await sleep(POLL_MS);
  const task = written.at(-1);
  for (let shown = ''; task && !task.digest && !isOver(); await sleep(POLL_MS)) {
    const { text: state } = await call(server, `/api/v1/tasks/${task.id}`);
    if (state === shown) continue;
    shown = state;
    const acknowledged = task.samples;
    const { ms } = await ask(server, drawn(`/tasks/${task.id}`, task.id));
    took('Live viewers', ms);
    assert.ok((await reportOf(server, task.id)).coverage[0]!.recorded >= acknowledged, 'A viewer saw an old report.');
    await sleep(ms);
  }
}

/** A page whose figures the writers change. React marks a part that failed after the page had begun. */
export const drawn = (path: string, text: string): Probe => ({
  work: path,
  path,
  isRight: (html) => html.includes(text) && !html.includes('data-dgst='),
});
