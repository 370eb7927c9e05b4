import { expect, test } from 'vitest';
import { listArms } from '@/lib/services/views/catalogue/arms';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { compare } from '@/lib/services/views/compare/compare';
import { checkGate } from '@/lib/services/views/gates/check';
import { exportRanking } from '@/lib/services/views/goals/export';
import { datasetView } from '@/lib/services/views/goals/view';
import { history } from '@/lib/services/views/history/history';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { overview } from '@/lib/services/views/overview/overview';
import { listTasks } from '@/lib/services/views/tasks/list';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
import { testStore } from '../support/store';

const N = 200;
const TOKENS = { tokens_in: Array(N).fill(1000), tokens_out: Array(N).fill(100) };
const SYSTEMS = {
  big: { matches: ['/m/big'], family: 'Oak', price: { input: 10, output: 50 } },
  small: { matches: ['/m/small'], family: 'Oak', price: { input: 2, output: 10 } },
  mid: { family: 'Elm' },
};

async function store(systems = SYSTEMS) {
  const db = await testStore();
  const right = { '/m/big': 160, '/m/small': 160, mid: 100, loner: 120 };
  for (const [at, [system, hits]] of Object.entries(right).entries())
    await addArm(db, system, { correct: rightOn(N, hits), ...TOKENS }, { id: `t${at}` });
  await define(db, { systems });
  return db;
}

test('the overview, the catalogue and the arms behind them count by family', async () => {
  const db = await store();
  const { series, buckets } = await overview(db, { group: 'family' });
  expect(series.map(({ label, arms }) => [label, arms])).toEqual([
    ['Oak', 2],
    ['Elm', 1],
    ['No family', 1],
  ]);
  expect(buckets.reduce((sum, bucket) => sum + bucket.series[0], 0)).toBe(2);
  const oak = await overview(db, { family: 'Oak', group: 'system' });
  expect([oak.arms, oak.recent.total, oak.series.map(({ id }) => id).sort()]).toEqual([2, 2, ['big', 'small']]);
  const { metrics } = await catalogue(db, { family: 'Elm' });
  expect(Object.fromEntries(metrics.map((metric) => [metric.id, metric.arms_in_period]))).toEqual({
    correct: 1,
    tokens_in: 1,
    tokens_out: 1,
  });
  expect((await listArms(db, { family: 'Oak' })).total).toBe(2);
  expect((await listArms(db, { without: 'family' })).arms).toMatchObject([{ system: 'loner' }]);
  await expect(overview(db, { family: 'Oaks' })).rejects.toThrow(/"Oaks".*Oak/);
});

test('the matrix filters and groups by family, and a history takes a recorded name', async () => {
  const db = await store();
  const rows = async (query) => (await matrix(db, query)).rows.map(({ system }) => system);
  expect(await rows({ group: 'family' })).toEqual(['mid', 'big', 'small', 'loner']);
  expect(await rows({ family: 'Oak' })).toEqual(['big', 'small']);
  expect((await history(db, { system: '/m/big' })).system).toBe('big');
});

test('a ranking decides within a family, and says so', async () => {
  const view = await datasetView(await store(), 'news', { family: 'Elm' });
  expect(view.groups[0].arms).toMatchObject([{ label: 'mid', family: 'Elm', rank: 1 }]);
  expect(view.families).toEqual(['Elm', 'Oak']);
  expect(view.notes).toContain('Only the Elm family is ranked.');
});

test('an estimated cost is weighed like a recorded one, and is marked', async () => {
  const db = await store();
  const [group] = await groupsOf(db, { baseline: 'big' });
  expect(group).toMatchObject({ recommended: 'small', unpriced: ['loner', 'mid'] });
  expect(group.axes).toMatchObject([{ label: 'mean cost (estimated)', frontier: ['small'] }]);
  expect(byLabel(group, 'cost_estimated')).toEqual({ big: true, small: true, mid: false, loner: false });
  expect(group.savings.at(-1).axes[0]).toMatchObject({ label: 'mean cost (estimated)', change: expect.closeTo(-0.8) });
  expect(exportRanking(await datasetView(db, 'news'), 'md')).toContain('| ≈\\$0.0030 |');
  const [limited] = await groupsOf(db, { weighs: { cost_usd: { limit: 0.01 } } });
  expect(byLabel(limited, 'status').big).toBe('out');

  await define(db, { gates: { cheap: { require: [{ dataset: 'news', metric: 'cost_usd', at_most: 0.01 }] } } });
  const { passed, checks } = await checkGate(db, 'cheap', 't1');
  expect([passed, checks[0].reason]).toEqual([true, expect.stringContaining('The cost is estimated')]);
  expect(JSON.stringify(await compare(db, { a: 't0', b: 't1' }))).toContain("B's cost is estimated");
});

test("the task list gives each task's score and step, and what tells it from its neighbours", async () => {
  const db = await testStore();
  await addArm(db, 'm', { correct: rightOn(4, 1) }, { id: 'a', step: 10, snapshot: { shots: 0, top_p: 1 } });
  await addArm(db, 'm', { correct: rightOn(4, 3) }, { id: 'b', step: 20, snapshot: { shots: 5, top_p: 1 } });
  await addArm(db, 'run/checkpoint-7', { correct: rightOn(4, 2) }, { id: 'c', snapshot: { shots: 1 } });
  const listed = async (filter?) =>
    (await listTasks(db, filter)).tasks
      .map(({ id, step, differs, datasets }) => [id, step, differs, datasets[0].score.value])
      .sort();
  expect(await listed()).toEqual([
    ['a', 10, 'shots=0', 0.25],
    ['b', 20, 'shots=5', 0.75],
    ['c', 7, '', 0.5],
  ]);
  await define(db, { systems: { m: { matches: ['run/*'] } } });
  expect(await listed({ system: 'm' })).toHaveLength(3);
  expect(await listed({ system: 'run/checkpoint-7' })).toEqual([['c', 7, '', 0.5]]);
});
