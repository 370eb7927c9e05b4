import { expect, test } from 'vitest';
import { eachTask } from '@/db/queries/tasks';
import { readTree } from '../../support/importing';
import { expectRefused, figure, fuzzFolder, imported, without } from '../../support/run-folders';
import { relationOf } from '../../support/sameness';
import { importTree, testStore } from '../../support/store';
import { job, trial } from './fixture';

const failing = (exception_type) => ({ exception_info: { exception_type, exception_message: 'It stopped.' } });
const trials = [
  trial('fix', { reward: 1 }, { agent_result: { n_input_tokens: 90, cost_usd: 0.5 } }),
  trial('sort', { reward: 0 }),
  trial('zip', null, {
    ...failing('RuntimeError'),
    agent_info: { name: 'terminus', version: 'unknown', model_info: { name: 'wren' } },
  }),
  trial('late', { reward: 1 }, failing('AgentTimeoutError')),
];
const whole = job(trials, {
  metrics: [{ mean: 0.5 }],
  reward_stats: { reward: { '1.0': ['fix__a1b2c3d', 'late__a1b2c3d'], '0.0': ['sort__a1b2c3d'] } },
  exception_stats: { RuntimeError: ['zip__a1b2c3d'], AgentTimeoutError: ['late__a1b2c3d'] },
});

test.each([
  ['with its trials', whole],
  ['alone', without(whole, /__/)],
])('a job %s counts a crash as 0 and keeps the reward of a timeout', async (_, tree) => {
  const { reports, report, failures } = await imported(tree);
  expect(reports.map(({ system }) => system)).toEqual(['terminus / acme/wren']);
  expect(figure(report, 'reward')).toMatchObject({ dataset: 'quiz', value: 0.5, n: 4, ci: expect.any(Array) });
  expect((await failures()).map(({ item }) => item).sort()).toEqual(['sort', 'zip']);
  expect(report.notes[0]).toMatch(/counts as 0.*AgentTimeoutError \(1\), RuntimeError \(1\)/);
});

test.each(['before', 'after'])("a job's result that comes alone %s its folder gives way to it", async (when) => {
  const db = await testStore();
  const trees = [without(whole, /__|config/), whole];
  for (const tree of when === 'before' ? trees : trees.reverse()) await importTree(db, tree);
  const counting = [];
  for await (const { system, superseded_by } of eachTask(db)) if (!superseded_by) counting.push(system);
  expect(counting).toEqual(['terminus / acme/wren']);
});

test('a reward that is marked invalid stays out of the mean', async () => {
  const invalid = trial('zip', null, { ...failing('SandboxError'), reward_valid: false });
  const { report } = await imported(job([trials[0], invalid], { metrics: [{ mean: 1 }] }));
  expect(figure(report, 'reward')).toMatchObject({ value: 1, n: 1 });
  expect(report.coverage[0].errored).toBe(1);
});

test('of several rewards a missing one is 0, and only a mean is taken for the value', async () => {
  const figures = { metrics: [{ reward: 1, style: 1 }], reward_stats: { reward: {}, style: {} } };
  const two = [trial('fix', { reward: 1, style: 1 }), trial('sort', { reward: 0 })];
  const { report } = await imported(job(two, figures, {}, { metrics: [{ type: 'max' }] }));
  expect(['reward', 'style', 'max of reward'].map((name) => figure(report, name).value)).toEqual([0.5, 0.5, 1]);
});

test("rewards are kept where the job's figures do not list them", async () => {
  const { report } = await imported(job([trial('fix', { reward: 1, style: 0.5 })]));
  expect(figure(report, 'style').value).toBe(0.5);
});

test("a trial keeps its trajectory, its usage and its verifier's reasons", async () => {
  const call = { tool_call_id: 'c1', function_name: 'bash', arguments: { command: 'ls' } };
  const steps = [
    { source: 'user', message: 'Sort it.' },
    {
      ...{ source: 'agent', message: '', reasoning_content: 'Look first.', tool_calls: [call] },
      observation: { results: [{ source_call_id: 'c1', content: 'a.txt' }] },
    },
  ];
  const judged = { kind: 'llm', judge: { model: 'owl' }, criteria: [{ name: 'tidy', value: 0, reasoning: 'A mess.' }] };
  const { tasks } = await readTree({
    ...whole,
    'fix__a1b2c3d/agent/trajectory.json': '{"steps": [',
    'sort__a1b2c3d/agent/trajectory.json': { steps },
    'sort__a1b2c3d/agent/trajectory.cont-1.json': {
      steps: [
        { ...steps[1], is_copied_context: true },
        { source: 'agent', message: 'Done.' },
      ],
    },
    'sort__a1b2c3d/verifier/ctrf.json': { results: { tests: [{ name: 'test_order', status: 'failed' }] } },
    'sort__a1b2c3d/verifier/reward-details.json': { reward: judged },
  });
  const [{ samples, record }] = tasks;
  expect(samples[0].scores).toEqual({ 'harbor.reward': 1, tokens_in: 90, cost_usd: 0.5 });
  expect(samples.find(({ item }) => item === 'sort')).toMatchObject({
    ...{ input: [{ role: 'user', content: 'Sort it.' }], output: 'Done.', scores: { turns: 2, tool_calls: 1 } },
    turns: [
      { content: [{ type: 'reasoning' }, { type: 'tool_call', name: 'bash', arguments: { command: 'ls' } }] },
      { content: [{ type: 'tool_result', name: 'bash', text: 'a.txt' }] },
      { content: 'Done.' },
    ],
    explanations: { 'harbor.reward': 'Failed tests (1 of 1): test_order\n\ntidy: 0. A mess.' },
  });
  expect(record.judges).toMatchObject([{ model: 'owl', metrics: ['harbor.reward'] }]);
  expect(record.notes.join()).toMatch(/A trajectory is not shown: .*trajectory.json/);
});

test('one agent with two sets of options is two tasks, which Harbor pools', async () => {
  const config = { agent: { model_name: 'acme/wren', kwargs: { max_turns: 2 } } };
  const hasty = trial('fix', { reward: 0 }, { config, trial_name: 'fix__z9y8x7w' });
  const { reports } = await imported(job([trials[0], hasty], { metrics: [{ mean: 0.5 }] }));
  expect(reports.map((report) => figure(report, 'reward').value)).toEqual([1, 0]);
});

test('a job is running until it has an end', async () => {
  const db = await testStore();
  const begun = await importTree(db, job(trials.slice(0, 1), {}, { finished_at: null, n_total_trials: 4 }));
  expect(begun.added).toMatchObject([{ status: 'running', samples: 1 }]);
  expect((await importTree(db, whole)).added).toMatchObject([{ status: 'completed', samples: 4 }]);
});

const configured = (config = {}, dataset = {}) =>
  job([trial('fix', { reward: 1 }, { config })], {}, {}, { datasets: [{ name: 'quiz', ...dataset }] });

test.each([
  ['a repeat', { timeout_multiplier: 1, install_only: false, environment: { type: 'docker', delete: true } }, {}],
  ['a repeat', { agent: { n_concurrent: 4, env: { OPENAI_API_KEY: 'sk-x7Kq2mP9' } } }, {}],
  ['another arm', { agent: { kwargs: { enable_summarize: false } } }, {}],
  ['another arm', { timeout_multiplier: 2 }, {}],
  ['another arm', { environment: { override_cpus: 8 } }, {}],
  ['another test', { verifier: { env: { JUDGE: 'owl' } } }, {}],
  ['another test', {}, { exclude_task_names: ['zip'] }],
])('%s: %j %j', async (relation, config, dataset) => {
  expect(await relationOf(configured(), configured(config, dataset))).toBe(relation);
});

test("a damaged result, the job's or a trial's, is refused", async () => {
  await expectRefused(whole, 'result.json');
  await expectRefused(whole, 'sort__a1b2c3d/result.json');
  await fuzzFolder(whole, 25);
});
