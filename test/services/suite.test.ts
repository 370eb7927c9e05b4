import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contrastOfSuites, drawArms, SHAPES, seeded, suiteOf } from '@/bench/simulation-model';
import { foldParts } from '@/lib/domain/benchmarks';
import { contrastOfMeans } from '@/lib/services/reading/suites/mean';
import { checkGate } from '@/lib/services/views/gates/check';
import { exportRanking } from '@/lib/services/views/goals/export';
import { listGoals } from '@/lib/services/views/goals/list';
import { datasetView, goalView } from '@/lib/services/views/goals/view';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { compareSystems } from '@/lib/services/views/suites/compare-systems';
import { suite } from '@/lib/services/views/suites/suite';
import { testMargin } from '@/lib/stats/contrast';
import { shareEstimate, statedEstimate } from '@/lib/stats/estimate';
import { boundsThroughThird } from '@/lib/stats/mean-bound';
import evidence from '../stats/evidence.json';
import { define, rightOn } from '../support/arms';
import { addTask, importTree, scored, testStore } from '../support/store';

/** One task with a stated value on each dataset: an accuracy on 1,000 items, or a whole reported value. */
function addValues(db, system, values, { settings, ...more } = {}) {
  const runs = Object.entries(values).map(([dataset, value]) => ({
    dataset,
    settings,
    reported: [typeof value === 'number' ? { metric: 'accuracy', value, n: 1000 } : value],
  }));
  return addTask(db, { system, runs, ...more });
}

const rows = ({ systems }, field?) => Object.fromEntries(systems.map((row) => [row.label, field ? row[field] : row]));
const near = (value) => expect.closeTo(value, 9);
const SUBJECTS = ['anatomy', 'law', 'virology'].map((subject) => `hendrycksTest-${subject}`);
const onSubjects = (value) => Object.fromEntries(SUBJECTS.map((name) => [name, value]));

describe('the mean', () => {
  test('matches the reference value and interval', async () => {
    const db = await testStore();
    const [{ values, standard_errors, mean, ci }] = evidence.suite;
    await addValues(
      db,
      'a',
      Object.fromEntries(
        values.map((value, at) => [`d${at}`, { metric: 'accuracy', value, stderr: standard_errors[at] }]),
      ),
    );
    expect((await suite(db)).systems).toMatchObject([{ value: near(mean), ci: ci.map(near) }]);
  });

  test('takes percentages, stated ranges and lower-is-better to 0..1, and leaves out a metric with no range', async () => {
    const db = await testStore();
    await define(db, {
      metrics: { rating: { better: 'higher', range: [1, 5] }, wrong: { better: 'lower', range: [0, 1] } },
    });
    await addValues(db, 'a', {
      percent: { metric: 'accuracy', value: 80 },
      rated: { metric: 'rating', value: 2 },
      errors: { metric: 'wrong', value: 0.1 },
      text: { metric: 'perplexity', value: 12 },
    });
    const answer = await suite(db, { weights: 'rated:2' });
    expect(answer.systems[0]).toMatchObject({
      value: near((0.8 + 2 * 0.25 + 0.9) / 4),
      ci: null,
      values: [0.1, 80, 2, 12],
    });
    expect(answer.columns.map(({ share }) => share)).toEqual([0.25, 0.25, 0.5, 0]);
    expect(answer.reasons.join(' ')).toContain('The mean leaves out text');
  });

  test("counts a benchmark's parts once, in the suite and in the matrix", async () => {
    const db = await testStore();
    await addValues(db, 'scholar', { ...onSubjects(0.7), maths: 0.2 });
    await addValues(db, 'solver', { ...onSubjects(0.6), maths: 0.5 });
    await addValues(db, 'partial', { [SUBJECTS[0]]: 0.9, maths: 0.9 });
    const answer = await suite(db);
    expect(rows(answer, 'value')).toEqual({ solver: near(0.55), scholar: near(0.45), partial: null });
    expect(rows(answer).partial).toMatchObject({ status: 'out', missing: SUBJECTS.slice(1) });
    expect(answer).toMatchObject({ recommended: 'solver', evidence: 'unpaired' });
    expect((await suite(db, { unfold: true, datasets: 'hendrycksTest-*,maths' })).leader).toBe('scholar');

    const grid = await matrix(db);
    expect(grid.columns.map(({ key }) => key).sort()).toEqual(['hendrycksTest-*', 'maths']);
    const at = grid.columns.findIndex(({ parts }) => parts.length === 3);
    expect(grid.rows.map(({ cells, gaps }) => cells[at]?.value ?? gaps[0].reason)).toEqual([
      near(0.7),
      near(0.6),
      'parts missing',
    ]);
    expect((await matrix(db, { expand: 'hendrycksTest-*' })).columns).toHaveLength(5);
  });

  test.each([
    ['mmlu', 'mmlu_law', 'mmlu_art'],
    ['birds:_average', 'birds:owl', 'birds:jay'],
  ])('counts %s once, without its parts', async (whole, one, other) => {
    const db = await testStore();
    for (const system of ['a', 'b'])
      await addValues(db, system, { [whole]: 0.3, [one]: 0.2, [other]: 0.4, maths: 0.9 });
    expect(rows(await suite(db), 'value')).toEqual({ a: near(0.6), b: near(0.6) });
  });

  test('folds no datasets that only share an opening', () => {
    const apart = [
      'arc_easy',
      'arc_challenge',
      'mmlu',
      'mmlu_pro',
      'mmlu_redux',
      'leaderboard_ifeval',
      'leaderboard_mmlu_pro',
    ];
    expect(foldParts(apart).map(({ name }) => name)).toEqual(apart);
  });

  test('refuses a dataset or a weight that it does not know', async () => {
    const db = await testStore();
    await addValues(db, 'a', { maths: 0.5, code: 0.5 });
    await expect(suite(db, { datasets: 'math,code' })).rejects.toThrow(/no dataset "math".*maths/);
    await expect(suite(db, { weights: 'cod:2' })).rejects.toThrow(/"cod" is not in the suite/);
  });
});

describe('rows', () => {
  test('take the way that most systems share, never the best', async () => {
    const db = await testStore();
    for (const system of ['a', 'b']) await addValues(db, system, { quiz: 0.5, maths: 0.5 }, { settings: { shots: 5 } });
    await addValues(db, 'a', { quiz: 0.9 }, { settings: { shots: 0 } });
    await addValues(db, 'b', { maths: 0.9 }, { settings: { shots: 5, prompt: 'a' } });
    expect(rows(await suite(db), 'value')).toEqual({ a: 0.5, b: 0.5 });
  });

  test("keep a system's own settings and checkpoints apart", async () => {
    const db = await testStore();
    await addValues(db, 'a', { quiz: 0.5, maths: 0.7 }, { settings: { dtype: 'bf16' } });
    await addValues(db, 'a', { quiz: 0.4, maths: 0.6 }, { settings: { dtype: 'int4' } });
    await addValues(db, 'b', { quiz: 0.9 }, { step: 1 });
    await addValues(db, 'b', { maths: 0.9 }, { step: 2 });
    expect(rows(await suite(db), 'value')).toEqual({
      'a (dtype=bf16)': near(0.6),
      'a (dtype=int4)': near(0.5),
      'b (step=1)': null,
      'b (step=2)': null,
    });
  });

  test('say what each keeps of a baseline and where it loses, with no n', async () => {
    const db = await testStore();
    await importTree(db, {
      'scores.csv': 'system,dataset,accuracy\nfull,x,0.8\nfull,y,0.4\nsmall,x,0.7\nsmall,y,0.44\n',
    });
    const answer = await suite(db, { baseline: 'full' });
    expect(rows(answer).small).toMatchObject({
      difference: near(-0.03),
      retained: near(0.95),
      versus: { wins: 1, losses: 1, worst: { column: 'x' } },
    });
    expect(answer).toMatchObject({ front_runner: 'full', recommended: null });
    expect(answer.reasons[0]).toContain('small keeps 95% of its mean');
  });
});

test('a goal with combine: mean pairs items, weighs cost and has one verdict', async () => {
  const db = await testStore();
  for (const [system, right, cost] of [
    ['big', 300, 0.01],
    ['small', 299, 0.001],
  ])
    for (const dataset of ['x', 'y'])
      await addTask(db, {
        system,
        dataset,
        samples: scored({ correct: rightOn(400, right), cost_usd: Array(400).fill(cost) }),
      });
  await define(db, { goals: { g: { datasets: ['x', 'y'], decides: 'correct', combine: 'mean', weights: { x: 3 } } } });
  const view = await goalView(db, 'g');
  expect(view.suite).toMatchObject({
    leader: 'big',
    recommended: 'small',
    evidence: 'paired',
    columns: [{ share: 0.75 }, { share: 0.25 }],
  });
  expect(rows(view.suite).small.weighed).toEqual([near(0.001)]);
  expect((await goalView(db, 'g', { limits: 'cost_usd:0.005' })).suite.leader).toBe('small');
  expect((await listGoals(db)).goals[0].groups).toMatchObject([{ recommended: 'small' }]);
  expect(exportRanking(view, 'md')).toContain('small is recommended');
  expect(exportRanking(view, 'csv').trim().split('\n')).toHaveLength(3);

  await define(db, { goals: { g: { datasets: ['x', 'y', 'z'], decides: 'correct', combine: 'mean' } } });
  expect(rows((await goalView(db, 'g')).suite, 'missing')).toEqual({ big: ['z'], small: ['z'] });
  await expect(
    define(db, { goals: { g: { datasets: ['x'], decides: 'correct', weights: { x: 2 } } } }),
  ).rejects.toThrow('combine');
});

test("a gate requires a suite's mean, and fails on a missing part", async () => {
  const db = await testStore();
  await addValues(db, 'old', { ...onSubjects(0.7), maths: 0.5 }, { id: 'old' });
  await addValues(db, 'new', { ...onSubjects(0.7), maths: 0.48 }, { id: 'new' });
  await addValues(db, 'cut', { [SUBJECTS[0]]: 0.9, maths: 0.9 }, { id: 'cut' });
  async function check(id, condition) {
    await define(db, { gates: { g: { require: [{ datasets: ['hendrycksTest-*', 'maths'], ...condition }] } } });
    return (await checkGate(db, 'g', id)).checks[0];
  }
  expect(await check('new', { at_least: 0.59 })).toMatchObject({ passed: true, value: near(0.59) });
  expect((await check('new', { at_least: 0.6 })).passed).toBe(false);
  expect(await check('new', { no_worse_than: 'old', margin: 0.05 })).toMatchObject({
    passed: true,
    baseline: { difference: near(-0.01) },
  });
  expect(await check('new', { no_worse_than: 'old', margin: 0.02 })).toMatchObject({
    passed: false,
    reason: expect.stringContaining('not shown'),
  });
  expect((await check('new', { no_worse_than: 'cut', margin: 0.9 })).passed).toBe(false);
  expect(await check('cut', { at_least: 0.1 })).toMatchObject({ passed: false, value: null });
  await expect(check('new', { at_least: 60 })).rejects.toThrow('from 0 to 1');
});

test('two systems, or two tasks of one arm, are compared on all that they share', async () => {
  const db = await testStore();
  await addValues(db, 'a', { x: 0.5, y: 0.5, only: 0.5 }, { id: 'a1', settings: { shots: 0 } });
  await addValues(db, 'b', { x: 0.7, y: 0.49 }, { id: 'b1', settings: { shots: 5 } });
  const comparison = await compareSystems(db, { a: 'a', b: 'b' });
  expect(comparison.columns.map(({ name, verdict }) => [name, verdict])).toEqual([
    ['x', 'better'],
    ['y', 'inconclusive'],
  ]);
  expect(comparison.mean).toMatchObject({ difference: near(0.095), verdict: 'better', evidence: 'unpaired' });
  expect(comparison.reasons[0]).toContain('shots (5 against 0)');
  await addValues(db, 'a', { x: 0.3, y: 0.3 }, { id: 'a2', settings: { shots: 0 } });
  expect((await compareSystems(db, { a: 'a1', b: 'a2' })).mean.difference).toEqual(near(-0.2));
  await expect(compareSystems(db, { a: 'a', b: 'nobody' })).rejects.toThrow('no system or task');
});

test('settings that differ are shown, named in the headline, filtered on and fixed in a goal', async () => {
  const db = await testStore();
  await addValues(db, 'a', { quiz: 0.7 }, { settings: { shots: 5, revision: 'r1', top_p: 1 } });
  await addValues(db, 'b', { quiz: 0.6 }, { settings: { shots: 0, revision: 'r2', top_p: 1 } });
  const [group] = (await datasetView(db, 'quiz')).groups;
  expect(group).toMatchObject({
    differing: ['shots'],
    arms: [{ settings: { shots: '5' } }, { settings: { shots: '0' } }],
  });
  expect(group.reasons[0]).toContain('The two differ in shots (5 against 0).');
  expect((await matrix(db)).rows.map(({ settings }) => settings)).toEqual([{ shots: '5' }, { shots: '0' }]);
  expect((await matrix(db, { settings: 'shots:0' })).rows.map(({ label }) => label)).toEqual(['b']);

  await define(db, { goals: { g: { datasets: ['quiz'], decides: 'accuracy', settings: { shots: 0 } } } });
  expect((await goalView(db, 'g')).groups).toMatchObject([{ leader: 'b', differing: [] }]);
  expect((await goalView(db, 'g', { settings: '(any)' })).groups[0].leader).toBe('a');
  expect((await goalView(db, 'g', { settings: 'shots:3' })).notes).toContain('quiz has no runs with shots:3 yet.');
});

test('the bound through a third system passes only what its own test passes, and on shares all of that', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 1e9 }),
      fc.constantFrom(...SHAPES),
      fc.integer({ min: 1, max: 30 }),
      (seed, shape, points) => {
        const [random, margin] = [seeded(seed), points / 100];
        const drawn = suiteOf([20, 40].map((items) => drawArms({ shape, items, candidates: 3 }, 0.02, random)));
        const [third, ...rows] = drawn.map(({ basis }) => basis);
        const toRows = rows.map((row) => contrastOfSuites(third, row));
        const follows = boundsThroughThird('higher', margin, 0.025)(toRows[0], toRows[1]);
        const holds = testMargin(contrastOfSuites(rows[0], rows[1]), 'higher', margin).p <= 0.025;
        return shape.name.startsWith('0/1') ? follows === holds : holds || !follows;
      },
    ),
    { seed: 15, numRuns: 300 },
  );
});

test('the bound also holds where some datasets are paired and others give a share or a standard error', () => {
  const terms = [1, 2, 1].map((weight) => ({ weight, factor: 1 }));
  let passed = 0;
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e9 }), fc.integer({ min: 1, max: 30 }), (seed, points) => {
      const [random, margin] = [seeded(seed), points / 100];
      const [third, a, b] = drawArms({ shape: SHAPES[0], items: 60, candidates: 2 }, 0.02, random).map(({ basis }) => ({
        terms,
        bases: [
          basis,
          { scores: null, estimate: shareEstimate(Math.round(60 + 20 * random()) / 100, 100, 1) },
          { scores: null, estimate: statedEstimate(0.6 + 0.1 * random(), 0.05 * random(), 80) },
        ],
      }));
      const toRows = [a, b].map((row) => contrastOfMeans(third, row));
      const follows = boundsThroughThird('higher', margin, 0.025)(toRows[0], toRows[1]);
      const holds = testMargin(contrastOfMeans(a, b), 'higher', margin).p <= 0.025;
      passed += Number(follows);
      return follows === holds;
    }),
    { seed: 15, numRuns: 300 },
  );
  expect(passed).toBeGreaterThan(50);
});
