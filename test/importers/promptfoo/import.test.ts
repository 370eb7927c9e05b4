import { expect, test } from 'vitest';
import { goalQuery } from '@/lib/services/views/goals/query';
import { datasetView } from '@/lib/services/views/goals/view';
import { jsonLines, readTree } from '../../support/importing';
import { failuresOf, importTree, reportsOf, storedText, testStore } from '../../support/store';
import { column, ERRORED, exported, RESULTS, result, TESTS } from './fixtures';

const figure = (report, id) => report.metrics.find((metric) => metric.id === id || metric.id === `promptfoo.${id}`);
const reports = async (document, name = 'eval.json') => reportsOf(await testStore(), { [name]: document });
const oneColumn = (results, metrics = {}, more = {}) =>
  exported({ results, prompts: [column('terse', metrics)], ...more });

test('each column is a task, and an error is not a failed assertion', async () => {
  const db = await testStore();
  const [terse, chatty] = await reportsOf(db, { 'eval.json': exported() });
  expect(terse).toMatchObject({
    system: 'lab:wren-1b / terse',
    started_at: '2026-03-04T05:06:07.000Z',
    snapshot: {
      model: 'lab:wren-1b',
      framework_version: '0.126.0',
      prompt: 'terse: {{bird}}',
      engine_args: { temperature: 0.2 },
    },
    coverage: [
      { dataset: 'birds', total: 3, planned: 3, recorded: 3, errored: 0, primary_metric: 'promptfoo.success' },
    ],
    judge: null,
  });
  expect(['cost_usd', 'latency_ms', 'tokens_in', 'tokens_out'].map((id) => figure(terse, id).value)).toEqual([
    0.002, 100, 10, 2,
  ]);
  expect(figure(chatty, 'success')).toMatchObject({ value: 0.5, n: 2, value_errors_as_wrong: 1 / 3 });
  expect(await failuresOf(db, chatty.report_id)).toMatchObject([
    {
      item: '1',
      outcome: 'failed',
      input: 'Name it: tern',
      expected: 'tern',
      output: 'crow',
      error: null,
      tags: { habitat: 'coast' },
      explanations: { 'promptfoo.success': 'Expected another bird' },
    },
    { item: '2', outcome: 'errored', error: 'Error: timed out' },
  ]);
});

test("a dataset can be broken down by its tests' metadata, and not by the reasons of failures", async () => {
  const db = await testStore();
  await importTree(db, { 'eval.json': exported() });
  const view = JSON.stringify(await datasetView(db, 'birds', goalQuery.parse({})));
  expect(view).toContain('tag:habitat');
  expect(view).not.toContain('tag:explanation');
});

test('exporting an eval again, with its results in another order, changes nothing', async () => {
  const db = await testStore();
  await importTree(db, { 'a.json': exported() });
  const metadata = { promptfooVersion: '0.126.0', exportedAt: '2027-01-01T00:00:00.000Z' };
  const again = await importTree(db, { 'b.json': exported({ results: RESULTS.toReversed(), metadata }) });
  expect(again).toMatchObject({ added: [], unchanged: [{}, {}] });
});

test("named scores are the viewer's sums over weights, and a derived one stands alone", async () => {
  const results = [true, true, false].map((success, at) =>
    result(0, at, success, { namedScores: { correct: Number(success), even: 0.5 } }),
  );
  const sums = {
    namedScores: { correct: 4, even: 1.5, ratio: 1.2 },
    namedScoresCount: { correct: 3, even: 3 },
    namedScoreWeights: { correct: 5, even: 3 },
  };
  const [report] = await reports(oneColumn(results, sums));
  expect(figure(report, 'correct')).toMatchObject({
    value: 0.8,
    n: 3,
    ci: null,
    direction: 'higher',
    note: expect.stringContaining('weights'),
  });
  expect(figure(report, 'even')).toMatchObject({ value: 0.5, usable: true, direction: null });
  expect(figure(report, 'ratio')).toMatchObject({ value: 1.2, aggregation: 'derived', ci: null });
});

test("a cost or count of 0 and a cache's latency were not measured", async () => {
  const response = { output: 'owl', cached: true, cost: 0, tokenUsage: { prompt: 0, completion: 0, cached: 12 } };
  const [report] = await reports(oneColumn([result(0, 0, true, { cost: 0, response })]));
  expect(report.metrics.map(({ name }) => name)).toEqual(['success', 'score', 'correct']);
  expect(report.coverage).toMatchObject([{ total: 3, planned: 1, limited: true }]);
});

test("a file that lacks results keeps the column's own pass rate", async () => {
  const [report] = await reports(oneColumn([result(0, 0, true)], { testPassCount: 3, testFailCount: 1 }));
  expect(figure(report, 'success')).toMatchObject({
    value: 0.75,
    n: 4,
    usable: false,
    ci: [expect.closeTo(0.3006, 3), expect.closeTo(0.9544, 3)],
  });
  expect(report.notes).toEqual(["The file holds 1 of this column's 4 results."]);
});

test.each([
  ['stated', { repeat: 2 }],
  ['not stated', undefined],
])('repeats, %s, are attempts at one item', async (_, runtimeOptions) => {
  const results = [5, 0, 1, 2, 3, 4].map((index) => result(0, index, index !== 5, { testCase: TESTS[index >> 1] }));
  const [report] = await reports(oneColumn(results, {}, { runtimeOptions }));
  const [once] = await reports(exported());
  expect(report.coverage).toMatchObject([{ recorded: 3, samples: 6 }]);
  expect(figure(report, 'success')).toMatchObject({ value: 2.5 / 3, n: 3 });
  expect(report.snapshot.datasets[0].revision).toBe(once.snapshot.datasets[0].revision);
});

test('other tests under the same description are another revision', async () => {
  const [[one], [other]] = await Promise.all(
    [0, 1].map((at) => reports(oneColumn([result(0, 0, true, { testCase: TESTS[at] })]))),
  );
  expect(one.snapshot.datasets[0].revision).not.toBe(other.snapshot.datasets[0].revision);
});

test('one provider listed twice gives two arms', async () => {
  const settingsWith = async (providers) => {
    const { tasks } = await readTree({
      'eval.json': exported({ prompts: [column('terse'), column('terse')], config: { providers } }),
    });
    return tasks.map(({ record }) => record.runs[0].settings);
  };
  const hot = [{ id: 'lab:wren-1b', config: { temperature: 0 } }, { 'lab:wren-1b': { config: { temperature: 1 } } }];
  expect(await settingsWith(hot)).toMatchObject([{ temperature: 0 }, { temperature: 1 }]);
  expect((await settingsWith('file://providers.yaml')).map(({ column }) => column)).toEqual([undefined, 2]);
});

test('a rubric makes a judge, the same for every column', async () => {
  const judged = (promptIdx, testIdx, value, reason) => {
    const component = { score: Number(reason === 'Fine'), reason, assertion: { type: 'llm-rubric', value } };
    return result(promptIdx, testIdx, reason === 'Fine', {
      testCase: { ...TESTS[testIdx], options: { provider: { id: 'lab:heron-9b' } } },
      gradingResult: { componentResults: [component] },
      namedScores: {},
    });
  };
  const results = [
    judged(0, 0, 'Is polite', 'Fine'),
    judged(0, 1, 'Is short', 'Could not extract JSON from llm-rubric response'),
    judged(1, 0, 'Is polite', 'Fine'),
    result(1, 1, false, ERRORED),
  ];
  const [terse, chatty] = await reports(exported({ results }));
  const judge = { model: 'lab:heron-9b', rubric: 'Is polite\n\nIs short', validated: false };
  expect(terse.judge).toMatchObject({ ...judge, parse_success_rate: 0.5, counts_unparsed: true });
  expect(chatty.judge).toMatchObject({ ...judge, parse_success_rate: 1 });
  expect(figure(terse, 'llm-rubric')).toMatchObject({ value: 0.5, kind: 'llm_judge' });
  expect(figure(terse, 'success').kind).toBe('llm_judge');
});

test('JSON Lines give the same figures, and a torn last line means that the eval is running', async () => {
  const whole = await reports(jsonLines(RESULTS), 'out.jsonl');
  expect(whole.map((report) => [report.system, report.status, figure(report, 'success').fraction])).toEqual([
    ['lab:wren-1b / terse', 'completed', [2, 3]],
    ['lab:wren-1b / chatty', 'completed', [1, 2]],
  ]);
  const [torn] = await reports(jsonLines(RESULTS).slice(0, -20), 'out.jsonl');
  expect(torn).toMatchObject({ status: 'running', coverage: [{ recorded: 2 }] });
});

test("the Node API's summary is read without its wrapper", async () => {
  const [terse] = await reports(exported().results);
  expect(figure(terse, 'success').fraction).toEqual([2, 3]);
});

test('keys in another order make no difference', async () => {
  const db = await testStore();
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  await importTree(db, { 'a.json': exported() });
  expect(await importTree(db, { 'b.json': JSON.stringify(exported(), reversed) })).toMatchObject({
    unchanged: [{}, {}],
  });
});

test('version 2 is read from its table', async () => {
  const chat = JSON.stringify([{ role: 'user', content: 'Name it' }]);
  const cells = [
    { pass: true, score: 1, text: 'owl', prompt: 'Name it' },
    {
      pass: false,
      score: 0,
      text: 'Expected tern\n---\ncrow',
      prompt: chat,
      gradingResult: { reason: 'Expected tern' },
    },
    { pass: false, score: 0, text: 'API error: 500', prompt: 'Name it' },
  ];
  const table = {
    head: { prompts: [{ raw: 'Name it', display: 'terse', provider: 'lab:wren-1b' }] },
    body: cells.map((cell, at) => ({ vars: [String(at)], outputs: [cell] })),
  };
  const db = await testStore();
  const [report] = await reportsOf(db, {
    'output.json': { results: { version: 2, results: [{ provider: {} }], table } },
  });
  expect(await failuresOf(db, report.report_id)).toMatchObject([
    { item: '1', input: [{ role: 'user', content: 'Name it' }], output: 'crow' },
    { item: '2', error: 'API error: 500' },
  ]);
});

test('a cut export stores nothing and names the cause', async () => {
  const { added, skipped } = await importTree(await testStore(), {
    'eval.json': JSON.stringify(exported()).slice(0, 1500),
  });
  expect(added).toEqual([]);
  expect(skipped).toMatchObject([{ failed: true, reason: expect.stringContaining('ends too early') }]);
});

test('no secret is stored or printed', async () => {
  const db = await testStore();
  const id = 'https://u:MARKER1@host/chat?api_key=MARKER2';
  const config = { apiKey: 'MARKER3', headers: { 'X-Team': 'MARKER4' }, body: { password: 'MARKER5' } };
  const error = 'Error: 401 for api_key=MARKER6\n    at call (/home/MARKER7/app.js:1:1)';
  const testCase = {
    ...TESTS[0],
    metadata: { access_token: 'MARKER8' },
    options: { provider: { id: 'judge', config } },
  };
  const document = exported({
    prompts: [{ ...column('terse', {}, id), config }],
    results: [result(0, 0, true, { testCase, provider: { id } }), result(0, 1, false, { ...ERRORED, error })],
    config: {
      providers: [{ id, config }],
      env: { ANY: 'MARKER9' },
      basePath: '/home/MARKER10',
      tags: { api_key: 'MARKER11' },
    },
  });
  const outcome = await importTree(db, { 'eval.json': document });
  expect(outcome.added).toHaveLength(1);
  expect((await storedText(db)) + JSON.stringify(outcome)).not.toMatch(/MARKER\d+/);
});

test('an upper-case extension and numbers written as text change nothing', async () => {
  const asText = RESULTS.map((own) => ({
    ...own,
    ...Object.fromEntries(
      ['testIdx', 'promptIdx', 'score', 'cost', 'latencyMs', 'failureReason'].map((key) => [key, String(own[key])]),
    ),
  }));
  const samplesOf = async (tree) => (await readTree(tree, { dataset: 'birds' })).tasks.map(({ samples }) => samples);
  const plain = await samplesOf({ 'eval.json': exported() });
  expect(plain.flat()).toHaveLength(6);
  expect(await samplesOf({ 'EVAL.JSON': exported({ results: asText }) })).toEqual(plain);
  expect(await samplesOf({ 'EVAL.JSONL': jsonLines(asText) })).toEqual(plain);
});

test("the order of a test's variables makes no other revision", async () => {
  const revisionOf = async (vars) => {
    const results = [result(0, 0, true, { testCase: { ...TESTS[0], vars } })];
    return (await readTree({ 'eval.json': exported({ results }) })).tasks[0].record.runs[0].revision;
  };
  const revision = await revisionOf({ bird: 'owl', place: 'wood' });
  expect(await revisionOf({ place: 'wood', bird: 'owl' })).toBe(revision);
  expect(await revisionOf({ place: 'coast', bird: 'owl' })).not.toBe(revision);
});
