import { expect, it } from 'vitest';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { listArms } from '@/lib/services/views/catalogue/arms';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { GROUPINGS } from '@/lib/services/views/catalogue/query';
import { overview } from '@/lib/services/views/overview/overview';
import { addTask, pushedTask, scored, testStore } from '../support/store';

const samples = scored({ correct: [1, 0] });
const run = (db, system, dataset, day, more = {}) =>
  addTask(db, { system, dataset, samples, started_at: Date.UTC(2026, 9, day, 12), ...more });
const WEEK = { from: '2026-10-08', to: '2026-10-14', tz: 'UTC' };

async function fortnight() {
  const db = await testStore();
  await run(db, 'a', 'news', 2);
  await run(db, 'a', 'retired', 7);
  await run(db, 'a', 'news', 8);
  await run(db, 'a', 'news', 8);
  await run(db, 'a', 'news', 13);
  await run(db, 'b', 'news', 13, { samples: scored({ correct: [1, 1] }) });
  await run(db, 'a', 'maths', 14, { framework: 'inspect' });
  await run(db, 'a', 'news', 14, { scoring: 'strict' });
  await applyDefinitions(db, {
    goals: { topics: { title: 'Topics', datasets: ['news'], decides: 'correct' } },
    systems: { a: { family: 'A' } },
  });
  return db;
}

it('counts an arm in each bar that it ran in, and once in the total', async () => {
  const db = await fortnight();
  const view = await overview(db, WEEK);
  expect(view).toMatchObject({
    arms: 3,
    datasets: 2,
    previous: { arms: 2, period: { from: '2026-10-01', to: '2026-10-07' } },
  });
  expect(view.buckets.map(({ arms }) => arms)).toEqual([1, 0, 0, 0, 0, 2, 1]);
  expect(view.series.map(({ id, arms, previous_arms }) => [id, arms, previous_arms])).toEqual([
    ['news', 2, 1],
    ['maths', 1, 0],
    ['retired', 0, 1],
  ]);
  expect((await overview(db, { ...WEEK, unit: 'week' })).buckets).toMatchObject([
    { to: '2026-10-11', arms: 1 },
    { from: '2026-10-12', arms: 3 },
  ]);
  expect((await overview(db, { ...WEEK, unit: 'month', scorings: true })).buckets).toMatchObject([{ arms: 4 }]);
});

it.each(GROUPINGS)('by %s, every count is that of the list it links to', async (group) => {
  const db = await fortnight();
  const { series, buckets } = await overview(db, { ...WEEK, group });
  expect(series.length).toBeGreaterThan(1);
  for (const [place, { id, arms }] of series.entries()) {
    const filter = id === null ? { without: group } : { [group]: id };
    expect((await listArms(db, { ...WEEK, ...filter })).total).toBe(arms);
    for (const { from, to, series } of buckets)
      expect((await listArms(db, { from, to, tz: 'UTC', ...filter })).total).toBe(series[place]);
  }
});

it.each(['dataset', 'system'])('gathers the smaller %ss into one part of each bar', async (group) => {
  const db = await testStore();
  for (let index = 0; index < 10; index++) await run(db, `system-${index}`, `set-${index}`, 8);
  const { series, buckets } = await overview(db, { group, tz: 'UTC' });
  expect(series).toHaveLength(10);
  expect(buckets).toEqual([
    { from: '2026-10-08', to: '2026-10-08', arms: 10, series: [1, 1, 1, 1, 1, 1, 1], other: 3 },
  ]);
});

it.each([
  ['UTC', '2026-10-01', '2026-10-02'],
  ['Asia/Shanghai', '2026-10-02', '2026-10-01'],
])('in %s, a run at 2026-10-01T16:30Z is on %s in chart and tables alike', async (tz, day, otherDay) => {
  const db = await testStore();
  await addTask(db, { samples, started_at: Date.parse('2026-10-01T16:30Z') });
  expect((await overview(db, { tz })).buckets).toMatchObject([{ from: day, arms: 1 }]);
  for (const [from, count] of [
    [day, 1],
    [otherDay, 0],
  ]) {
    const query = { from, to: from, tz };
    expect(await overview(db, query)).toMatchObject({ arms: count, recent: { total: count } });
    expect((await catalogue(db, query)).metrics[0].arms_in_period).toBe(count);
    expect((await listArms(db, query)).total).toBe(count);
  }
});

it("shows running tasks from any time, and each goal's leader in the period", async () => {
  const db = await fortnight();
  await pushedTask(db, 'live');
  const view = await overview(db, WEEK);
  expect(view.running.tasks.map(({ id }) => id)).toEqual(['live']);
  expect(view.goals.goals[0].groups[0].leader).toBe('b');
  expect((await overview(db, { ...WEEK, to: '2026-10-09' })).goals.goals[0].groups[0].leader).toBe('a');
});

it('draws a period of any length with a bounded number of bars', async () => {
  const db = await fortnight();
  expect((await overview(db, { from: '0001-01-01', to: '9999-12-31', tz: 'UTC' })).buckets).toHaveLength(13);
  expect((await overview(db, { from: '2030-01-01', tz: 'UTC' })).buckets).toEqual([]);
  await addTask(db, { samples, started_at: 0 });
  expect(await overview(db, { unit: 'day', tz: 'UTC' })).toMatchObject({ unit: 'month', units: ['month'], arms: 5 });
});

it('says that an empty store is empty', async () => {
  expect(await overview(await testStore(), { period: '7d' })).toMatchObject({ empty: true, arms: 0, buckets: [] });
});

it('keeps a system that fell to zero', async () => {
  const db = await testStore();
  await run(db, 'retired', 'news', 2);
  await run(db, 'new', 'news', 9);
  const { series, buckets } = await overview(db, { ...WEEK, group: 'system' });
  expect(series.map(({ id, arms, previous_arms }) => [id, arms, previous_arms])).toEqual([
    ['new', 1, 0],
    ['retired', 0, 1],
  ]);
  expect(buckets[1].series).toEqual([1, 0]);
});

it('lists two arms of one system under two names', async () => {
  const db = await testStore();
  await run(db, 'a', 'news', 1, { run: { settings: { shots: 0 } } });
  await run(db, 'a', 'news', 2, { run: { settings: { shots: 5 } } });
  await run(db, 'a', 'maths', 3, { run: { settings: { shots: 8 } } });
  expect((await listArms(db)).arms.map(({ label }) => label)).toEqual(['a', 'a (shots=5)', 'a (shots=0)']);
});

it('counts the items of a running task, not their repeats', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'live', { datasets: [{ name: 'news', planned: 20 }] });
  await task.push([...'abcd'].flatMap((item) => [0, 1, 2].map((repeat) => ({ item, repeat, scores: { correct: 1 } }))));
  expect((await overview(db)).running.tasks[0].datasets).toMatchObject([{ recorded: 4, samples: 12, planned: 20 }]);
});
