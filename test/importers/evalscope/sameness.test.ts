import { describe, expect, test } from 'vitest';
import { jsonLines, readTree } from '../../support/importing';
import { figure, imported } from '../../support/run-folders';
import { relationOf } from '../../support/sameness';
import { chatReview, config, metric, prediction, report, review, rows, wholeRun } from './fixture';

const tree = (top = {}, quiz = {}) => ({ ...wholeRun, ...config({ dataset_args: { quiz }, ...top }) });
const taskOf = async (files) => (await readTree(files)).tasks[0];

test.each([
  ['a repeat', 'how it ran', { seed: 1, eval_batch_size: 4, work_dir: 'other', use_cache: 'other', limit: 3 }, {}],
  [
    'a repeat',
    'defaults that are spelled out',
    { model_task: 'text_generation', sandbox_type: 'docker' },
    { few_shot_random: false },
  ],
  ['a repeat', 'a judge that was not called', { judge_model_args: { model_id: 'owl' } }, {}],
  ['another arm', 'the agent', { agent_config: { max_steps: 5 } }, {}],
  ['another arm', 'the backend', { eval_type: 'llm_ckpt' }, {}],
  ['another arm', 'the chat template', { chat_template: '{{ messages }}' }, {}],
  ['another arm', 'the examples', {}, { few_shot_num: 5, few_shot_random: true }],
  ['another arm', 'the order of options', {}, { shuffle_choices: true }],
  ['another arm', "removing the model's reasoning", {}, { filters: { remove_until: '</think>' } }],
  ['another arm', 'an unknown argument', {}, { max_image_bytes: 1000 }],
  ['another test', 'a local path', {}, { local_path: 'data/law' }],
  ['another test', 'the split', {}, { eval_split: 'dev' }],
  ['another test', "the benchmark's parameters", {}, { extra_params: { start_date: '2026-01-01' } }],
  ['another test', 'a filter', {}, { filters: { extract: 'is (\\w)' } }],
  ['another test', "a metric's option", {}, { metric_list: [{ acc: { numeric: true } }] }],
  ['another test', 'the time for a review', {}, { review_timeout: 30 }],
])('%s: %s', async (relation, _, top, quiz) => {
  expect(await relationOf(tree(), tree(top, quiz))).toBe(relation);
});

test('single subsets that are both named after the benchmark are two tests', async () => {
  const on = (name) => ({ ...tree({}, { subset_list: [name] }), ...report([metric('mean_acc', { [name]: [1, 1] })]) });
  expect(await relationOf(on('quiz_easy'), on('quiz_hard'))).toBe('another test');
});

test("a judge's pattern is part of the test, and its reply is the explanation, whole", async () => {
  const reply = `${'Reasons. '.repeat(300)}A`;
  const judged = (score_pattern) => ({
    ...tree({ judge_model_args: { model_id: 'owl', score_pattern } }),
    ...rows('reviews', [
      review(0, { acc: 1 }, { explanation: `LLM judge: ${reply}`, metadata: { source: 'llm_judge' } }),
    ]),
  });
  expect(await relationOf(judged('(A|B)'), judged('(B)'))).toBe('another test');
  expect((await taskOf(judged('(A|B)'))).samples[0].explanations).toEqual({ 'evalscope.mean_acc': reply });
});

test("shuffled ids are not trusted, and a question is known by the dataset's own record", async () => {
  const named = (index, task_id) => {
    const row = review(index, { acc: 1 });
    return { ...row, sample_score: { ...row.sample_score, sample_metadata: { task_id } } };
  };
  const shuffled = (...ids) =>
    taskOf({
      ...tree({}, { shuffle: true }),
      ...rows(
        'reviews',
        ids.map((id, at) => named(at, id)),
      ),
    });
  const [one, other] = [await shuffled('a', 'b', 'c'), await shuffled('c', 'b', 'a')];
  const questions = ({ samples }) => samples.map(({ question }) => question);
  expect(one.record.runs[0].unstable_ids).toBe(true);
  expect(new Set(questions(one)).size).toBe(3);
  expect(questions(other)).toEqual(questions(one).toReversed());

  const early = [chatReview(0, [1]), chatReview(1, [1], { raw_input: { question: 'question 0' } }), chatReview(2, [1])];
  const [first, second, third] = questions(await taskOf({ ...config(), ...rows('reviews', early) }));
  expect([second === first, third === first]).toEqual([true, false]);
});

describe('a resumed run', () => {
  const scored = (...verdicts) => verdicts.map((acc, index) => review(index, { acc }));
  async function failedIn(reviews, top = {}, stated = [0.6667, 3]) {
    const files = { ...tree(top), ...report([metric('mean_acc', { default: stated })]) };
    const { report: read, failures } = await imported({ ...files, 'reviews/wren/quiz_default.jsonl': reviews });
    const { usable } = figure(read, 'mean_acc');
    return { items: (await failures()).map(({ item }) => item).sort(), usable, notes: read.notes.join() };
  }

  test('counts the last whole review of an item', async () => {
    const again = jsonLines([...scored(0, 0, 1), review(0, { acc: 1 })]);
    expect(await failedIn(`${again}{"index": 2, "tar`)).toMatchObject({ items: ['1'], usable: true });
  });

  test('loses nothing but a torn line', async () => {
    const [first, ...others] = scored(1, 1, 0);
    const read = await failedIn(`${jsonLines([first])}{"index": 1, "tar\n${jsonLines(others)}`);
    expect(read).toMatchObject({ items: ['2'], usable: true, notes: expect.stringContaining('line 2') });
  });

  test.each([3, 0.6])('leaves out rows past a limit of %s', async (limit) => {
    expect(await failedIn(jsonLines(scored(1, 0, 1, 0, 0)), { limit })).toMatchObject({ items: ['1'], usable: true });
  });

  test('keeps rows past the limit that the report counts', async () => {
    const read = await failedIn(jsonLines(scored(1, 0, 1, 0)), { limit: 2 }, [0.5, 4]);
    expect(read.items).toEqual(['1', '3']);
  });
});

test('tokens_out includes reasoning, however the provider counts, and a cut answer is tagged', async () => {
  const usage = (output_tokens) => ({ input_tokens: 10, output_tokens, reasoning_tokens: 20, total_tokens: 60 });
  const cut = [{ message: { role: 'assistant', content: 'So' }, stop_reason: 'max_tokens' }];
  const calls = [prediction(0, { usage: usage(50) }), prediction(1, { usage: usage(30), choices: cut })];
  const { samples } = await taskOf({ ...config(), ...rows('predictions', calls) });
  const scores = { tokens_out: 50, tokens_reasoning: 20 };
  expect(samples).toMatchObject([{ scores }, { scores, tags: { stop_reason: 'max_tokens' } }]);
});

test("an agent's turns follow its input, and its calls are counted and summed", async () => {
  const spent = { source: 'generate', perf_metrics: { latency: 1, input_tokens: 10, output_tokens: 3 } };
  const messages = [
    { role: 'user', content: 'Find the owl.' },
    {
      role: 'assistant',
      content: '',
      tool_calls: [{ function: { name: 'look', arguments: { at: 'oak' } } }],
      ...spent,
    },
    { role: 'tool', content: 'an owl' },
    { role: 'assistant', content: 'In the oak.', ...spent },
  ];
  const { samples } = await taskOf({
    ...tree({ agent_config: { max_steps: 5 } }),
    ...rows('predictions', [{ ...prediction(0), messages }]),
    ...rows('reviews', [{ ...review(0, { acc: 1 }), messages }]),
  });
  expect(samples[0]).toMatchObject({
    input: [{ content: 'Find the owl.' }],
    output: 'In the oak.',
    turns: [{ content: [{ type: 'tool_call', name: 'look' }] }, { role: 'tool' }, { content: 'In the oak.' }],
    scores: { turns: 2, tool_calls: 1, tokens_in: 20, tokens_out: 6, latency_ms: 2000 },
  });
});

test("a checkpoint's step is recorded", async () => {
  expect((await taskOf(tree({ model: 'runs/checkpoint-40' }))).record.step).toBe(40);
});
