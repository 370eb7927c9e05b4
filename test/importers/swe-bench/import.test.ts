import path from 'node:path';
import { expect, test } from 'vitest';
import { readPaths, readTree, writeTree } from '../../support/importing';
import { expectRefused, figure, fuzzFolder, imported, under, without } from '../../support/run-folders';
import { importTree, testStore } from '../../support/store';
import { LOGS, REPORT, run } from './fixture';

test('empty patches, errors and missing predictions are unresolved, and the report says so', async () => {
  const { report, failures } = await imported(run());
  expect(report.system).toBe('acme/wren-1.5');
  expect(figure(report, 'resolved')).toMatchObject({ value: 0.2, n: 5, ci: expect.any(Array) });
  expect(figure(report, 'resolved', 'SWE-bench', 'acme/tern').value).toBe(0.25);
  expect(await failures()).toHaveLength(4);
  expect(report.notes[0]).toMatch(/count as unresolved: empty patch \(1\), error \(1\), no prediction \(1\)/);
});

test('a failure shows its patch and its cause', async () => {
  const [{ samples }] = (await readTree(run())).tasks;
  expect(samples[1].output).toBe('diff --git a/acme__tern-2.py');
  expect(samples.slice(1).map(({ explanations }) => explanations['swe-bench.resolved'].split('\n')[0])).toEqual([
    'Tests that the patch should fix still fail (1 of 2): test_b',
    'The patch is empty, so no test was run.',
    'The patch did not apply.',
    'No patch was submitted for this instance.',
  ]);
});

test('naming the report or the logs gives the whole run', async () => {
  const folder = writeTree({ ...run(), 'logs/run_evaluation/try.2/run.json': { dataset: 'acme/Lite', split: 'dev' } });
  const { tasks } = await readPaths([folder]);
  expect(tasks[0].record.runs).toMatchObject([{ dataset: 'Lite', test: { split: 'dev' } }]);
  for (const part of [REPORT, LOGS]) expect((await readPaths([path.join(folder, part)])).tasks).toEqual(tasks);
});

test('logs are a running task until the report is written', async () => {
  const db = await testStore();
  expect((await importTree(db, without(run(), /^acme/))).added).toMatchObject([{ status: 'running', samples: 2 }]);
  expect((await importTree(db, run())).added).toMatchObject([{ status: 'completed', samples: 5 }]);
});

test('run ids are arms, other instances are another test, and renamed reports stay apart', async () => {
  const { [REPORT]: report } = run();
  const { tasks } = await readTree({
    'wren.a.json': report,
    'wren.b.json': { ...report, incomplete_ids: ['acme__owl-kit-6'] },
    ...under('x', { 'report.json': report }),
    ...under('y', { 'report.json': report }),
  });
  const [a, b] = tasks.map(({ record }) => record.runs[0]);
  expect([a.settings, b.settings]).toEqual([{ run_label: 'a' }, { run_label: 'b' }]);
  expect(a.revision).not.toBe(b.revision);
  expect(tasks.map(({ record }) => record.system)).toEqual(['wren', 'wren', 'x', 'y']);
});

test('a damaged report is refused', async () => {
  await expectRefused(run(), REPORT);
  await expectRefused(without(run(), /^logs/), REPORT);
  await expect(readTree(run({ resolved_instances: 3 }))).rejects.toThrow(
    'resolved_instances is 3, but resolved_ids lists 1',
  );
  await fuzzFolder(run(), 25);
});
