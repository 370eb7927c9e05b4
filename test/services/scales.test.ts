import { expect, test } from 'vitest';
import { metricView } from '@/lib/services/views/catalogue/metric';
import { compare } from '@/lib/services/views/compare/compare';
import { changedItems } from '@/lib/services/views/compare/items';
import { checkGate } from '@/lib/services/views/gates/check';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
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

const times100 = (scores) => scores.map((score) => score * 100);
const spreadTo = (top) => Array.from({ length: 50 }, (_, at) => (top * (at + 1)) / 50);

test.each([
  ['verdicts', 'anything', rightOn(100, 90), times100(rightOn(100, 20))],
  ['graded scores', 'f1', spreadTo(1), spreadTo(40)],
])('%s out of 1 and out of 100 are ranked apart, and meet no gate of the other', async (_, metric, good, bad) => {
  const db = await testStore();
  await addArm(db, 'good', { [metric]: good });
  await addArm(db, 'bad', { [metric]: bad });
  const groups = await groupsOf(db, { decides: metric });
  expect(groups.map(({ arms }) => arms.length)).toEqual([1, 1]);
  expect((await compare(db, { a: 'good', b: 'bad' })).difference).toBeNull();
  const gate = (condition) => ({ require: [{ dataset: 'news', metric, ...condition }] });
  await define(db, {
    metrics: { [metric]: { better: 'higher' } },
    gates: { floor: gate({ at_least: 0.5 }), paired: gate({ no_worse_than: 'good', margin: 0.05 }) },
  });
  expect((await checkGate(db, 'floor', 'good')).passed).toBe(true);
  expect((await checkGate(db, 'floor', 'bad')).checks[0].reason).toContain('Did you mean 50?');
  expect((await checkGate(db, 'paired', 'bad')).checks[0].reason).toContain('The scales differ');
});

test('a low percentage, a mark out of 5 and a count form no group of their own', async () => {
  const db = await testStore();
  for (const [system, top] of Object.entries({ a: 1, b: 4, c: 80 }))
    await addArm(db, system, { f1: spreadTo(top), retries: spreadTo(top), score: spreadTo(Math.min(top, 5)) });
  for (const decides of ['f1', 'retries', 'score']) expect(await groupsOf(db, { decides })).toHaveLength(1);
});

test('repeats on two scales are brought to one, in means and percentiles', async () => {
  const db = await testStore();
  await addArm(db, 'a', { correct: rightOn(50, 40), f1: spreadTo(1) });
  await addArm(db, 'a', { correct: times100(rightOn(50, 40)), f1: spreadTo(100) }, { id: 'again' });
  const [{ arms }] = await groupsOf(db, { weighs: { f1: { stat: 'p50' } } });
  expect(arms).toMatchObject([{ value: 80, n: 50, hits: 40, weighed: [expect.closeTo(51)] }]);
});

test('a weighed metric on two scales has no frontier, and its limit holds on both', async () => {
  const db = await testStore();
  await addArm(db, 'shares', { correct: rightOn(100, 80), recall: rightOn(100, 80) });
  await addArm(db, 'whole', { correct: rightOn(100, 90), recall: times100(rightOn(100, 30)) });
  for (const limit of [0.5, 50]) {
    const [group] = await groupsOf(db, { weighs: { recall: { limit } } });
    expect(byLabel(group, 'status')).toEqual({ shares: 'leader', whole: 'out' });
    expect(group.axes[0].frontier).toEqual([]);
  }
});

test.each([
  [['drift', 'correct'], 'correct'],
  [['quality', 'drift'], 'quality'],
  [['length', 'drift'], 'drift'],
])('of %s, with a direction given to drift, %s is primary', async (metrics, primary) => {
  const db = await testStore();
  await addArm(db, 'a', Object.fromEntries(metrics.map((metric) => [metric, rightOn(10, 5)])));
  await define(db, { metrics: { drift: { better: 'higher' } } });
  expect((await matrix(db)).columns[0].metric.id).toBe(primary);
});
