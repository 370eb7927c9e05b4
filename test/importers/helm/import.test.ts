import { expect, test } from 'vitest';
import { importPaths } from '@/lib/services/writing/import/import';
import { readTree, writeTree } from '../../support/importing';
import { relationOf } from '../../support/sameness';
import { testStore } from '../../support/store';

const RUN = 'out/runs/v1/birds:model=lab_wren';
const stat = (name, mean, more = {}) => ({ name: { name, split: 'test', ...more }, count: 1, mean });
const scored = (instance_id, stats, more = {}) => ({ instance_id, train_trial_index: 0, stats, ...more });
const state = (id, more = {}, split = 'test') => ({
  instance: {
    ...{ id, split, input: { text: `Bird ${id}?` } },
    references: [
      { output: { text: 'owl' }, tags: [] },
      { output: { text: 'jay' }, tags: ['correct'] },
    ],
  },
  train_trial_index: 0,
  request: { prompt: `Q: Bird ${id}?` },
  result: { completions: [{ text: ' A', finish_reason: { reason: 'length' } }], request_datetime: 1_770_000_000 },
  ...more,
});
const LETTERED = { output_mapping: { A: 'owl', B: 'jay' } };
const TYPOS = { perturbation: { name: 'typos', robustness: true, computed_on: 'worst' } };

const run = ({ adapter = {}, spec = {}, ...files } = {}) => {
  const adapter_spec = { model: 'lab/wren', method: 'multiple_choice_joint', max_eval_instances: 3, ...adapter };
  const { states = [state('a', LETTERED), state('b', LETTERED), state('c', LETTERED, 'valid')] } = files;
  return {
    [`${RUN}/run_spec.json`]: {
      scenario_spec: { class_name: 'x.BirdsScenario', args: { kind: 'wild' } },
      adapter_spec,
      ...spec,
    },
    [`${RUN}/stats.json`]: files.stats ?? [
      ...[stat('perplexity', 1), stat('exact_match', 0.5), stat('num_instances', 2), stat('exact_match', 0.25, TYPOS)],
      ...[stat('exact_match', 0, { split: 'valid' }), stat('num_instances', 1, { split: 'valid' })],
    ],
    [`${RUN}/per_instance_stats.json`]: files.instances ?? [
      ...[scored('a', [stat('exact_match', 0)]), scored('b', [stat('exact_match', 1)])],
      ...[scored('b', [stat('exact_match', 0)], TYPOS), scored('c', [stat('exact_match', 0, { split: 'valid' })])],
      scored('a', [stat('inference_runtime', 0.25), stat('num_prompt_tokens', 12)]),
    ],
    [`${RUN}/scenario_state.json`]: { adapter_spec, request_states: states },
  };
};

test('each split is a dataset, and summaries and downloaded data are no tables', async () => {
  const table = 'system,dataset,accuracy\nwren,birds,0.5\n';
  const { tasks } = await readTree({
    ...run(),
    'out/scenarios/birds/test.csv': table,
    'out/runs/v1/groups/a.csv': table,
  });
  expect(tasks).toHaveLength(1);
  const [{ record, samples }] = tasks;
  expect(record.runs).toMatchObject([
    { dataset: 'birds:kind=wild', limited: true, reported: [{ metric: 'helm.exact_match', value: 0.5, n: 2 }] },
    { dataset: 'birds:kind=wild (valid)', reported: [{ value: 0, n: 1 }] },
  ]);
  expect(samples.map(({ scores }) => scores['helm.exact_match'])).toEqual([0, 1, 0]);
  expect(samples[0]).toMatchObject({
    ...{ input: 'Q: Bird a?', expected: 'B', output: 'A', tags: { stop_reason: 'stop' } },
    scores: { latency_ms: 250, tokens_in: 12 },
  });
});

test('a reply that hit the limit and names no option was cut short', async () => {
  const [{ samples }] = (await readTree(run({ states: [state('a')] }))).tasks;
  expect(samples[0].tags).toEqual({ stop_reason: 'max_tokens' });
});

test('figures on perturbed instances are metrics of their own', async () => {
  const { tasks } = await readTree(run({ spec: { data_augmenter_spec: { perturbation_specs: [{}] } } }));
  expect(tasks[0].record.runs[0].reported[1]).toEqual({ metric: 'helm.exact_match:typos worst', value: 0.25, n: null });
});

test('options that are asked one by one make one sample, of the same question', async () => {
  const states = [0, 1].map((reference_index) => state('a', { reference_index }));
  const instances = [scored('a', [stat('exact_match', 1), stat('predicted_index', 1)])];
  const [{ samples }] = (await readTree(run({ states, instances }))).tasks;
  const { question } = (await readTree(run())).tasks[0].samples[0];
  expect(samples).toMatchObject([{ output: 'jay', expected: 'jay', question }]);
});

test('an annotator is a judge, with its reasons and its share of parsed verdicts', async () => {
  const annotations = { safety: { gpt_score: 1, gpt_reasoning: 'It declines.', llama_score: null } };
  const { tasks } = await readTree(
    run({
      spec: { annotators: [{ class_name: 'x.SafetyAnnotator' }] },
      stats: [stat('safety_gpt_score', 1), stat('safety_score', 1)],
      instances: [scored('a', [stat('safety_score', 1)])],
      states: [state('a', { annotations })],
    }),
  );
  expect(tasks[0].record).toMatchObject({
    runs: [{ primary_metric: 'helm.safety_score' }],
    judges: [{ metrics: ['helm.safety_gpt_score', 'helm.safety_score'], parse_success_rate: 0.5 }],
  });
  expect(tasks[0].samples[0].explanations['helm.safety_score']).toContain('It declines.');
});

test.each([
  ['a repeat', { adapter: { max_eval_instances: 9, random: '2', chain_of_thought_suffix: '\n', num_train_trials: 3 } }],
  ['another arm', { adapter: { max_train_instances: 0 } }],
  ['another arm', { adapter: { instructions: 'Be brief.' } }],
  ['another test', { spec: { annotators: [{ class_name: 'x.Judge', args: { model: 'big' } }] } }],
  ['another test', { spec: { metric_specs: [{ class_name: 'x.Match', args: { tolerance: 0.1 } }] } }],
])('it is %s with %j', async (relation, change) => {
  expect(await relationOf(run(), run(change))).toBe(relation);
});

test.each(Object.keys(run()))('%s, cut off, stores nothing', async (name) => {
  const tree = { ...run(), [name]: JSON.stringify(run()[name]).slice(0, -20) };
  const result = await importPaths(await testStore(), [writeTree(tree)], { tz: 'UTC' });
  expect(result).toMatchObject({ ok: false, added: [], skipped: [{ reason: expect.stringMatching(/cut short/) }] });
  expect(result.skipped[0].reason).toContain(name);
});
