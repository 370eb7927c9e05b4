import { expect, test } from 'vitest';
import { readTree } from '../../support/importing';
import { expectRefused, figure, fuzzFolder, imported, under, without } from '../../support/run-folders';
import { relationOf } from '../../support/sameness';
import { importTree, testStore } from '../../support/store';
import { run, TRIALS } from './fixture';

test('a crash is unresolved, a timeout may still pass, and the report says so', async () => {
  const { report, failures } = await imported(run());
  expect(report.system).toBe('terminus / wren');
  expect(figure(report, 'accuracy')).toMatchObject({ dataset: 'core', value: 0.5, n: 2 });
  expect(figure(report, 'pass@2').value).toBe(1);
  expect([figure(report, 'tokens_in').value, figure(report, 'latency_ms').value]).toEqual([90, 60_000]);
  expect((await failures()).map(({ item, repeat }) => `${item} ${repeat}`).sort()).toEqual(['fix 1', 'sort 0']);
  expect(report.notes[0]).toMatch(/every trial counts.*agent_timeout \(1\), unknown_agent_error \(1\)/);
});

test("a trial keeps its episodes, or else its terminal, and the tests' output", async () => {
  const { tasks, skipped } = await readTree({ ...run(), 'fix/fix.2-of-2.r1/results.json': TRIALS[0] });
  const [failed, passed] = tasks[0].samples;
  expect(passed.turns.map(({ content }) => content)).toEqual(['ls', 'The screen', 'Done.']);
  expect(failed.turns[1].content).toMatchObject([{ text: 'No rule' }]);
  expect(failed.explanations['terminal-bench.accuracy']).toBe('Failed tests (1 of 1): test_it\n\nassert 1 == 2');
  expect(skipped).toEqual([]);
});

test('a run is running until it has an end, and replaces its results read alone', async () => {
  const db = await testStore();
  expect((await importTree(db, run({ end_time: null }, {}, TRIALS.slice(0, 1)))).added).toMatchObject([
    { status: 'running' },
  ]);
  const alone = await importTree(db, under('mine', without(run(), /^(?!results)/)));
  expect(alone.added).toMatchObject([{ system: 'mine' }]);
  expect((await importTree(db, run())).superseded).toMatchObject([{ id: alone.added[0].id }]);
});

test.each([
  ['a repeat', { run_id: 'r2', task_ids: ['sort', 'fix'] }, { n_concurrent_trials: 8, global_timeout_multiplier: 1 }],
  ['another arm', { agent_kwargs: { max_episodes: 5 } }, {}],
  ['another arm', {}, { global_timeout_multiplier: 2 }],
  ['another arm', { model_name: null }, {}],
  ['another test', { task_ids: ['fix', 'sort', 'zip'] }, {}],
  ['another test', {}, { global_test_timeout_sec: 5 }],
])('%s: %j %j', async (relation, metadata, config) => {
  expect(await relationOf(run(), run(metadata, config))).toBe(relation);
});

test('damaged results are refused', async () => {
  await expectRefused(run(), 'results.json');
  await expectRefused(run(), 'run_metadata.json');
  await expectRefused(without(run(), /^(?!results)/), 'results.json');
  await fuzzFolder(without(run(), /^fix/), 25);
});
