import { describe, expect, test } from 'vitest';
import { jsonLines, readTree } from '../../support/importing';
import { figure, imported } from '../../support/run-folders';
import { relationOf } from '../../support/sameness';
import { CHOICES, generation, results, run, single } from './fixtures';

const base = results();
const tree = (task = {}, config = {}) =>
  run(results({ configs: { birds: { ...base.configs.birds, ...task } }, config: { ...base.config, ...config } }), {});
const taskOf = async (files) => (await readTree(files)).tasks[0];

test.each([
  ['a repeat', 'seed and batch size', {}, { batch_size: 1, random_seed: 7, bootstrap_iters: 10, limit: 2 }],
  ['a repeat', "the backend's other name", {}, { model: 'huggingface' }],
  ['a repeat', 'copied model arguments', { metadata: { dtype: 'float16', config_source: '/a/b.yaml' } }, {}],
  ['another arm', 'the backend', {}, { model: 'vllm' }],
  ['another arm', "a fork's own option", {}, { steering: 0.4 }],
  ['another arm', 'metadata that cannot reach the data', { metadata: { variant: 'b' } }, {}],
  ['another arm', 'the prompt', { doc_to_text: '{{question}}?' }, {}],
  ['another arm', 'formatting', { process_docs: 'def process(d):\n return d.map(tidy)' }, {}],
  ['another arm', 'votes', { repeats: 64 }, {}],
  ['another test', 'the split', { test_split: 'dev' }, {}],
  ['another test', 'the files', { dataset_kwargs: { revision: 'r7', data_files: 'owls.json' } }, {}],
  ['another test', 'a selection', { process_docs: 'def process(d):\n return d.filter(hard)' }, {}],
  ['another test', 'a filter', { filter_list: [{ name: 'none', filter: [{ function: 'lowercase' }] }] }, {}],
  ['another test', "a metric's option", { metric_list: [{ metric: 'acc', ignore_case: true }] }, {}],
  ['another test', 'scoring code', { process_results: 'def score(doc, results): ...' }, {}],
])('%s: %s', async (relation, _, task, config) => {
  expect(await relationOf(tree(), tree(task, config))).toBe(relation);
});

test("metadata that a loader reads is part of the test, except the model's tokenizer", async () => {
  const loading = (metadata) => tree({ custom_dataset: 'def load(**kwargs): ...', metadata });
  expect(await relationOf(loading({ lengths: [4096] }), loading({ lengths: [8192] }))).toBe('another test');
  expect(await relationOf(loading({ tokenizer: 'a' }), loading({ tokenizer: 'b' }))).toBe('another arm');
});

test('a dataset that moved on the Hub, or that 0.3 defined in code, is the same test', async () => {
  const sciq = (config) => run(single('sciq', { 'acc,none': 1 }, 1, config), {});
  const moved = sciq({ dataset_path: 'allenai/sciq', test_split: 'test' });
  expect(await relationOf(moved, sciq({ dataset_path: 'sciq', test_split: 'test' }))).toBe('another arm');
  expect(await relationOf(moved, sciq({}))).toBe('another arm');
  expect(await relationOf(moved, sciq({ dataset_path: 'someone/sciq', test_split: 'test' }))).toBe('another test');
});

describe('a question', () => {
  const doc = { question: 'Which bird hoots?', choices: ['owl', 'tern'], answer: 0 };
  const questions = async (...docs) => {
    const records = docs.map((own, at) => generation(at, '7', { doc: own, acc: 1 }));
    const { samples } = await taskOf(run(single('t', { 'acc,none': 1 }, docs.length), { t: records }));
    return new Set(samples.map((sample) => sample.question));
  };

  test('is the same under another id, prompt or order of options', async () => {
    const formatted = { ...doc, prompt: 'Answer this. Which bird hoots?' };
    const shuffled = { ...doc, choices: ['tern', 'owl'], answer: 1 };
    expect([...(await questions(doc, formatted, shuffled))]).toEqual([expect.stringMatching(/^\w{16}$/)]);
  });

  test('differs by its options, its passage, or a prompt that is its only text', async () => {
    const others = [{ choices: ['owl', 'wren'] }, { passage: 'At night.' }].map((more) => ({ ...doc, ...more }));
    const bare = ['Owls', 'Terns'].map((name) => ({ topic: 'birds', prompt: `${name} are birds` }));
    expect((await questions(doc, ...others, ...bare)).size).toBe(5);
  });
});

test('a length that was not run is missing, and each length counts its own documents', async () => {
  const records = [
    { 4096: -1, 8192: 1, 16384: -1 },
    { 4096: -1, 8192: 0, 16384: -1 },
    { 4096: -1, 8192: -1, 16384: 1 },
  ].map((scores, at) => generation(at, '7', scores));
  const values = { '4096,none': -1, '8192,none': 0.5, '16384,none': 1 };
  const metric_list = ['4096', '8192', '16384'].map((metric) => ({ metric, higher_is_better: true }));
  const { report, failures } = await imported(run(single('needle', values, 3, { metric_list }), { needle: records }));
  expect(figure(report, '4096').value).toBeNull();
  expect(figure(report, '8192')).toMatchObject({ value: 0.5, n: 2, usable: true });
  expect(figure(report, '16384')).toMatchObject({ value: 1, n: 1 });
  expect((await failures()).map(({ item }) => item)).toEqual(['1']);
});

test('a stated standard error is kept, but not that of a group before 0.4.2', async () => {
  const scores = (stderr) => ({ 'acc,none': 0.5, 'acc_stderr,none': stderr });
  const document = results({ results: { all: scores(0.1), birds: scores(0.2) }, groups: { all: scores(0.1) } });
  const stated = async (more) =>
    (await taskOf(run({ ...document, ...more }, {}))).record.runs[0].reported.map(({ stderr }) => stderr);
  expect(await stated({ group_subtasks: { all: ['birds'] } })).toEqual([0.1, 0.2]);
  expect(await stated({ group_subtasks: undefined, configs: { birds: { group: 'all' } } })).toEqual([null, 0.2]);
});

test.each([
  ['pretrained=lab/wren,revision=step3000', 3000],
  ['pretrained=lab/wren,revision=stage1-step0-tokens0B', 0],
  ['pretrained=/runs/iter_3/checkpoint-500', 500],
  ['pretrained=lab/wren-step-50K-105b', 50_000],
  ['pretrained=stepfun/step-3.5-flash', undefined],
  ['pretrained=lab/wren-1b', undefined],
])('the step of %s is %s', async (model_args, step) => {
  expect((await taskOf(run(results({ model_name: undefined, config: { model_args } })))).record.step).toBe(step);
});

test('a torn line costs its own document only', async () => {
  const birds = `${jsonLines(CHOICES.slice(0, 1))}{"doc_id": 0, "do\n${jsonLines(CHOICES.slice(2))}`;
  const { samples, record } = await taskOf(run(results(), { birds }));
  expect(samples.map(({ item }) => item)).toEqual(['2', '1', '3']);
  expect(record.notes.join()).toContain('line 2');
});

test('reasoning in a reply is kept apart from the answer', async () => {
  const records = [generation(0, 'Three and four.\n</think>\n7', { acc: 1 })];
  const [sample] = (await taskOf(run(single('t', { 'acc,none': 1 }, 1), { t: records }))).samples;
  expect(sample.output).toBe('7');
  expect(sample.turns[0].content[0]).toEqual({ type: 'reasoning', text: 'Three and four.' });
});
