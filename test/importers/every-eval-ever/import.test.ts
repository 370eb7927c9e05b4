import { expect, test } from 'vitest';
import { importPaths } from '@/lib/services/writing/import/import';
import { jsonLines, readTree, writeTree } from '../../support/importing';
import { relationOf } from '../../support/sameness';
import { testStore } from '../../support/store';

const result = (evaluation_name, score, config = {}, more = {}) => ({
  evaluation_name,
  source_data: { dataset_name: 'birds', hf_repo: 'lab/birds' },
  metric_config: { lower_is_better: false, min_score: 0, ...config },
  score_details: { score },
  ...more,
});
const file = (evaluation_results, { source_type = 'evaluation_run', copied = 1_770_000_000 } = {}) => ({
  'a.json': {
    ...{ schema_version: '0.3.0', evaluation_id: `aviary/lab_wren/${copied}`, retrieved_timestamp: String(copied) },
    ...{ source_metadata: { source_type }, model_info: { id: 'lab/wren' }, evaluation_results },
  },
});
const row = (sample_id, evaluation_result_id, score) => ({
  ...{ schema_version: '0.3.0', evaluation_id: 'aviary/lab_wren/1', evaluation_name: 'birds', evaluation_result_id },
  ...{ sample_id, interaction_type: 'single_turn', input: { raw: `Bird ${sample_id}?`, reference: ['jay'] } },
  ...{ output: { raw: ['owl'] }, evaluation: { score }, token_usage: { input_tokens: 9, output_tokens: 2 } },
});
const TWO = ['em', 'f1'].map((id) => result('birds', 0.5, { metric_id: id }, { evaluation_result_id: id }));
const ROWS = jsonLines([
  row('a', 'em', 0),
  row('b', 'em', 1),
  row('a', 'f1', 0.25),
  row('b', 'f1', 0.75),
  row('a', 'bytes', 3),
]);

test.each([
  [result('Hard', 0.5, { evaluation_description: 'Pass@1 on Hard' }), 'Hard', 'pass@1'],
  [result('Birds - EM', 0.5), 'Birds', 'em'],
  [result('accuracy on quiz for scorer choice', 0.5), 'quiz', 'accuracy:choice'],
  [result('exact_match valid on birds', 0.5), 'birds (valid)', 'exact_match'],
  [result('birds/strict', 0.5, { evaluation_description: 'em (filter: strict)' }), 'birds', 'em:strict'],
  [result('Delay', 3, { lower_is_better: true }), 'Delay', 'score:lower'],
])('names give the dataset and the metric: %#', async (entry, dataset, metric) => {
  const { tasks } = await readTree(file([entry]));
  expect(tasks[0].record.runs).toMatchObject([{ dataset, primary_metric: `every-eval-ever.${metric}` }]);
});

test('uncertainty and judges are kept, and -1 below the range is no score', async () => {
  const uncertainty = { num_samples: 40, confidence_interval: { lower: 0.304, upper: 0.696, confidence_level: 0.95 } };
  const llm_scoring = { judges: [{ model_info: { id: 'lab/heron' } }], input_prompt: 'Rate it.' };
  const entries = [result('a', 0, { llm_scoring }, { score_details: { score: 0.5, uncertainty } }), result('b', -1)];
  const { runs, judges } = (await readTree(file(entries))).tasks[0].record;
  expect(runs.map(({ reported }) => reported[0])).toMatchObject([
    { n: 40, stderr: expect.closeTo(0.1) },
    { value: null },
  ]);
  expect(judges).toMatchObject([{ model: 'lab/heron', rubric: 'Rate it.', datasets: ['a'] }]);
});

test("a sample's rows are joined, wherever they lie", async () => {
  const [{ samples, record }] = (await readTree({ ...file(TWO), 'a_samples.jsonl': ROWS })).tasks;
  expect(samples).toMatchObject([
    {
      item: 'a',
      expected: 'jay',
      output: 'owl',
      scores: { 'every-eval-ever.em': 0, 'every-eval-ever.f1': 0.25, tokens_in: 9 },
    },
    { item: 'b', scores: { 'every-eval-ever.em': 1, 'every-eval-ever.f1': 0.75 } },
  ]);
  expect(record.notes).toEqual([expect.stringContaining('left out')]);
});

test('a later copy of a leaderboard supersedes the earlier one', async () => {
  const db = await testStore();
  const copy = (score, copied) =>
    importPaths(db, [writeTree(file([result('a', score)], { source_type: 'documentation', copied }))], { tz: 'UTC' });
  await copy(0.5, 1_770_000_000);
  expect((await copy(0.6, 1_780_000_000)).superseded).toHaveLength(1);
});

test.each([
  ['a repeat', { generation_config: { additional_details: { seed: '3', batch_size: '8' } } }],
  ['another arm', { generation_config: { generation_args: { temperature: 1 } } }],
  ['another test', { source_data: { hf_repo: 'lab/birds', hf_split: 'val' } }],
  ['another test', { metric_config: { metric_unit: 'percent' } }],
])('it is %s with %j', async (relation, change) => {
  expect(await relationOf(file([result('a', 0.5)]), file([result('a', 0.5, {}, change)]))).toBe(relation);
});

test.each([
  ['a.json', JSON.stringify(file(TWO)['a.json']).slice(0, -40), /a\.json.*cut short/],
  ['a.json', file([result('a', 'high')])['a.json'], /result 1 has no number/],
  ['a_samples.jsonl', ROWS.slice(0, -40), /a_samples\.jsonl, line 5.*cut short/],
])('a damaged %s stores nothing', async (name, content, cause) => {
  const imported = await importPaths(await testStore(), [writeTree({ ...file(TWO), [name]: content })], { tz: 'UTC' });
  expect(imported).toMatchObject({ ok: false, added: [], skipped: [{ reason: expect.stringMatching(cause) }] });
});
