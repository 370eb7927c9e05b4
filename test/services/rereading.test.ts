import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { markOldReadings } from '@/db/queries/old-readings';
import { getReport } from '@/lib/services/reading/report/report';
import { requireTask } from '@/lib/services/reading/task/find';
import { standingBaseline } from '@/lib/services/reading/task/rereadings';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { addTask, scored, testStore } from '../support/store';

const run = { framework: 'inspect', started_at: Date.UTC(2026, 9, 1) };
const plain = scored({ correct: [1, 0, 1] });
const fuller = plain.map((sample, at) => ({ ...sample, question: `q${at}` }));
const counted = async (db) => (await db.all(sql`select task_id from runs where counted = 1`)).map((row) => row.task_id);

async function storeWith(...tasks) {
  const db = await testStore();
  const ids = [];
  for (const task of tasks) ids.push((await addTask(db, { ...run, samples: plain, ...task })).id);
  await db.write(markOldReadings);
  return { db, ids };
}

test.each([
  ['the same key', { sourceKey: 'a' }, { sourceKey: 'a' }],
  ['another key and name', { sourceKey: 'a' }, { sourceKey: 'b', system: 'renamed' }],
  ['a chosen id', { id: 'chosen' }, { id: 'chosen' }],
])('a fuller reading under %s counts once, and stands in as the baseline', async (_, before, now) => {
  const { db, ids } = await storeWith(before);
  const { id } = await addTask(db, { ...run, ...now, samples: fuller });
  expect((await addTask(db, { ...run, ...now, samples: fuller })).added).toEqual([]);
  expect(await counted(db)).toEqual([id]);
  expect((await getReport(db, ids[0])).superseded_by).toBe(id);
  expect((await standingBaseline(db, await requireTask(db, ids[0]), 'news')).id).toBe(id);
});

test('another run that began at the same moment is left alone', async () => {
  const { db, ids } = await storeWith({ sourceKey: 'a' }, { sourceKey: 'b' });
  const { id } = await addTask(db, { ...run, sourceKey: 'a', samples: fuller });
  expect((await counted(db)).sort()).toEqual([id, ids[1]].sort());
});

test('a correction does not stand in as the baseline', async () => {
  const { db, ids } = await storeWith({ sourceKey: 'a' });
  const { id } = await addTask(db, { ...run, sourceKey: 'a', samples: scored({ correct: [0, 0, 1] }) });
  expect((await standingBaseline(db, await requireTask(db, ids[0]), 'news')).superseded_by).toBe(id);
});

test('an archived task stays archived when it is read again', async () => {
  const { db, ids } = await storeWith({ sourceKey: 'a' });
  await archiveTask(db, ids[0], true);
  await addTask(db, { ...run, sourceKey: 'b', samples: fuller });
  expect(await counted(db)).toEqual([]);
});
