import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { demoSource } from '@/lib/demo/source';
import { dayOf, daysBetween } from '@/lib/domain/periods';
import { loadDemo, runDemoTask } from '@/lib/services/demo';
import { listDatasets } from '@/lib/services/reading/datasets';
import { getReport } from '@/lib/services/reading/report/report';
import { openStore } from '@/lib/services/upkeep/store/open';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { gateHistory, listGates } from '@/lib/services/views/gates/history';
import { listGoals } from '@/lib/services/views/goals/list';
import { goalView } from '@/lib/services/views/goals/view';
import { history } from '@/lib/services/views/history/history';
import { overview } from '@/lib/services/views/overview/overview';
import { listTasks } from '@/lib/services/views/tasks/list';
import { importSource } from '@/lib/services/writing/import/import-source';
import { importTree, testLocation } from '../support/store';
import { EXPECTED_CATALOGUE } from './expected-catalogue';

const NOW = Date.parse('2026-11-02T15:00:00Z');
let db;
let tasks;

beforeAll(async () => {
  db = await openStore(await testLocation());
  await loadDemo(db, NOW);
  ({ tasks } = await listTasks(db));
});
afterAll(() => db.close());

async function catalogueFigures() {
  const { metrics } = await catalogue(db);
  return Object.fromEntries(
    metrics.map(({ id, role, better, recorded_on, decides, weighs, arms_in_period }) => {
      const on = Object.fromEntries(recorded_on.map(({ dataset, arms }) => [dataset, arms]));
      return [
        id,
        { role, better, on, measured: arms_in_period, decides: decides.toSorted(), weighs: weighs.toSorted() },
      ];
    }),
  );
}

const firstGroup = async (goal) => (await goalView(db, goal)).groups[0];

test('the catalogue has every count, role and direction, and each metric is described', async () => {
  expect(Object.keys(EXPECTED_CATALOGUE)).toHaveLength(97);
  expect(await catalogueFigures()).toEqual(EXPECTED_CATALOGUE);
  expect((await catalogue(db)).metrics.filter(({ description }) => !description)).toEqual([]);
});

test('700 arms, from 321 measurements and their later scorings, on 13 datasets with 7 goals', async () => {
  const datasets = await listDatasets(db, {});
  expect(datasets).toHaveLength(13);
  expect(datasets.reduce((sum, { arms }) => sum + arms, 0)).toBe(700);
  expect(tasks.filter(({ scoring }) => scoring === '')).toHaveLength(321);
  expect((await listGoals(db, {})).total).toBe(7);
});

test('it spans the 39 days up to now, and nothing ends in the future', () => {
  const days = tasks.map(({ started_at }) => dayOf(Date.parse(started_at), 'UTC')).sort();
  expect(days.at(-1)).toBe('2026-11-02');
  expect(daysBetween(days[0], days.at(-1))).toBe(39);
  expect(tasks.filter(({ finished_at }) => Date.parse(finished_at) > NOW)).toEqual([]);
});

test('a later scoring names a measurement of the same system that had ended before it', async () => {
  const records = new Map();
  for await (const event of demoSource(NOW).read({ tz: 'UTC' }))
    if (event.type === 'task') records.set(event.task, event.record);
  const later = [...records.values()].filter(({ scoring }) => scoring);
  expect(later).toHaveLength(401);
  for (const { rescore_of, system, started_at } of later) {
    expect(records.get(rescore_of).system).toBe(system);
    expect(records.get(rescore_of).finished_at).toBeLessThan(started_at);
  }
});

test('it is seeded: generating it again gives the same reports', async () => {
  expect((await importSource(db, demoSource(NOW), { tz: 'UTC' })).unchanged).toHaveLength(722);
});

test('reports say that they are synthetic, and the store takes no other data', async () => {
  expect((await getReport(db, tasks[0].id)).notes.join()).toContain('Synthetic');
  await expect(importTree(db, { 'mine.csv': 'system,dataset,item,correct\na,b,1,1' })).rejects.toThrow('demo');
});

test('its goals show real trade-offs', async () => {
  const news = await firstGroup('ag-news');
  expect(news.recommended).not.toBe(news.leader);
  expect(new Set(news.arms.map(({ status }) => status))).toEqual(
    new Set(['leader', 'contender', 'undecided', 'behind', 'out']),
  );
  expect(news.arms.map(({ weighed }) => weighed[0])).toContain(0);
  expect((await firstGroup('triage')).arms.map(({ weighed }) => weighed[0])).toContain(null);
});

test('most goals recommend a contender that is cheaper than their leader', async () => {
  for (const goal of ['ag-news', 'dbpedia', 'cnn', 'few-nerd', 'scifact']) {
    const [saving] = (await firstGroup(goal)).savings;
    expect(saving.against, goal).toBe('leader');
    expect(saving.axes.find(({ metric }) => metric === 'cost_usd').change, goal).toBeLessThan(-0.4);
  }
});

test('one goal settles on a modest saving, and one is open', async () => {
  expect((await firstGroup('triage')).savings[0].axes[0].change).toBeLessThan(0);
  const { recommended, open } = await firstGroup('summeval');
  expect(recommended).toBeNull();
  expect(open.not_ruled_out.length).toBeGreaterThan(0);
});

test('it has a training run that peaks early, and a nightly regression', async () => {
  const { series } = await history(db, { system: 'quillon-tuned' });
  expect(series).toMatchObject([{ axis: 'step', peak: { behind: true } }]);
  expect((await overview(db)).regressions.found).toMatchObject([
    { system: 'helpdesk-agent', change: { to: 'nightly-20' } },
  ]);
});

test('each judge of a panel has a parse success rate of its own', async () => {
  const { panel } = (await getReport(db, 'summaries-larkspur-mini-four-judges')).judge;
  for (const { parse_success_rate, scores } of panel) expect(parse_success_rate).toBe(scores[0].n / 200);
  expect(panel.some(({ parse_success_rate }) => parse_success_rate < 1)).toBe(true);
});

test('each gate has a check that passed and one that did not', async () => {
  const { gates } = await listGates(db);
  expect(gates).toHaveLength(2);
  for (const { id } of gates) {
    const { checks } = await gateHistory(db, id, { page: 1, per_page: 10 });
    expect(new Set(checks.map(({ passed }) => passed))).toEqual(new Set([true, false]));
  }
});

test('the running task grows, and changes no count or ranking', async () => {
  const ranking = async () =>
    (await firstGroup('ag-news')).arms.map(({ label, value, status }) => [label, value, status]);
  const running = async () => (await listTasks(db)).tasks.filter(({ status }) => status === 'running');
  const before = await ranking();
  const stop = new AbortController();
  const task = runDemoTask(db, stop.signal);
  const samplesPast = (count) =>
    vi.waitUntil(
      async () => {
        const samples = (await running())[0]?.datasets[0].samples;
        return samples > count && samples;
      },
      { timeout: 30_000, interval: 250 },
    );
  await samplesPast(await samplesPast(0));
  stop.abort();
  await task;
  expect(await running()).toHaveLength(1);
  expect(await catalogueFigures()).toEqual(EXPECTED_CATALOGUE);
  expect(await ranking()).toEqual(before);
});
