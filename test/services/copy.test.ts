import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { backUp, copyStore } from '@/lib/services/upkeep/store/copy';
import { listTasks } from '@/lib/services/views/tasks/list';
import { addTask, pushedTask, scored, sqliteLocation, storedText, testStore } from '../support/store';

async function filledStore() {
  const db = await testStore(sqliteLocation());
  const metrics = Object.fromEntries(Array.from({ length: 80 }, (_, at) => [`m${at}`, [at / 7, 1e-300]]));
  await addTask(db, { id: 'wide', system: '模型 🙂', samples: scored(metrics) });
  await (await pushedTask(db, 'live')).push([{ item: 'a', output: 'nul \0 here', scores: { correct: 1 } }]);
  await applyDefinitions(db, { goals: { topics: { datasets: ['news'], decides: 'correct' } } });
  return db;
}

const cells = async (db) => (await storedText(db)).split('\n').sort();

test('a store is copied to the engine under test and back, whole, and goes on working', async () => {
  const [first, second, third] = [await filledStore(), await testStore(), await testStore(sqliteLocation())];
  expect(await copyStore(first, second)).toMatchObject({ ok: true, verified: 1 });
  await copyStore(second, third);
  expect(await cells(third)).toEqual(await cells(first));
  expect(await getReport(second, 'wide')).toEqual(await getReport(first, 'wide'));

  const live = await pushedTask(second, 'live');
  expect(await live.push([{ item: 'a', output: 'nul \0 here', scores: { correct: 1 } }])).toMatchObject({
    unchanged: 1,
  });
  await addTask(second, { samples: scored({ correct: [1] }) });
  expect((await listTasks(second)).total).toBe(3);
});

test('nothing is copied from a damaged store, or into a used one', async () => {
  const [from, to] = [await filledStore(), await testStore()];
  await expect(copyStore(to, from)).rejects.toThrow('is not empty');
  await from.write((tx) => tx.run(sql`update run_metrics set value = 9`));
  await expect(copyStore(from, to)).rejects.toThrow('report wide is not intact');
  expect((await listTasks(to)).total).toBe(0);
});

test('a backup is a store, and never overwrites a file', async () => {
  const db = await testStore();
  await copyStore(await filledStore(), db);
  const file = sqliteLocation();
  await backUp(db, file);
  expect(await cells(await testStore(file))).toEqual(await cells(db));
  await expect(backUp(db, file)).rejects.toThrow('exists already');
});
