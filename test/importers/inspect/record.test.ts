import { expect, test } from 'vitest';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { readTree } from '../../support/importing';
import { importTree, testStore } from '../../support/store';
import { log, MODEL, sample, score } from './fixtures';

const read = async (given) => (await readTree({ 'a.json': log(given) })).tasks[0];

test("an agent's sample has its turns, what each took, and the answer that it submitted", async () => {
  const call = { id: 'c1', function: 'look', arguments: { at: 'attachment://a1' } };
  const messages = [
    { role: 'user', content: 'Bird?', source: 'input' },
    { id: 'm1', role: 'assistant', content: [{ type: 'reasoning', reasoning: 'Hm.' }], tool_calls: [call] },
    { role: 'tool', tool_call_id: 'c1', function: 'look', content: 'An owl.' },
    { role: 'assistant', content: 'I will submit now.' },
  ];
  const usage = { input_tokens: 7, output_tokens: 3 };
  const events = [
    { event: 'model', model: MODEL, working_time: 0.5, output: { choices: [{ message: messages[1] }], usage } },
    { event: 'tool', id: 'c1', working_time: 2 },
  ];
  const output = { completion: 'owl', choices: [{ message: messages[3], stop_reason: 'max_tokens' }] };
  const { samples } = await read({
    plan: { steps: [{ solver: 'react' }] },
    samples: [sample(1, 'C', { messages, events, output }), sample(2, 'C')],
  });
  expect(samples[0]).toMatchObject({
    input: 'Bird?',
    output: 'owl',
    scores: { turns: 2, tool_calls: 1 },
    tags: { stop_reason: 'max_tokens' },
    turns: [
      {
        content: [
          { type: 'reasoning', text: 'Hm.' },
          { type: 'tool_call', name: 'look', arguments: { at: 'Be brief.' } },
        ],
        tokens_in: 7,
        tokens_out: 3,
        duration_ms: 500,
      },
      { role: 'tool', content: [{ type: 'tool_result', name: 'look', text: 'An owl.' }], duration_ms: 2000 },
      { content: 'I will submit now.' },
    ],
  });
  expect(samples[1].scores).toMatchObject({ turns: 1, tool_calls: 0 });
});

test.each([
  ['within the output', { input_tokens: 50, output_tokens: 42, total_tokens: 92 }],
  ['beside the output', { input_tokens: 50, output_tokens: 2, total_tokens: 92 }],
  ['beside it, as is the cache', { input_tokens: 20, input_tokens_cache_read: 30, output_tokens: 2, total_tokens: 92 }],
  [
    'within it, and the cache is not',
    { input_tokens: 10, input_tokens_cache_read: 40, output_tokens: 42, total_tokens: 92 },
  ],
  [
    'beside it, and the cache is not',
    { input_tokens: 50, input_tokens_cache_read: 30, output_tokens: 2, total_tokens: 92 },
  ],
])('tokens are the same where reasoning is counted %s', async (_, usage) => {
  const model_usage = { [MODEL]: { ...usage, reasoning_tokens: 40 } };
  const { samples } = await read({ samples: [sample(1, 'C', { model_usage })] });
  expect(samples[0].scores).toMatchObject({ tokens_in: 50, tokens_out: 42, tokens_reasoning: 40 });
});

test("a judge's explanation is whole, and the catalogue calls its metric a judge's", async () => {
  const explanation = `${'Step by step.\n'.repeat(200)}GRADE: I`;
  const graded = {
    samples: [sample(1, 'I', { scores: { model_graded_fact: { value: 'I', explanation } } })],
    scores: [score('model_graded_fact', { accuracy: 0 })],
  };
  const id = 'inspect.accuracy:model_graded_fact';
  expect((await read(graded)).samples[0].explanations).toEqual({ [id]: explanation });
  const db = await testStore();
  await importTree(db, { 'a.json': log(graded), 'b.json': log({ spec: { task_id: 'Task2' } }) });
  const kinds = Object.fromEntries((await catalogue(db)).metrics.map((metric) => [metric.id, metric.kind]));
  expect(kinds).toMatchObject({ [id]: 'llm_judge', 'inspect.accuracy:match': 'rule' });
});

test('the stated standard error, cluster and step are kept, with a cluster too long for a tag', async () => {
  const passages = ['one', 'one', 'two'].map((word) => word.repeat(100));
  const clustered = { name: 'stderr', value: 0.3, params: { cluster: 'passage' } };
  const { record, samples } = await read({
    spec: { metadata: { global_step: 500 } },
    samples: passages.map((passage, at) => sample(at + 1, 'C', { metadata: { passage } })),
    scores: [score('match', { accuracy: 1, stderr: 0.1, stderr2: clustered }, { scored_samples: 3 })],
  });
  expect(record).toMatchObject({ step: 500, runs: [{ cluster: 'passage', reported: [{ stderr: 0.3, n: 3 }] }] });
  const clusters = samples.map(({ tags }) => tags.passage);
  expect(clusters.map((cluster) => clusters.indexOf(cluster))).toEqual([0, 0, 2]);
});

test('a note names the words that are no scores', async () => {
  const { record } = await read({ samples: [sample(1, 'good'), sample(2, 'bad')] });
  expect(record.notes).toEqual([expect.stringContaining('(good, bad). Those samples are unscored')]);
});
