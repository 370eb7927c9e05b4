import { expect, test } from 'vitest';
import { metricView } from '@/lib/services/views/catalogue/metric';
import { compare } from '@/lib/services/views/compare/compare';
import { changedItems } from '@/lib/services/views/compare/items';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { addArm, byLabel, groupsOf, rightOn } from '../support/arms';
import { addTask, testStore } from '../support/store';

const reporting = (value, more = {}) => ({ run: { reported: [{ metric: 'correct', value, ...more }] } });

async function mixedStore() {
  const db = await testStore();
  await addArm(db, 'strong', { correct: rightOn(100, 90) });
  await addArm(db, 'fair', { correct: rightOn(100, 70) });
  await addArm(db, 'weak', { correct: rightOn(100, 40) }, reporting(40));
  return db;
}

test('a goal, the matrix and a spread keep percentages apart from shares', async () => {
  const db = await mixedStore();
  const groups = await groupsOf(db);
  expect(groups.map((group) => [group.title, group.leader, byLabel(group, 'value')])).toEqual([
    ['news (as scored)', 'strong', { strong: 0.9, fair: 0.7 }],
    ['news (as percentages)', 'weak', { weak: 40 }],
  ]);
  expect(groups[1].separate_because).toContain('The scales differ');
  const titles = groups.map(({ title }) => title);
  expect((await matrix(db)).columns.map(({ title }) => title)).toEqual(titles);
  expect((await metricView(db, 'correct')).spread.map(({ values }) => values)).toEqual([[0.7, 0.9], [40]]);
});

test('a comparison subtracts nothing across scales', async () => {
  const db = await mixedStore();
  const query = { a: 'strong', b: 'weak' };
  expect(await compare(db, query)).toMatchObject({
    ...{ difference: null, ci: null, p: null },
    not_comparable: [expect.stringContaining('The scales differ')],
    metrics: [{ verdict: 'not_comparable', a: { value: 0.9 }, b: { value: 40 }, items_better: 0 }],
  });
  expect((await changedItems(db, query)).total).toBe(0);
  expect((await compare(db, { a: 'strong', b: 'fair' })).difference).toBeCloseTo(-0.2);
});

test('an arm that shows no scale forms no group of its own', async () => {
  const db = await testStore();
  await addArm(db, 'weak', { correct: rightOn(100, 40) }, reporting(40));
  await addArm(db, 'hopeless', { correct: rightOn(100, 0) }, reporting(0));
  await addTask(db, { system: 'summary', ...reporting(55, { n: 100 }) });
  expect((await groupsOf(db)).map((group) => byLabel(group, 'value'))).toEqual([
    { summary: 55, weak: 40, hopeless: 0 },
  ]);
  expect((await compare(db, { a: 'weak', b: 'hopeless' })).difference).toBeCloseTo(-40);
});

test("a source's usual percentage stands apart from shares, even without samples", async () => {
  const db = await mixedStore();
  await addTask(db, { system: 'summary', ...reporting(55, { n: 100, scale: 100 }) });
  const percentages = (await groupsOf(db)).find(({ title }) => title.includes('percentages'));
  expect(byLabel(percentages, 'value')).toEqual({ summary: 55, weak: 40 });
});

test('a weighed metric on two scales breaks no tie and sets no limit', async () => {
  const db = await testStore();
  const correct = rightOn(100, 90);
  await addArm(db, 'shares', { correct, recall: rightOn(100, 80) });
  await addArm(db, 'whole', { correct, recall: rightOn(100, 30) }, reporting(30, { metric: 'recall' }));
  const [group] = await groupsOf(db, {
    tie_break: 'recall',
    baseline: 'whole',
    weighs: { recall: { limit: 'baseline' } },
  });
  expect(byLabel(group, 'status')).toEqual({ shares: 'leader', whole: 'contender' });
  expect(group.reasons.join(' ')).toMatch(/skipped mean recall, because .* different scales.* could not be checked/);
  expect(group.savings.flatMap(({ axes }) => axes)).toEqual([]);
});
