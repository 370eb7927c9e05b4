import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { verify } from '@/lib/services/upkeep/store/verify';
import { listTasks } from '@/lib/services/views/tasks/list';
import { cliJson, spawnCli, startServer, tempFolder } from '../support/processes';
import { api, BATCH_SIZE, batchOf, longTable } from '../support/pushing';
import { failuresOf, testLocation, testStore } from '../support/store';

/** Half are of the server and half of an import. */
const KILLS = Number(process.env.STEELYARD_KILLS ?? 8);
const moments = (seed) => fc.sample(fc.noBias(fc.nat(1000)), { seed, numRuns: KILLS / 2 }).map((draw) => draw / 1000);
const timeout = 60_000 + KILLS * 10_000;

/** Pushes task after task until the server dies, and notes what it acknowledged. */
async function pushUntilDead(url, prefix, acknowledged, onFirstBatch) {
  for (let serial = 0; serial < 1000; serial++) {
    const id = `${prefix}-${serial}`;
    await api(url).start(id);
    const task = { batches: 0, digest: null };
    acknowledged.set(id, task);
    for (; task.batches < 5; task.batches++) {
      await api(url).push(id, batchOf(task.batches));
      onFirstBatch();
    }
    task.digest = (await api(url).finish(id)).digest;
  }
}

test('a killed server has lost no acknowledged batch, and holds no part of another', { timeout }, async () => {
  const location = await testLocation();
  const acknowledged = new Map();
  for (const [round, moment] of moments(1).entries()) {
    const server = await startServer({ db: location });
    let writers;
    await new Promise((underWay) => {
      writers = Promise.allSettled(
        [0, 1, 2].map((writer) => pushUntilDead(server.url, `${round}-${writer}`, acknowledged, underWay)),
      );
    });
    await sleep(moment * 300);
    await server.stop('SIGKILL');
    for (const { reason } of await writers) expect(reason.status, reason.message).toBeUndefined();
  }

  const db = await testStore(location);
  for (const [id, { batches, digest }] of acknowledged) {
    const report = await getReport(db, id);
    const items = (await failuresOf(db, id, { show: 'all' })).map((sample) => sample.item);
    expect([batches, batches + 1]).toContain(items.length / BATCH_SIZE);
    expect(items).toEqual(
      Array.from({ length: items.length / BATCH_SIZE }, (_, at) => batchOf(at))
        .flat()
        .map((sample) => sample.item),
    );
    if (digest) expect(report.digest).toBe(digest);
    if (report.status === 'completed') expect(items).toHaveLength(5 * BATCH_SIZE);
  }
  expect((await verify(db)).ok).toBe(true);
});

test('a killed import shows whole tasks or none, and the next one needs no repair', { timeout }, async () => {
  const location = await testLocation();
  const file = join(tempFolder(), 'scores.jsonl');
  const ROWS = 8000;
  writeFileSync(file, longTable(ROWS));
  const importing = (system) => ['import', file, '--system', system, '--db', location];
  const started = performance.now();
  await cliJson(importing('undisturbed'));
  const duration = performance.now() - started;

  for (const [round, moment] of moments(2).entries()) {
    const victim = spawnCli(importing(`arm-${round}`));
    await sleep((0.3 + 0.7 * moment) * duration);
    await victim.stop('SIGKILL');
  }
  expect((await cliJson(importing('arm-0'))).ok).toBe(true);
  const db = await testStore(location);
  for (const task of (await listTasks(db)).tasks)
    expect(task).toMatchObject({ status: 'completed', datasets: [{ recorded: ROWS }] });
  expect((await verify(db)).ok).toBe(true);
});
