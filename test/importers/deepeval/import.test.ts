import { expect, test } from 'vitest';
import { readTree } from '../../support/importing';
import { expectRefused, figure, fuzzFolder, imported } from '../../support/run-folders';
import { relationOf } from '../../support/sameness';
import { importTree, testStore } from '../../support/store';
import { testCase, testRun } from './fixture';

const cases = [
  testCase(0, [{ score: 0.9 }], { tokenCost: 0.02, completionTime: 1.5, retrievalContext: ['Terns migrate.'] }),
  testCase(1, [{ score: 0.3, reason: 'It invents a date.' }]),
  testCase(2, [{ score: null, error: 'The judge wrote no JSON.' }]),
  testCase(3, [{ score: 0.6 }]),
];

test('a test case fails by its metrics, and a metric that broke fails it without a score', async () => {
  const { report, failures } = await imported({ 'run.json': testRun(cases) });
  expect(report.system).toBe('wren');
  expect(figure(report, 'success')).toMatchObject({ value: 0.5, n: 4, kind: 'llm_judge' });
  expect(figure(report, 'Faithfulness')).toMatchObject({ value: expect.closeTo(0.6), n: 3, direction: 'higher' });
  expect(figure(report, 'Faithfulness').ci).toEqual([0, 1]);
  expect(figure(report, 'latency_ms').value).toBe(1500);
  expect(figure(report, 'cost_usd').value).toBe(0.02);
  expect((await failures()).map(({ item }) => item).sort()).toEqual(['test_case_1', 'test_case_2']);
  expect(report.notes.join()).toContain('deepeval counts those test cases as failed');

  const [{ samples, record }] = (await readTree({ 'run.json': testRun(cases) })).tasks;
  expect(samples[1].explanations['deepeval.success']).toBe('Faithfulness is 0.3, against 0.5. It invents a date.');
  expect(samples[0].turns[0].content).toMatchObject([{ text: 'Terns migrate.' }]);
  expect(record.judges).toMatchObject([{ model: 'owl', parse_success_rate: 0.75 }]);
});

test('the copies of a run are one report, dated by the one with a time in its name', async () => {
  const db = await testStore();
  const result = await importTree(db, {
    '.deepeval/.latest_test_run.json': { testRunData: testRun(cases) },
    '.deepeval/.latest_run_full.json': testRun(cases),
    '.deepeval/.deepeval-cache.json': { test_cases_lookup_map: {} },
    '.deepeval/.temp_test_run_data.json': testRun(cases.slice(0, 1)),
    'results/test_run_20260301_093000': testRun(cases),
  });
  expect([result.added.length, result.unchanged.length, result.skipped.length, result.ok]).toEqual([1, 2, 2, true]);
  const { report } = await imported({ 'test_run_20260301_093000.json': testRun(cases) });
  expect(new Date(report.started_at).toISOString()).toBe('2026-03-01T09:30:00.000Z');
});

test('two runs that name no model are never pooled', async () => {
  const unnamed = (runDuration) => testRun(cases, { hyperparameters: {}, runDuration });
  const { reports } = await imported({ 'a.json': unnamed(1), 'b.json': unnamed(2) });
  expect(new Set(reports.map(({ system }) => system)).size).toBe(2);
  expect((await imported({ 'a.json': unnamed(1) }, { system: 'mine' })).report.system).toBe('mine');
});

test("a metric's verdicts tell which way is better", async () => {
  const metrics = [
    { name: 'Bias', score: 0, threshold: 0, success: true },
    { name: 'Leaks', score: 0.1, success: true },
    { name: 'Toxicity', score: 0.9, success: true },
  ];
  const { report } = await imported({ 'run.json': testRun([testCase(0, metrics)]) });
  expect(metrics.map(({ name }) => figure(report, name).direction)).toEqual(['lower', 'lower', 'higher']);
});

test('items are known by their question: a shared name parts none, and a question asked twice is one', async () => {
  const named = [0, 1, 0].map((order) => testCase(order, [{ score: 1 }], { name: 'test_chat' }));
  const [{ samples }] = (await readTree({ 'run.json': testRun(named) })).tasks;
  expect(samples.map(({ item, repeat }) => `${item} ${repeat}`)).toEqual([
    'test_chat 0',
    'test_chat (#2) 0',
    'test_chat 1',
  ]);
});

test('conversations, traced components and the files of 2023 are read', async () => {
  const turns = ['user', 'assistant', 'user', 'assistant'].map((role, order) => ({ role, content: `Turn ${order}` }));
  const talk = { name: 'talk', success: true, turns, metricsData: [{ name: 'Turn Relevancy', score: 1 }] };
  const llmSpans = [{ name: 'draft', inputTokenCount: 40, metricsData: [{ name: 'Faithfulness', score: 0.2 }] }];
  const run = testRun([testCase(0, [{ score: 1 }], { trace: { llmSpans } })], { conversationalTestCases: [talk] });
  const early = { name: 't', input: 'Q', success: false, metricsMetadata: [{ metric: 'Bias', score: 0.7 }] };
  const { tasks } = await readTree({ 'a.json': run, '20231201_101500': { testFile: 'test_a.py', testCases: [early] } });
  expect(tasks[0].samples).toMatchObject([{ dataset: 'test_a.py', scores: { 'deepeval.Bias': 0.7 } }]);
  expect(tasks[1].samples).toMatchObject([
    { scores: { 'deepeval.Faithfulness': 1, 'deepeval.Faithfulness:draft': 0.2, tokens_in: 40 } },
    { input: 'Turn 0', output: 'Turn 3', scores: { 'deepeval.Turn Relevancy': 1 } },
  ]);
});

const criteria = (text, steps) => ({
  verboseLogs: `Criteria:\n${text} \n \nEvaluation Steps:\n${steps} \n \nRubric:\nNone`,
});
const run = (metric = {}, parameters = {}) => ({
  'run.json': testRun([testCase(0, [{ score: 1, ...criteria('Is it kind?', '[a]'), ...metric }])], {
    hyperparameters: { model: 'wren', ...parameters },
  }),
});

test.each([
  ['a repeat', criteria('Is it kind?', '[b]'), { seed: '4' }],
  ['another arm', {}, { chunk_size: '200' }],
  ['another test', { threshold: 0.8 }, {}],
  ['another test', { strictMode: true }, {}],
  ['another test', { evaluationModel: 'tern' }, {}],
  ['another test', criteria('Is it short?', '[a]'), {}],
])('%s: %j %j', async (relation, metric, parameters) => {
  expect(await relationOf(run(), run(metric, parameters))).toBe(relation);
});

test('a damaged test run is refused', async () => {
  await expectRefused(
    { '.deepeval/.latest_test_run.json': { testRunData: testRun(cases) } },
    '.deepeval/.latest_test_run.json',
  );
  await expectRefused({ 'run.json': testRun(cases) }, 'run.json');
  await fuzzFolder({ 'run.json': testRun(cases) }, 25);
});
