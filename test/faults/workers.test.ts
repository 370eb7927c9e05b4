import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addArm } from '../support/arms';
import { startServer } from '../support/processes';
import { addTask, testStore } from '../support/store';

const SOON = { timeout: 60_000, interval: 100 };

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A server that has answered once, and the worker that did it. A worker that is paused stands for a slow question. */
async function withWorker() {
  const db = await testStore();
  await addArm(db, 'a', { correct: [1, 0] });
  const server = await startServer({ db: db.location });
  const worker = Number(execFileSync('pgrep', ['-P', String(server.pid)], { encoding: 'utf8' }));
  onTestFinished(() => void (isAlive(worker) && process.kill(worker, 'SIGKILL')));
  const get = (path, options = {}) => fetch(`${server.url}/api/v1/${path}`, options);
  expect((await get('tasks')).status).toBe(200);
  return { server, worker, get };
}

test('a slow question holds up no other, and the death of its worker fails it alone', async () => {
  const { server, worker, get } = await withWorker();
  process.kill(worker, 'SIGSTOP');
  const [one, other] = [get('datasets'), get('metrics')];
  expect((await Promise.race([one, other])).status).toBe(200);
  process.kill(worker, 'SIGKILL');
  const failed = (await Promise.all([one, other])).filter(({ ok }) => !ok);
  expect(failed.map(({ status }) => status)).toEqual([503]);
  expect((await failed[0].json()).error).toContain('for want of memory');
  expect((await fetch(failed[0].url)).status).toBe(200);
  expect((await server.stop()).code).toBe(0);
});

test.each(['/api/v1/datasets', '/goals'])('the work for %s is stopped once its reader has left', async (path) => {
  const { server, worker } = await withWorker();
  await (await fetch(`${server.url}${path}?period=7d`)).text();
  process.kill(worker, 'SIGSTOP');
  await expect(
    fetch(server.url + path, { signal: AbortSignal.timeout(1000) }).then((reply) => reply.text()),
  ).rejects.toThrow();
  await vi.waitFor(() => expect(isAlive(worker)).toBe(false), SOON);
  expect((await fetch(server.url + path)).status).toBe(200);
  await server.stop();
});

test('a download that is too long to hold is sent whole', async () => {
  const db = await testStore();
  const samples = (correct) =>
    Array.from({ length: 50 }, (_, at) => ({ input: `${at}`, output: 'word '.repeat(20_000), scores: { correct } }));
  await addTask(db, { id: 'a', system: 'a', samples: samples(1) });
  await addTask(db, { id: 'b', system: 'b', samples: samples(0) });
  const server = await startServer({ db: db.location });
  const text = await (await fetch(`${server.url}/api/v1/compare/items?a=a&b=b&format=jsonl`)).text();
  expect(text.length).toBeGreaterThan(9e6);
  expect(
    text
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).item)
      .sort(),
  ).toEqual(
    samples(0)
      .map(({ input }) => input)
      .sort(),
  );
  await server.stop();
});
