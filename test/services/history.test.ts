import { expect, test } from 'vitest';
import { compare } from '@/lib/services/views/compare/compare';
import { datasetView } from '@/lib/services/views/goals/view';
import { history } from '@/lib/services/views/history/history';
import { listSystems } from '@/lib/services/views/history/systems';
import { overview } from '@/lib/services/views/overview/overview';
import { addArm, rightOn } from '../support/arms';
import { addTask, importTree, testStore } from '../support/store';

const day = (number) => Date.UTC(2026, 2, number);
const night = (db, number, correct, more = {}) =>
  addArm(db, 'bot', { correct }, { id: `night-${number}`, started_at: day(number), ...more });
const seriesOf = async (db, query = {}) => (await history(db, { system: 'bot', tz: 'UTC', ...query })).series;
const regressionsOf = async (db, query = {}) => (await overview(db, { tz: 'UTC', ...query })).regressions.found;

test('a nightly job of nine items: when it broke, what changed, and that its outputs are one error', async () => {
  const db = await testStore();
  for (const [at, right] of [5, 4, 8, 6, 0, 0, 0, 0, 0].entries()) {
    const samples = rightOn(9, right).map((correct, item) => ({
      output: right === 0 ? 'Error: the sandbox could not be started, so nothing was run.' : `Answer ${item}`,
      scores: { correct },
    }));
    await addTask(db, {
      id: `night-${at + 1}`,
      system: 'bot',
      started_at: day(at + 1),
      samples,
      snapshot: { image: at < 4 ? 'v1' : 'v2' },
    });
  }
  for (const at of [10, 11])
    await addArm(
      db,
      'bot',
      { matched: rightOn(9, 3) },
      { id: `night-${at}`, started_at: day(at), run: { test: { scorer: 'match' } } },
    );

  const [broke, rescored] = await seriesOf(db);
  expect(broke).toMatchObject({ axis: 'date', evidence: 'paired', trend: 'worse' });
  expect(broke.summary).toMatch(/^It fell from 0.639 to 0.000 at 2026-03-05 00:00 .* for 5 runs\.$/);
  expect(broke.points.map(({ changed }) => changed.join())).toEqual(['', '', '', '', 'image', '', '', '', '']);
  expect(broke.changes).toMatchObject([
    {
      ...{ from: 'night-4', to: 'night-5', broken: 'same_output', turned: { lower: 6, higher: 0, shared: 9 } },
      settings: [{ path: 'image', before: 'v1', after: 'v2' }],
    },
  ]);
  expect(rescored).toMatchObject({ metric: 'matched', changes: [] });
  expect(await regressionsOf(db)).toMatchObject([{ system: 'bot', recovered: false, change: { to: 'night-5' } }]);
  expect(await regressionsOf(db, { from: '2026-03-05' })).toHaveLength(1);
  expect(await regressionsOf(db, { from: '2026-03-06' })).toEqual([]);
  expect(await regressionsOf(db, { to: '2026-03-04' })).toEqual([]);
});

const CURVE = { 128: 0.02, 1000: 0.2, 9000: 0.34, 20000: 0.4, 103000: 0.31, 110000: 0.33 };

function harnessFiles(argsOf) {
  const file = (model, shots, step, acc) => ({
    results: {
      cloze: { ppl: 10 / acc, ppl_stderr: 1, acc, acc_stderr: 0.0065 },
      riddles: { acc: 0.5, acc_stderr: 0.02 },
    },
    versions: { cloze: 0, riddles: 0 },
    config: { model: 'hf-causal', model_args: argsOf(model, step), num_fewshot: shots },
  });
  return Object.fromEntries(
    ['small', 'large'].flatMap((model) =>
      [0, 5].flatMap((shots) =>
        Object.entries(CURVE).map(([step, acc]) => [
          `${model}-${shots}-${step}.json`,
          JSON.stringify(file(model, shots, step, model === 'large' ? 0.1 + Number(step) / 3e5 : acc - shots / 1000)),
        ]),
      ),
    ),
  );
}

test.each([
  ['a revision', (model, step) => `pretrained=lab/${model},revision=step${step}`],
  ['its own name', (model, step) => `pretrained=lab/${model}/checkpoint-${step}`],
  ['a name with global_step', (model, step) => `pretrained=lab/${model}/global_step_${step}`],
])('checkpoints under %s make one curve for each model and shot count', async (_, argsOf) => {
  const db = await testStore();
  await importTree(db, harnessFiles(argsOf));
  expect((await listSystems(db)).systems.map(({ name, tasks }) => `${name} ${tasks}`).sort()).toEqual([
    'lab/large 12',
    'lab/small 12',
  ]);
  const series = await seriesOf(db, { system: 'lab/small', with: 'lab/large', dataset: 'cloze' });
  expect(series.map(({ system, label, trend }) => `${system} ${label} ${trend === 'worse'}`).sort()).toEqual([
    ...['lab/large shots=0 false', 'lab/large shots=5 false', 'lab/small shots=0 true', 'lab/small shots=5 true'],
  ]);
  const zeroShot = (await seriesOf(db, { system: 'lab/small' })).slice(0, 2).find(({ label }) => label === 'shots=0');
  expect(zeroShot.points.map(({ step, changed }) => [step, changed])).toEqual(
    Object.keys(CURVE).map((step) => [Number(step), []]),
  );
  expect(zeroShot.summary).toMatch(
    /^Best at step 20,000 \(0.400\)\. The last checkpoint, step 110,000 \(0.330\), is really behind/,
  );

  const means = await seriesOf(db, {
    system: 'lab/small',
    suite: 'cloze,riddles',
    metric: 'lm-evaluation-harness.acc',
  });
  expect(means.find(({ label }) => label === 'shots=0').points.at(-1).value).toBeCloseTo((0.33 + 0.5) / 2);
  const { arms } = (await datasetView(db, 'riddles', { latest: true })).groups[0];
  const lastTasks = series.map(({ points }) => points.at(-1).task_id);
  expect(arms.map(({ task_id }) => lastTasks.includes(task_id))).toEqual([true, true]);
});

test("a table's step gives the axis, and a lucky best checkpoint is no decline", async () => {
  const db = await testStore();
  const rows = [60, 66, 61, 60].flatMap((right, at) =>
    rightOn(100, right).map((correct, item) => `bot,news,${at * 100},${item},${correct}`),
  );
  await importTree(db, { 'run.csv': ['system,dataset,step,item,correct', ...rows].join('\n') });
  const [series] = await seriesOf(db);
  // Six items against none is p = 1/32 alone, and the best was picked among three.
  expect(series).toMatchObject({ axis: 'step', trend: 'steady', peak: { behind: false, p: expect.closeTo(3 / 32) } });
});

test('settings that alternate are separate series, and a commit on every run marks nothing', async () => {
  const db = await testStore();
  for (let at = 1; at <= 8; at++)
    await night(db, at, rightOn(50, at % 2 ? 45 : 20), { snapshot: { shots: at % 2, commit: `c${at}` } });
  const series = await seriesOf(db);
  expect(series.map(({ label, trend }) => `${label} ${trend}`)).toEqual(['shots=0 steady', 'shots=1 steady']);
  expect(series.flatMap(({ points }) => points.flatMap(({ changed }) => changed))).toEqual([]);
});

test('a smoke run is shown and tested by nothing, and a dip that ended has recovered', async () => {
  const db = await testStore();
  for (const [at, right] of [45, 45, 45, 10, 10, 45, 45, 45].entries()) await night(db, at + 1, rightOn(50, right));
  await night(db, 9, rightOn(10, 0));
  const [series] = await seriesOf(db);
  expect(series.points.at(-1).partial).toBe(true);
  expect(series.changes.map(({ to }) => to)).toEqual(['night-4', 'night-6']);
  expect(await regressionsOf(db)).toMatchObject([{ recovered: true }]);
});

test('a suite joins the tasks of one day, and pairs their items', async () => {
  const db = await testStore();
  for (let at = 1; at <= 6; at++)
    for (const dataset of ['a', 'b'])
      await night(db, at, rightOn(50, at > 3 ? 36 : 40), { id: `${dataset}-${at}`, dataset });
  expect(await seriesOf(db, { suite: 'all' })).toMatchObject([
    { dataset: '2 datasets', evidence: 'paired', changes: [{ to: 'a-4', difference: expect.closeTo(-0.08) }] },
  ]);
});

test('an arm is not averaged across a change, and its ranking says so', async () => {
  const db = await testStore();
  for (const [at, right] of [45, 10, 12].entries()) await night(db, at + 1, rightOn(50, right));
  await addArm(db, 'other', { correct: rightOn(50, 11) });
  const { groups, notes } = await datasetView(db, 'news');
  expect(groups[0].arms.find(({ system }) => system === 'bot')).toMatchObject({
    value: 0.22,
    runs: ['night-3', 'night-2'],
    runs_before_change: ['night-1'],
  });
  expect(notes).toContain('The score of bot really changed, so 1 earlier run is left out.');
  expect((await compare(db, { a: 'night-3', b: 'other', scope: 'arm' })).a.runs).toEqual(['night-3', 'night-2']);
});

test('repeats in one task, and runs that started together, pool however they differ', async () => {
  const db = await testStore();
  for (const right of [45, 10]) await night(db, 1, rightOn(50, right), { id: `seed-${right}` });
  const samples = [45, 10].flatMap((right, repeat) =>
    rightOn(50, right).map((correct, item) => ({ item: `${item}`, repeat, scores: { correct } })),
  );
  await addTask(db, { system: 'twice', samples });
  expect((await datasetView(db, 'news')).groups[0].arms.map(({ value }) => value)).toEqual([0.55, 0.55]);
});

test('trying a worse setting once is no regression', async () => {
  const db = await testStore();
  for (const [at, right] of [45, 10].entries())
    await night(db, at + 1, rightOn(50, right), { snapshot: { shots: at } });
  expect((await seriesOf(db))[0].changes).toHaveLength(1);
  expect(await regressionsOf(db)).toEqual([]);
});

test('an unknown system, dataset or metric is refused by name', async () => {
  const db = await testStore();
  await night(db, 1, rightOn(5, 4));
  await expect(seriesOf(db, { system: 'bott' })).rejects.toThrow('"bott". The nearest is "bot"');
  await expect(seriesOf(db, { with: 'nobody' })).rejects.toThrow('"nobody"');
  await expect(seriesOf(db, { dataset: 'new' })).rejects.toThrow('"new". The nearest is "news"');
  await expect(seriesOf(db, { metric: 'corect' })).rejects.toThrow('"corect". The nearest is "correct"');
});
