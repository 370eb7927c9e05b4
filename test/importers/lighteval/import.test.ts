import path from 'node:path';
import { expect, test } from 'vitest';
import { importPaths } from '@/lib/services/writing/import/import';
import { readPaths, readTree, writeTree } from '../../support/importing';
import { parquetOf } from '../../support/parquet';
import { relationOf } from '../../support/sameness';
import { testStore } from '../../support/store';

const STAMP = '2026-03-01T09-30-00.000001';
const RESULTS = `results/lab/wren/results_${STAMP}.json`;
const detailsName = (task) => `details/lab/wren/${STAMP}/details_${task}_${STAMP}.parquet`;
const EM = { metric_name: 'em', higher_is_better: true, corpus_level_fn: 'mean', sample_level_fn: 'Match(strip=True)' };
const CONFIG = { hf_repo: 'lab/birds', evaluation_splits: ['test'], metrics: [EM], effective_num_docs: -1 };

const results = ({ general = {}, model = {}, config = {}, key = 'birds|0' } = {}) => ({
  [RESULTS]: {
    config_general: { start_time: 5, model_name: 'lab/wren', model_config: { dtype: 'float16', ...model }, ...general },
    results: { [key]: { em: 0.5, em_stderr: 0.5 }, all: { em: 0.5 } },
    config_tasks: { [key]: { ...CONFIG, ...config } },
  },
});
const row = (id, em, model_response) => ({
  doc: { id, query: `Bird ${id}?`, choices: ['owl', 'jay'], gold_index: 1 },
  metric: { em },
  model_response,
});
const DETAILS = parquetOf([
  row('7', 1, { text: ['jay'], reasonings: ['It is blue.'], input_tokens: [1, 2, 3], output_tokens: [[4, 5]] }),
  row('2', 0, { text: [], logprobs: [-1, -2, 0, 0] }),
]);

test('details give samples and n, also where only the results are named', async () => {
  const root = writeTree({ ...results(), [detailsName('birds|0')]: DETAILS });
  const [{ record, samples }] = (await readPaths([path.join(root, RESULTS)])).tasks;
  expect(record.runs).toMatchObject([{ dataset: 'birds', total: 2, reported: [{ value: 0.5, n: 2, stderr: 0.5 }] }]);
  expect(samples).toMatchObject([
    { item: '7', expected: 'jay', output: 'jay', scores: { 'lighteval.em': 1, tokens_in: 3, tokens_out: 2 } },
    { item: '2', expected: 'jay', output: 'owl', scores: { 'lighteval.em': 0 } },
  ]);
  expect(samples[0].turns[0].content[0]).toEqual({ type: 'reasoning', text: 'It is blue.' });
  expect((await readPaths([path.join(root, RESULTS)], { isUpload: true })).tasks[0].samples).toEqual([]);
});

test('early details hold Python as text, and their items are known by their question', async () => {
  const flat = (example, predictions, acc) => ({
    ...{ example, instruction: '', full_prompt: `Q: ${example}`, predictions, gold: '[]' },
    ...{ choices: "['owl', 'jay']", gold_index: '[1]', metrics: `{'acc': ${acc}}` },
  });
  const { tasks } = await readTree({
    [RESULTS]: {
      config_general: { model_name: 'lab/wren', max_samples: 2 },
      results: { 'custom|birds|5': { acc: 0.5 } },
      config_tasks: { 'custom|birds': { original_num_docs: 90, effective_num_docs: 2 } },
    },
    [detailsName('custom_birds_5')]: parquetOf([
      flat('Blue?', '[(-2.0, False), (-1.0, True)]', 1),
      flat('Loud?', '[(-1.0, True), (-3.0, False)]', 0),
    ]),
  });
  const [{ record, samples }] = tasks;
  expect(record.runs[0]).toMatchObject({ total: 90, planned: 2, limited: true, settings: { num_fewshot: 5 } });
  expect(samples.map(({ output, scores }) => [output, scores['lighteval.acc']])).toEqual([
    ['jay', 1],
    ['owl', 0],
  ]);
  expect(new Set(samples.map(({ question }) => question)).size).toBe(2);
});

test('an average has the error of a mean, and a task that was run in two ways makes two reports', async () => {
  const figures = (acc, acc_stderr) => ({ acc, acc_stderr });
  const { tasks } = await readTree({
    [RESULTS]: {
      config_general: { model_name: 'lab/wren' },
      results: {
        ...{ 'birds:owl|0': figures(0.2, 0.03), 'birds:jay|0': figures(0.4, 0.04) },
        ...{ 'birds:_average|0': figures(0.3, 0.035), 'fish|0': figures(0.1, 0), 'fish|5': figures(0.6, 0) },
      },
    },
  });
  expect(tasks.map(({ record }) => record.runs.length)).toEqual([3, 1, 1]);
  expect(tasks[0].record.runs[2].reported[0].stderr).toBeCloseTo(0.025);
});

test.each([
  ['a repeat', { model: { batch_size: 8, generation_parameters: { seed: 3 } }, general: { max_samples: 5 } }],
  ['another arm', { model: { generation_parameters: { temperature: 1 } } }],
  ['another arm', { model: { system_prompt: 'Be brief.' } }],
  ['another arm', { key: 'birds|5' }],
  ['another arm', { config: { prompt_function: 'terse' } }],
  ['another test', { config: { evaluation_splits: ['validation'] } }],
  ['another test', { config: { metrics: [{ ...EM, sample_level_fn: 'Match(strip=False)' }] } }],
])('it is %s with %j', async (relation, change) => {
  expect(await relationOf(results(), results(change))).toBe(relation);
});

test.each([
  [RESULTS, JSON.stringify(results()[RESULTS]).slice(0, 150), /cut short/],
  [detailsName('birds|0'), DETAILS.subarray(0, 200), /cut short.*move it away/],
])('%s, cut off, stores nothing', async (name, content, cause) => {
  const result = await importPaths(await testStore(), [writeTree({ ...results(), [name]: content })], { tz: 'UTC' });
  expect(result).toMatchObject({ ok: false, added: [], skipped: [{ reason: expect.stringMatching(cause) }] });
  expect(result.skipped[0].reason).toContain(name);
});
