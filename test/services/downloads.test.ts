import Papa from 'papaparse';
import { expect, test } from 'vitest';
import goal from '@/lib/services/views/goals/goal.view';
import report from '@/lib/services/views/report/report.view';
import { addArm, groupsOf, rightOn } from '../support/arms';
import { addTask, scored, testStore } from '../support/store';

async function threeArms(terms) {
  const db = await testStore();
  await addArm(db, 'large', { correct: rightOn(100, 90), latency_ms: 900 });
  await addArm(db, 'small-10', { correct: rightOn(100, 50), latency_ms: 300 });
  await addArm(db, 'small-9', { correct: rightOn(100, 40), latency_ms: 400 });
  await groupsOf(db, terms);
  return (query, format = 'csv') => goal.download.make(db, goal.query.parse({ id: 'g', ...query }), format);
}
const rowsOf = ({ text }) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

test("a ranking's download follows the table's filter and sort, and says that it is filtered", async () => {
  const download = await threeArms();
  const arms = async (query) => rowsOf(await download(query)).map((row) => row.arm);
  expect(await arms({ sort: 'p95_latency_ms' })).toEqual(['small-10', 'small-9', 'large']);
  expect(await arms({ status: 'behind', sort: 'arm' })).toEqual(['small-9', 'small-10']);
  expect(await arms({ q: 'SMALL-9 behind' })).toEqual(['small-9']);
  expect(await arms({ sort: '-rank' })).toEqual(['small-9', 'small-10', 'large']);
  expect((await download({ status: 'leader' }, 'md')).text).toContain('lists 1 of 3 arms');
});

test("a ranking's download marks the baseline and a what-if", async () => {
  const download = await threeArms({ baseline: 'small-9' });
  const marks = (file) => [file.name, ...rowsOf(file).map((row) => `${row.baseline} ${row.what_if}`)];
  expect(marks(await download({}))).toEqual(['g', 'false false', 'false false', 'true false']);
  expect(marks(await download({ baseline: 'large' }))).toEqual(['g-what-if', 'true true', 'false true', 'false true']);
  expect((await download({ margin: 0.02 }, 'md')).text).toContain('what-if: decided by correct, margin 0.02');
});

test('a what-if weighs a metric that the goal dropped', async () => {
  const download = await threeArms({ weighs: { latency_ms: false } });
  expect(rowsOf(await download({}))[0]).not.toHaveProperty(['latency_ms (p95)']);
  expect(rowsOf(await download({ limits: 'latency_ms:none' }))[0]['latency_ms (p95)']).toBe('900');
});

test.each([
  ['running', 'run-report-partial'],
  ['completed', 'run-report'],
])('the report of a %s task is saved as %s', async (status, name) => {
  const db = await testStore();
  await addTask(db, { id: 'run', status, samples: scored({ correct: [1] }) });
  for (const format of ['md', 'json']) expect((await report.download.make(db, { id: 'run' }, format)).name).toBe(name);
});
