import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { markOldReadings } from '@/db/queries/old-readings';
import { getReport } from '@/lib/services/reading/report/report';
import { requireTask } from '@/lib/services/reading/task/find';
import { standingBaseline } from '@/lib/services/reading/task/rereadings';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { checkGate } from '@/lib/services/views/gates/check';
import { goalView } from '@/lib/services/views/goals/view';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { addTask, importTree, scored, testStore } from '../support/store';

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

test('a gate and a goal that name the old report go on working', async () => {
  const many = scored({ correct: Array.from({ length: 60 }, (_, at) => at % 2) });
  const { db, ids } = await storeWith({ sourceKey: 'a', samples: many });
  await applyDefinitions(db, {
    goals: { topics: { datasets: ['news'], decides: 'correct', baseline: ids[0] } },
    gates: { release: { require: [{ dataset: 'news', metric: 'correct', no_worse_than: ids[0], margin: 0.1 }] } },
  });
  const samples = many.map((sample, at) => ({ ...sample, question: `q${at}` }));
  await addTask(db, { ...run, sourceKey: 'a', samples });
  await addTask(db, { ...run, id: 'next', system: 'next', samples });
  expect((await checkGate(db, 'release', 'next')).passed).toBe(true);
  expect((await goalView(db, 'topics', {})).groups[0].baseline).toBe('arm');
});

test('a table that is now read as two arms no longer counts as one', async () => {
  const { db } = await storeWith({ sourceKey: 'a', framework: null, samples: scored({ correct: [1, 1, 0, 1] }) });
  const rows = ['0,0,1', '1,0,1', '0,1,0', '1,1,1'].map((row) => `arm,news,2026-10-01T00:00Z,${row}`);
  const { added } = await importTree(db, {
    'a.csv': ['system,dataset,date,item,temperature,correct', ...rows].join('\n'),
  });
  expect(added).toHaveLength(2);
  expect((await counted(db)).sort()).toEqual(added.map(({ id }) => id).sort());
});
