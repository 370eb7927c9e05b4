import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { deleteDefinition, exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { copyStore } from '@/lib/services/upkeep/store/copy';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { verify } from '@/lib/services/upkeep/store/verify';
import { compare } from '@/lib/services/views/compare/compare';
import { checkGate } from '@/lib/services/views/gates/check';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { overview } from '@/lib/services/views/overview/overview';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
import { addTask, importTree, pushedTask, storedText, testStore } from '../support/store';

async function push(db, id, snapshot, right = 1) {
  const task = await pushedTask(db, id, { snapshot });
  await task.push(rightOn(4, right).map((correct, item) => ({ item, scores: { correct } })));
  await task.finish();
}

async function labelsOf(...snapshots) {
  const db = await testStore();
  for (const [at, snapshot] of snapshots.entries()) await push(db, `t${at}`, snapshot);
  return (await groupsOf(db))[0].arms.map(({ label }) => label).sort();
}

test.each([
  ['step', (step) => ({ step })],
  ['memory_window', (memory_window) => ({ engine_args: { memory_window } })],
  ['projection', (projection) => ({ projection })],
  ['url_tool', (url_tool) => ({ engine_args: `url_tool=${url_tool},batch_size=${url_tool}` })],
  ['limit', (limit) => ({ retriever: { limit } })],
  ['seed', (seed) => ({ prompt: { vars: { seed } } })],
  ['temperature', (temperature) => ({ temperature, engine_args: { temperature: 1 } })],
])('a pushed %s tells arms apart, and their labels name it', async (name, snapshotWith) => {
  expect(await labelsOf(snapshotWith(100), snapshotWith(200))).toEqual([`arm (${name}=100)`, `arm (${name}=200)`]);
});

test('runs that differ only in how, where and when they ran are one arm', async () => {
  const snapshotOf = (n) => ({
    ...{ temperature: 0, seed: n, runId: `r${n}`, host: `node${n}`, started_at: `2026-01-0${n}`, output_dir: `o/${n}` },
    run: { id: n, output: { dir: `o/${n}` } },
    engine_args: { batch_size: n, device: `cuda:${n}`, base_url: `http://node${n}`, max_retries: n, api_key: `k${n}` },
    tools: [{ name: 'search', groq_key: `gsk_${String(n).repeat(24)}` }],
    command: `serve --api-key secret-${n}`,
  });
  expect(await labelsOf(snapshotOf(1), snapshotOf(2))).toEqual(['arm']);
});

test('two hidden values that may be no credentials stay two arms', async () => {
  const labels = await labelsOf({ index_key: 'MARKER-1' }, { index_key: 'MARKER-2' });
  expect(labels).toHaveLength(2);
  expect(labels.join()).not.toContain('MARKER');
});

test('checkpoints of different steps are different arms', async () => {
  const db = await testStore();
  for (const step of [100, 200])
    await addArm(db, 'm', { correct: rightOn(4, step / 100) }, { id: `s${step}`, step, run: { settings: {} } });
  expect(byLabel((await groupsOf(db))[0], 'value')).toEqual({ 'm (step=100)': 0.25, 'm (step=200)': 0.5 });
  expect((await getReport(db, 's100')).snapshot.datasets[0].settings).toEqual({ step: 100 });
  expect((await compare(db, { a: 's100', b: 's200' })).snapshot_diff).toEqual([
    { path: 'training_step', a: 100, b: 200 },
  ]);
});

const armCount = async (db) => (await overview(db, {})).arms;

test('an ignored setting pools stored and later runs, changes no digest, and can be taken back', async () => {
  const db = await testStore();
  await push(db, 'a', { git: { commit: 'a1' } }, 1);
  await push(db, 'b', { git: { commit: 'b2' } }, 3);
  const { digest } = await getReport(db, 'a');
  expect(await armCount(db)).toBe(2);

  const { notes } = await define(db, { settings: { ignore: ['commit', 'comit'] } });
  expect(notes).toEqual([expect.stringContaining('"comit"')]);
  await push(db, 'c', { git: { commit: 'c3' } }, 2);
  expect(byLabel((await groupsOf(db))[0], 'value')).toEqual({ arm: 0.5 });
  expect(await armCount(db)).toBe(1);
  expect(await getReport(db, 'a')).toMatchObject({ digest, snapshot: { git: { commit: 'a1' } } });
  expect(await verify(db)).toMatchObject({ ok: true, verified: 3 });

  const [copy, restored] = [await testStore(), await testStore()];
  await copyStore(db, copy);
  await exportStore(db, [], async (parts) => {
    await importTree(restored, { 'all.jsonl': await text(parts) });
  });
  for (const other of [copy, restored]) {
    expect((await exportDefinitions(other)).settings).toEqual({ ignore: ['commit', 'comit'] });
    expect(await armCount(other)).toBe(1);
  }

  await deleteDefinition(db, 'settings', 'ignore');
  expect(await armCount(db)).toBe(3);
  expect((await verify(db)).ok).toBe(true);
});

test('another test is another group in rankings, the matrix, comparisons and gates', async () => {
  const db = await testStore();
  for (const split of ['dev', 'test'])
    await addArm(db, 'm', { correct: rightOn(50, 40) }, { id: split, run: { test: { split, threshold: 0.5 } } });
  const groups = await groupsOf(db);
  const titles = ['news (split=dev)', 'news (split=test)'];
  expect(groups.map(({ title }) => title)).toEqual(titles);
  expect((await matrix(db)).columns.map(({ title }) => title)).toEqual(titles);
  const reason = expect.stringContaining('The tests differ (split=dev and split=test)');
  expect(groups[1].separate_because).toEqual(reason);
  expect(await compare(db, { a: 'dev', b: 'test' })).toMatchObject({
    ...{ metrics: [{ verdict: 'not_comparable' }], not_comparable: [reason] },
    snapshot_diff: [{ path: 'dataset.test.split', a: 'dev', b: 'test' }],
  });
  expect((await getReport(db, 'dev')).snapshot.datasets[0].test).toEqual({ split: 'dev', threshold: 0.5 });
  const require = [{ dataset: 'news', metric: 'correct', no_worse_than: 'dev', margin: 0.1 }];
  await define(db, { gates: { ship: { require } } });
  expect(await checkGate(db, 'ship', 'test')).toMatchObject({ passed: false, checks: [{ reason }] });

  await define(db, { settings: { ignore: 'split' } });
  expect((await groupsOf(db)).map(({ title }) => title)).toEqual(['news']);
});

test('a login or token in a name is never stored, and the names stay distinct and joined up', async () => {
  const url = (path, n = 1) => `https://ann:MARKER@h.example/${path}?token=MARKERq8xK2mN7pL4vB9c${n}`;
  const [dataset, metric] = [url('data'), url('metric')];
  const samples = [1, 2].map((n) => ({
    ...{ item: url('item', n), subset: url('subset', n) },
    ...{ scores: { [metric]: n - 1 }, tags: { [url('tag')]: 'x' } },
  }));
  const db = await testStore();
  const run = { primary_metric: metric, reported: [{ metric, value: 0.5 }] };
  await addTask(db, { id: 'imported', framework: url('tool'), dataset, samples, run });
  const task = await pushedTask(db, 'pushed', { framework: url('tool'), datasets: [{ name: dataset }] });
  await task.push(samples.map((sample) => ({ ...sample, dataset })));
  await task.finish();

  expect(await storedText(db)).not.toContain('MARKER');
  for (const id of ['imported', 'pushed']) {
    const report = await getReport(db, id);
    expect(JSON.stringify(report)).not.toContain('MARKER');
    expect(report.coverage).toMatchObject([{ recorded: 2 }]);
    expect(report.metrics.map(({ value }) => value).sort()).toEqual([0, 0.5, 1]);
  }
});
