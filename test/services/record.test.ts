import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { openStore } from '@/lib/services/upkeep/store/open';
import { verify } from '@/lib/services/upkeep/store/verify';
import { finishTask } from '@/lib/services/writing/push/finish';
import { finishBody } from '@/lib/services/writing/push/schemas';
import { deleteTask } from '@/lib/services/writing/standing/standing';
import { FUZZ_TIMEOUT, fuzzing } from '../support/fuzz';
import { collect } from '../support/importing';
import { addTask, downloadText, failuresOf, importTree, pushedTask, sqliteLocation, testStore } from '../support/store';

const turns = [
  { role: 'assistant', content: [{ type: 'tool_call', name: 'look_up', arguments: { city: 'Oslo' } }] },
  { role: 'tool', content: [{ type: 'tool_result', text: 'sleet' }] },
];
const finish = (db, id, body) => finishTask(db, id, finishBody.parse(body));

test('a push keeps turns, explanations, the step, the cluster and a stated value', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'agent', { step: 200, datasets: [{ name: 'news', cluster: 'story' }] });
  const explanations = { correct: `${'Because. '.repeat(500)}GRADE: I` };
  await task.push([{ item: 1, question: 'Weather?', turns, explanations, scores: { correct: 0 } }]);
  const stated = (value) => ({ reported: [{ dataset: 'news', metric: 'bleu', value, n: 40, stderr: 1.5 }] });
  expect(await finish(db, 'agent', stated(31))).toEqual(await finish(db, 'agent', stated(31)));
  await expect(finish(db, 'agent', stated(32))).rejects.toThrow('takes no other values');

  const report = await getReport(db, 'agent');
  expect(report).toMatchObject({ step: 200, coverage: [{ cluster: 'story' }] });
  expect(report.metrics.find(({ id }) => id === 'bleu')).toMatchObject({ value: 31, n: 40, stderr: 1.5 });
  const found = (q) => failuresOf(db, 'agent', { metric: 'correct', q });
  for (const q of ['oslo', 'sleet', 'grade: i'])
    expect(await found(q)).toMatchObject([{ turns, explanations, scores: { turns: 1, tool_calls: 1 } }]);
  expect(await found('tool_result')).toEqual([]);
  expect(await downloadText(db, 'agent', 'csv', { metric: 'correct' })).toContain('GRADE: I');
});

test('an error inside a turn is redacted', async () => {
  const db = await testStore();
  const failed = [{ role: 'tool', content: [{ type: 'error', text: 'refused: api_key=hunter2hunter2' }] }];
  await addTask(db, { id: 'agent', samples: [{ turns: failed, scores: { correct: 0 } }] });
  expect(await downloadText(db, 'agent', 'json')).toMatch(/refused: api_key=\[redacted/);
});

test('whatever a push accepts, its export imports again', { timeout: FUZZ_TIMEOUT }, async () => {
  const [from, to] = [await testStore(), await testStore()];
  const text = fc.string({ unit: 'binary' });
  const start = fc.record({
    system: fc.constantFrom('arm', `${'x'.repeat(488)} api_key=a`),
    started_at: fc.constantFrom(null, '1970-01-01T00:00:00Z', '9999-12-31T23:59:59-12:00'),
    step: fc.option(fc.nat()),
    snapshot: fc.record({ extra: fc.jsonValue({ maxDepth: 2 }) }),
  });
  const sample = fc.record({
    question: fc.jsonValue({ maxDepth: 1 }),
    turns: fc.array(fc.record({ role: text, content: text }), { maxLength: 2 }),
    explanations: fc.dictionary(text, text, { maxKeys: 2 }),
  });
  let count = 0;
  const property = fc.asyncProperty(start, sample, async (body, content) => {
    const id = `task-${count++}`;
    const task = await pushedTask(from, id, body).catch((error) => void expect(error.message).toContain('longer than'));
    if (!task) return;
    await task.push([{ item: 1, scores: { correct: 1 }, ...content }]);
    await finish(from, id, { finished_at: '2026-10-01T00:00:00Z' });
    let file = '';
    await exportStore(from, [id], async (pieces) => {
      file = (await collect(pieces)).join('');
    });
    expect((await importTree(to, { 'a.jsonl': file })).skipped).toEqual([]);
    const { digest, started_at } = await getReport(from, id);
    expect(await getReport(to, id)).toMatchObject({ digest, started_at });
  });
  await fc.assert(property, fuzzing(20));
});

test.each([
  `update run_metrics set subsets = replace(subsets, '"value":1', '"value":0.9')`,
  'update run_metrics set ci_low = 0.4',
  'update runs set arm_key = 7',
  'update run_layouts set errored_samples = 1',
  'delete from item_sets',
])('verify finds: %s', async (change) => {
  const db = await testStore();
  await addTask(db, { samples: [1, 0].map((correct) => ({ subset: `s${correct}`, scores: { correct } })) });
  expect((await verify(db)).ok).toBe(true);
  await db.write((tx) => tx.run(sql.raw(change)));
  expect((await verify(db)).ok).toBe(false);
});

test('an empty file is no store to check', async () => {
  const file = sqliteLocation();
  writeFileSync(file, '');
  await expect(openStore(file, { existing: true })).rejects.toThrow('There is no store');
});

test("a deleted task's text leaves the SQLite file", async () => {
  const db = await testStore(sqliteLocation());
  const files = [db.location, `${db.location}-wal`];
  const isThere = () => files.some((file) => existsSync(file) && readFileSync(file).includes('private'));
  await addTask(db, { id: 'kept', samples: [{}] });
  await addTask(db, {
    id: 'gone',
    dataset: 'private',
    snapshot: { prompt: 'private' },
    samples: [{ item: 'private' }],
  });
  expect(isThere()).toBe(true);
  await deleteTask(db, 'gone');
  expect(isThere()).toBe(false);
});
