import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { listArms } from '@/lib/services/views/catalogue/arms';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { metricView } from '@/lib/services/views/catalogue/metric';
import { pluginsOf } from '@/lib/services/views/catalogue/plugins';
import { importSource } from '@/lib/services/writing/import/import-source';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { addTask, pushedTask, scored, testStore } from '../support/store';

const noon = (day) => Date.UTC(2026, 9, day, 12);
const days = (from, to) => ({ from: `2026-10-0${from}`, to: `2026-10-0${to}`, tz: 'UTC' });
const entry = async (db, id, query = {}) => (await catalogue(db, query)).metrics.find((metric) => metric.id === id);
const right = scored({ correct: [1, 0] });

describe('the catalogue', () => {
  it('lists what arms record and what goals decide on, each with its role', async () => {
    const db = await testStore();
    await addTask(db, { samples: scored({ correct: [1], cost_usd: [0.1], latency_ms: [9], words: [4] }) });
    await applyDefinitions(db, {
      goals: {
        topics: { datasets: ['news'], decides: 'correct', weighs: { latency_ms: false, unrecorded: true } },
        later: { datasets: ['news'], decides: 'f1', weighs: { latency_ms: false, correct: true } },
      },
    });
    expect((await catalogue(db)).metrics).toMatchObject([
      { id: 'correct', role: 'decides', decides: ['topics'], weighs: ['later'], arms_in_period: 1 },
      { id: 'cost_usd', role: 'weighs', decides: [], weighs: ['later', 'topics'] },
      { id: 'f1', role: 'decides', recorded_on: [], arms_in_period: 0 },
      { id: 'latency_ms', role: 'describes', weighs: [] },
      { id: 'words', role: 'describes', better: null, description: null, recorded_on: [{ dataset: 'news', arms: 1 }] },
    ]);
    expect(await metricView(db, 'unrecorded')).toMatchObject({ role: 'weighs', spread: [] });
  });

  it('takes direction from the project, then from Steelyard, then from the framework', async () => {
    const db = await testStore();
    const said = (id) => ({ id, name: id, framework: null, variant: null, direction: 'higher' });
    await addTask(db, {
      samples: scored({ wer: [0.1], ter: [0.2], own: [1] }),
      metrics: ['wer', 'ter', 'own'].map(said),
    });
    await applyDefinitions(db, { metrics: { wer: { better: 'neutral' } } });
    const { metrics } = await catalogue(db);
    expect(Object.fromEntries(metrics.map(({ id, better }) => [id, better]))).toEqual({
      wer: 'neutral',
      ter: 'lower',
      own: 'higher',
    });
  });

  it('counts a later scoring under recorded on, and in a period only on request', async () => {
    const db = await testStore();
    await addTask(db, { samples: right, started_at: noon(1) });
    await addTask(db, { samples: right, started_at: noon(5), scoring: 'strict' });
    expect(await entry(db, 'correct')).toMatchObject({ recorded_on: [{ arms: 2 }], arms_in_period: 1 });
    expect(await entry(db, 'correct', days(5, 5))).toMatchObject({ recorded_on: [{ arms: 2 }], arms_in_period: 0 });
    expect(await entry(db, 'correct', { ...days(5, 5), scorings: true })).toMatchObject({ arms_in_period: 1 });
  });

  it('forgets archived and superseded tasks, and sees a running one', async () => {
    const db = await testStore();
    await archiveTask(db, (await addTask(db, { system: 'old', samples: scored({ archived: [1] }) })).id, true);
    await addTask(db, { sourceKey: 'table', samples: scored({ misspelt: [1] }) });
    await addTask(db, { sourceKey: 'table', samples: scored({ mended: [1] }) });
    await (await pushedTask(db, 'live', { system: 'new' })).push([{ item: '1', scores: { live: 1 } }]);
    expect((await catalogue(db)).metrics.map(({ id }) => id)).toEqual(['live', 'mended']);
  });

  it('counts an arm once whatever its runs record, and lists as many arms as it counts', async () => {
    const run = fc.record({
      system: fc.constantFrom('a', 'b', 'c'),
      dataset: fc.constantFrom('news', 'org/set'),
      scoring: fc.constantFrom('', '', 'strict'),
      day: fc.integer({ min: 1, max: 6 }),
      metrics: fc.subarray(['constructor', 'f1', '答案'], { minLength: 1 }),
    });
    const armsIn = (runs) =>
      new Set(runs.map(({ system, dataset, scoring }) => [system, dataset, scoring].join())).size;
    const holds = async (runs, scorings) => {
      const db = await testStore();
      for (const { day, metrics, ...task } of runs) {
        await addTask(db, {
          ...task,
          started_at: noon(day),
          samples: [{ scores: Object.fromEntries(metrics.map((id) => [id, 1])) }],
        });
      }
      const query = { ...days(2, 4), scorings };
      const { metrics } = await catalogue(db, query);
      expect(metrics.map(({ id }) => id)).toEqual([...new Set(runs.flatMap((run) => run.metrics))].sort());
      for (const { id, recorded_on, arms_in_period } of metrics) {
        const own = runs.filter((run) => run.metrics.includes(id));
        expect(arms_in_period).toBe(
          armsIn(own.filter(({ day, scoring }) => day >= 2 && day <= 4 && (scorings || !scoring))),
        );
        expect((await listArms(db, { ...query, metric: id })).arms).toHaveLength(arms_in_period);
        for (const { dataset, arms } of recorded_on) {
          expect(arms).toBe(armsIn(own.filter((run) => run.dataset === dataset)));
          expect((await listArms(db, { metric: id, dataset, scorings: true })).total).toBe(arms);
        }
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(run, { minLength: 8, maxLength: 16 }), fc.boolean(), holds), {
      seed: 2,
      numRuns: 8,
    });
  });

  it('names a plugin once for each framework, with its variants under it', async () => {
    const db = await testStore();
    const ids = ['evalscope.acc', 'lm-evaluation-harness.acc:loose', 'lm-evaluation-harness.acc:strict', 'correct'];
    await addTask(db, { samples: [{ scores: Object.fromEntries(ids.map((id) => [id, 1])) }] });
    expect(pluginsOf((await catalogue(db)).metrics)).toEqual([
      {
        id: 'evalscope.acc',
        framework: 'evalscope',
        kind: 'rule',
        name: 'acc',
        better: 'higher',
        aggregation: 'mean',
        metrics: ids.slice(0, 1),
      },
      expect.objectContaining({ id: 'lm-evaluation-harness.acc', metrics: ids.slice(1, 3) }),
    ]);
  });
});

describe("a metric's spread", () => {
  it('leaves out an arm that lacks the metric, rather than counting it as 0', async () => {
    const db = await testStore();
    const alarms = (count) => scored({ false_alarm: Array.from({ length: 20 }, (_, item) => Number(item < count)) });
    await addTask(db, { system: 'A', samples: alarms(6) });
    await addTask(db, { system: 'B', samples: alarms(1) });
    await addTask(db, { system: 'C', samples: right });
    expect(await metricView(db, 'false_alarm')).toMatchObject({
      better: 'lower',
      arms_in_period: 2,
      spread: [{ lowest: { label: 'B' }, highest: { label: 'A' }, values: [0.05, 0.3] }],
    });
  });

  it('pools repeats, ignores smoke runs and crashes, and keeps scorings apart', async () => {
    const db = await testStore();
    await addTask(db, { samples: scored({ correct: [1, 1, 0, 0] }) });
    await addTask(db, { samples: scored({ correct: [1, 1, 1, 1] }) });
    await addTask(db, { samples: scored({ correct: [0] }) });
    await addTask(db, { system: 'crashed', status: 'failed', samples: scored({ correct: [0] }) });
    await addTask(db, { scoring: 'strict', samples: scored({ correct: [1, 0, 0, 0] }) });
    const { spread } = await metricView(db, 'correct');
    expect(spread.map(({ values }) => values)).toEqual([[0.75], [0.25]]);
    expect(spread[1].separate_because).toContain('scorings differ');
  });

  it('is not found for a name that nothing records or uses', async () => {
    await expect(metricView(await testStore(), 'constructor')).rejects.toMatchObject({ status: 404 });
  });
});

it('pages arms latest first, without losing or repeating one', async () => {
  const db = await testStore();
  const runs = Array.from({ length: 60 }, (_, index) => ({
    dataset: `set-${index}`,
    reported: [{ metric: 'f1', value: 0.5 }],
  }));
  for (const [system, day] of [
    ['a', 1],
    ['b', 2],
    ['a', 3],
  ])
    await addTask(db, { system, started_at: noon(day), runs, dataset: 'set-0' });
  const pages = [await listArms(db), await listArms(db, { page: 2 })];
  const arms = pages.flatMap((page) => page.arms);
  expect(pages.map(({ total, arms }) => [total, arms.length])).toEqual([
    [120, 100],
    [120, 20],
  ]);
  expect(new Set(arms.map(({ system, dataset }) => system + dataset)).size).toBe(120);
  expect(arms.slice(0, 60).every(({ system, runs }) => system === 'a' && runs.length === 2)).toBe(true);
});

it('pages the same arms where the latest tasks fill a page, and where they do not', async () => {
  const db = await testStore();
  const systemOf = (at) => `model-${at % 150}`;
  async function* read() {
    for (let at = 0; at < 600; at++) {
      const runs = [{ dataset: at < 60 ? 'old' : 'news', reported: [{ metric: 'f1', value: 0.5 }] }];
      const record = { system: systemOf(at), framework: null, status: 'completed', started_at: noon(1) + at, runs };
      yield { type: 'task', task: `${at}`, identity: { id: `task-${at}` }, record };
    }
  }
  await importSource(db, { name: 'test', files: [], read }, { tz: 'UTC' });
  const listed = async (query) => (await listArms(db, query)).arms.map(({ system, runs }) => [system, runs.length]);
  const runsOf = (at) => (at % 150 < 60 ? 3 : 4);
  expect(await listed({})).toEqual(Array.from({ length: 100 }, (_, at) => [systemOf(599 - at), runsOf(599 - at)]));
  expect(await listed({ dataset: 'old' })).toEqual(Array.from({ length: 60 }, (_, at) => [systemOf(59 - at), 1]));
});
