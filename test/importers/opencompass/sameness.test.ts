import { expect, test } from 'vitest';
import { readTree } from '../../support/importing';
import { relationOf } from '../../support/sameness';
import { config, dataset, indexed, model, objectDetails, scoredFiles, summary } from './fixture';

const { infer_cfg } = dataset('quiz');
const tree = (ofModel = {}, ofDataset = {}) => ({
  ...config({ models: [model('wren', ofModel)], datasets: [dataset('quiz', ofDataset)] }),
  ...scoredFiles('quiz', 'AB'),
});
const inferring = (more) => ({ infer_cfg: { ...infer_cfg, ...more } });
const taskOf = async (files) => (await readTree(files)).tasks[0];

test.each([
  ['a repeat', 'how it ran', { batch_size: 1, key: 'k', query_per_second: 9, run_cfg: { num_gpus: 2 } }, {}],
  ['a repeat', 'the first rows, and repeats', {}, { reader_cfg: { test_range: '[0:2]' }, n: 1 }],
  [
    'a repeat',
    'other names for one thing',
    {},
    { path: 'opencompass/quiz', ...inferring({ inferencer: { type: 'GenInferencer' } }) },
  ],
  ['another arm', 'request arguments', { openai_extra_kwargs: { reasoning_effort: 'high' } }, {}],
  ['another arm', "the model's post-processor", { pred_postprocessor: { type: 'strip_reasoning' } }, {}],
  ['another arm', 'how long prompts are cut', { mode: 'mid' }, {}],
  ['another arm', 'the backend', { type: 'opencompass.models.VLLM' }, {}],
  [
    'another arm',
    'where to stop',
    {},
    inferring({ inferencer: { ...infer_cfg.inferencer, stopping_criteria: ['Q:'] } }),
  ],
  ['another arm', 'the shots', {}, inferring({ retriever: { type: 'ZeroRetriever' } })],
  ['another test', 'the path', {}, { path: 'data/other' }],
  ['another test', 'a later range', {}, { reader_cfg: { test_range: '[2:4]' } }],
  ['another test', 'the split', {}, { reader_cfg: { test_split: 'dev' } }],
  ['another test', "the loader's argument", {}, { release: 'v5' }],
  ['another test', 'the post-processor', {}, { eval_cfg: { pred_postprocessor: { type: 'first_option' } } }],
  ['another test', "the evaluator's option", {}, { eval_cfg: { evaluator: { timeout: 6 } } }],
])('%s: %s', async (relation, _, ofModel, ofDataset) => {
  expect(await relationOf(tree(), tree(ofModel, ofDataset))).toBe(relation);
});

test('raw prompt templates are told apart by their messages', async () => {
  const asking = (content) => tree({}, inferring({ prompt_template: { messages: [{ role: 'user', content }] } }));
  expect(await relationOf(asking('{question}'), asking('{question} Think first.'))).toBe('another arm');
});

test("a judge's key and the prompt in its copy of the dataset make no other test, but its temperature does", async () => {
  const judged = (judge, more = {}) =>
    tree({}, { eval_cfg: { evaluator: { judge_cfg: model('owl', judge), ...more } } });
  expect(await relationOf(judged({ key: 'a' }), judged({ key: 'b' }, { dataset_cfg: { infer_cfg } }))).toBe('a repeat');
  expect(await relationOf(judged({}), judged({ temperature: 1 }))).toBe('another test');
});

test("a group's later members count as much as its first", async () => {
  const grouped = (second) => ({
    ...config({
      datasets: [dataset('quiz_a'), dataset('quiz_b', second)],
      summarizer: { summary_groups: [{ name: 'quiz', subsets: ['quiz_a', 'quiz_b'] }] },
    }),
    ...scoredFiles('quiz_a', 'AB'),
    ...scoredFiles('quiz_b', 'AB'),
    ...summary(['quiz,-,naive_average,gen,50.00']),
  });
  const longer = inferring({ inferencer: { ...infer_cfg.inferencer, max_out_len: 9000 } });
  expect(await relationOf(grouped({}), grouped(longer))).toBe('another arm');
  expect(await relationOf(grouped({}), grouped({ path: 'data/other' }))).toBe('another test');
});

test("a checkpoint's step, and a shuffled dataset, are recorded", async () => {
  const { record } = await taskOf(tree({ path: 'runs/global_step_80/hf' }, { shuffle: true }));
  expect(record).toMatchObject({ step: 80, runs: [{ unstable_ids: true }] });
});

test('lengths, reasoning and why a reply stopped are kept, and a label is in the terms of its reference', async () => {
  const rows = [
    { prediction: 'Hmm.</think>A', res_length: 5, all_input_length: 9 },
    { prediction: { prediction: 'So the', rollout: { num_tokens: 64, finish_reason: 'length' } } },
    { prediction: 1 },
  ];
  const { samples } = await taskOf({
    ...tree(),
    'predictions/wren/quiz.json': indexed(rows),
    'results/wren/quiz.json': { accuracy: 100 / 3, details: objectDetails('AB1') },
  });
  expect(samples).toMatchObject([
    {
      output: 'A',
      turns: [{ content: [{ type: 'reasoning' }, { text: 'A' }] }],
      scores: { tokens_in: 9, tokens_out: 5 },
    },
    { output: 'So the', scores: { tokens_out: 64 }, tags: { stop_reason: 'max_tokens' } },
    { output: '1' },
  ]);
});

test('a torn line among unfinished predictions costs that line only', async () => {
  const { samples } = await taskOf({
    ...config({ datasets: [dataset('quiz')] }),
    'predictions/wren/tmp_quiz.jsonl':
      '{"idx": 0, "prediction": "A"}\n{"idx": 1, "pre\n{"idx": 2, "prediction": "B"}\n',
  });
  expect(samples.map(({ item }) => item)).toEqual(['0', '2']);
});
