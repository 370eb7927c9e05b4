import { expect, test } from 'vitest';
import { readSavedSet } from '@/db/queries/saved-sets';
import { getReport } from '@/lib/services/reading/report/report';
import { backUp, copyStore } from '@/lib/services/upkeep/store/copy';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { compare } from '@/lib/services/views/compare/compare';
import { changedItems } from '@/lib/services/views/compare/items';
import { datasetView } from '@/lib/services/views/goals/view';
import { listItems } from '@/lib/services/views/items/items';
import report from '@/lib/services/views/report/report.view';
import samples from '@/lib/services/views/report/samples.view';
import { exportSet } from '@/lib/services/views/sets/export';
import { deleteSet, saveSet, saveSetBody } from '@/lib/services/views/sets/save';
import { setView } from '@/lib/services/views/sets/set';
import * as inspect from '../importers/inspect/fixtures';
import * as harness from '../importers/lm-evaluation-harness/fixtures';
import { addArm, byLabel, groupsOf } from '../support/arms';
import { collect } from '../support/importing';
import { cliJson, runCli } from '../support/processes';
import { addTask, importTree, pushedTask, sqliteLocation, testStore } from '../support/store';

const save = (db, body) => saveSet(db, saveSetBody.parse({ name: 'hard', ...body }));
async function exported(db, format) {
  const { text } = await exportSet(db, 'hard', format);
  return typeof text === 'string' ? text : (await collect(text)).join('');
}
const ranked = async (db, dataset, query = {}) => (await datasetView(db, dataset, query)).groups;
const quiz = (verdicts, order = [...verdicts.keys()]) =>
  order.map((at) => ({ question: `q${at}`, input: `Bird ${at}?`, scores: { correct: verdicts[at] } }));

/** `old` fails the last four of eight, and `new` fixes three of those and breaks one other. */
async function withSet(location?) {
  const db = await testStore(location);
  await addArm(
    db,
    'old',
    { correct: [1, 1, 1, 1, 0, 0, 0, 0], latency_ms: [900, 900, 900, 900, 10, 10, 10, 10] },
    { started_at: 1000 },
  );
  await addArm(db, 'new', { correct: [0, 1, 1, 1, 1, 1, 1, 0], latency_ms: 20 }, { started_at: 2000 });
  await save(db, { samples: { id: 'old' } });
  return db;
}

test('a set records its source, never shifts, and refuses what would lose it', async () => {
  const db = await withSet();
  const before = await readSavedSet(db, 'hard');
  expect(before).toMatchObject({
    origin: { report: 'old', filter: { show: 'failures' } },
    datasets: [{ dataset: 'news', items: 4, failed: 4, metric: 'correct' }],
  });
  await expect(save(db, { samples: { id: 'new' } })).rejects.toMatchObject({ code: 'conflict' });
  await expect(save(db, { name: 'none', samples: { id: 'new', q: 'absent' } })).rejects.toThrow('Nothing is selected');
  await addArm(db, 'old', { correct: Array(8).fill(1) }, { id: 'later' });
  expect(await readSavedSet(db, 'hard')).toEqual(before);
  await save(db, { name: 'picked', items: { dataset: 'news' }, only: [{ item: '7' }, { item: '1' }] });
  expect((await setView(db, 'picked')).items).toMatchObject([
    { item: '1', failed: false },
    { item: '7', failed: true },
  ]);
  await deleteSet(db, 'picked');
  await expect(deleteSet(db, 'picked')).rejects.toMatchObject({ code: 'not_found' });
});

test('a report, its samples, a comparison and the grid narrow to a set, and say what is fixed', async () => {
  const db = await withSet();
  const { set } = await report.run(db, { id: 'new', set: 'hard' });
  expect(set.progress).toMatchObject([{ were_failing: 4, fixed: 3, still_failing: 1, not_judged: 0 }]);
  expect(set.metrics[0]).toMatchObject({ id: 'correct', on_set: { value: 0.75, n: 4 }, whole: 0.75 });
  expect(set.caution).toContain('by chance alone');
  const page = await samples.run(db, { id: 'new', set: 'hard', show: 'failures', page: 1, per_page: 50 });
  expect(page).toMatchObject({ counts: { all: 4, passed: 3 }, samples: [{ item: '7' }] });
  const sides = { a: 'old', b: 'new', set: 'hard' };
  expect(await compare(db, sides)).toMatchObject({
    shared: 4,
    difference: 0.75,
    set: { progress: [{ fixed: 0 }, { fixed: 3 }] },
  });
  expect((await changedItems(db, sides)).items.map(({ item }) => item)).toEqual(['4', '5', '6']);
  expect((await listItems(db, { dataset: 'news', set: 'hard' })).counts).toMatchObject({ all: 4, 'all-fail': 1 });
  await expect(compare(db, { ...sides, set: 'herd' })).rejects.toThrow('hard');
  await addArm(db, 'other', { correct: [1] }, { dataset: 'poems' });
  await expect(report.run(db, { id: 'other', set: 'hard' })).rejects.toThrow('has items of news, and none of poems');
});

test('a ranking narrows its values and what it weighs, and recommends nothing on chosen items', async () => {
  const db = await withSet();
  const [group] = await groupsOf(db, { margin: 1 }, { set: 'hard' });
  expect(byLabel(group)).toMatchObject({ old: { value: 0, n: 4 }, new: { value: 0.75, n: 4 } });
  const latency = group.axes.findIndex(({ metric }) => metric === 'latency_ms');
  expect(byLabel(group).old.weighed[latency]).toBe(10);
  expect(group.recommended).toBe(null);
  expect((await groupsOf(db, { margin: 1 }))[0].recommended).toBe('new');
  expect((await datasetView(db, 'news', { set: 'hard' })).set.progress).toMatchObject([
    { label: 'new', fixed: 3 },
    { label: 'old', fixed: 0 },
  ]);
});

test('a set finds its questions under other ids, and not other questions under its ids', async () => {
  const db = await testStore();
  await addTask(db, { id: 'old', system: 'old', samples: quiz([0, 0, 1, 1]) });
  await save(db, { samples: { id: 'old' } });
  await addTask(db, { id: 'shuffled', system: 'new', samples: quiz([1, 0, 0, 0], [3, 2, 1, 0]) });
  const strangers = quiz([1, 1, 1, 1]).map((sample, at) => ({
    ...sample,
    question: `other${at}`,
    input: `Fish ${'wxyz'[at]}`,
  }));
  await addTask(db, { id: 'strangers', system: 'third', samples: strangers });
  // A store without the set's source, as after that task is deleted.
  const bare = await testStore();
  const text = [];
  await exportStore(db, [], async (lines) => void text.push(...(await collect(lines))));
  await importTree(bare, { 'all.jsonl': text.join('') });
  expect((await runCli(['delete', 'old', '--db', bare.location])).code).toBe(0);
  for (const store of [db, bare]) {
    const progressOf = async (id) => (await report.run(store, { id, set: 'hard' })).set.progress[0];
    expect(await progressOf('shuffled')).toMatchObject({ fixed: 1, still_failing: 1 });
    expect(await progressOf('strangers')).toMatchObject({ fixed: 0, not_judged: 2 });
  }
  expect(await exported(db, 'csv')).toContain('news,,0,true,Bird 0?,');
  expect(JSON.parse((await exported(bare, 'jsonl')).split('\n')[0])).toMatchObject({ item: '0', input: null });
});

test('a set is saved from a task that is still being pushed', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'live');
  await task.push([0, 1].map((correct) => ({ item: `i${correct}`, input: `Bird ${correct}?`, scores: { correct } })));
  await save(db, { samples: { id: 'live' } });
  await task.push([{ item: 'i2', input: 'Bird 2?', scores: { correct: 0 } }]);
  await task.finish();
  expect((await setView(db, 'hard')).progress).toMatchObject([{ items: 1, still_failing: 1 }]);
});

test("the exports take the harness's and Inspect's forms, or say why not", async () => {
  const setOf = async (items) => {
    const db = await testStore();
    await addTask(db, {
      id: 'run',
      samples: items.map(([subset, item]) => ({ subset, item, scores: { correct: 0 } })),
    });
    await save(db, { samples: { id: 'run' } });
    return db;
  };
  const numbered = await setOf([
    ['owls', '10'],
    ['owls', '9'],
    ['terns', '0'],
  ]);
  expect(await exported(numbered, 'lm-eval')).toBe('{"owls":[9,10],"terns":[0]}\n');
  expect(await exported(numbered, 'ids')).toBe('owls\t10\nowls\t9\nterns\t0\n');
  const named = await setOf([
    [null, 'a[1]*'],
    [null, 'cwe:79'],
    [null, 'twin'],
    [null, 'twin (#2)'],
  ]);
  expect(await exported(named, 'inspect')).toBe('a[[]1][*],news:cwe:79,twin\n');
  await expect(exported(named, 'lm-eval')).rejects.toThrow("is not a document's index");
  await expect(exported(await setOf([[null, 'a,b']]), 'inspect')).rejects.toThrow('has a comma');
});

function harnessRun(verdicts, date, effective) {
  const scores = Object.values(verdicts);
  const mean = scores.reduce((a, b) => a + b) / scores.length;
  const values = { 'acc,none': mean, 'acc_stderr,none': Math.sqrt((mean * (1 - mean)) / (scores.length - 1)) };
  const document = { ...harness.single('birds', values, 4), date, 'n-samples': { birds: { original: 4, effective } } };
  const records = Object.entries(verdicts).map(([id, acc]) => ({
    ...harness.choice(Number(id), [-1, -2], 0, { acc }),
    doc: { question: `Bird ${id}` },
  }));
  return harness.run(document, { birds: records });
}

function inspectRun(verdicts, hour, sample_id?) {
  const own = Object.entries(verdicts).map(([id, right]) => inspect.sample(Number(id), right ? 'C' : 'I'));
  const spec = {
    ...{ run_id: `Run${hour}`, task_id: `Task${hour}`, created: `2026-03-04T0${hour}:00:00Z`, task: 'birds' },
    ...{ dataset: { samples: 4, sample_ids: own.map(({ id }) => id) }, config: { sample_id } },
  };
  const accuracy = Object.values(verdicts).reduce((a, b) => a + b) / own.length;
  return { 'log.json': inspect.log({ spec, samples: own, scores: [inspect.score('match', { accuracy })] }) };
}

const FULL = { 0: 1, 1: 0, 2: 1, 3: 0 };
test.each([
  ['the harness', harnessRun(FULL, 1e9, 4), harnessRun({ 1: 1, 3: 0 }, 2e9, 2), 1],
  ['a harness that states the whole split', harnessRun(FULL, 1e9, 4), harnessRun({ 1: 1, 3: 0 }, 2e9, 4), 1],
  ['that harness, where every item passes', harnessRun(FULL, 1e9, 4), harnessRun({ 1: 1, 3: 1 }, 2e9, 4), 2],
  ['that harness, where every item fails', harnessRun(FULL, 1e9, 4), harnessRun({ 1: 0, 3: 0 }, 2e9, 4), 0],
  ['Inspect', inspectRun(FULL, 1), inspectRun({ 1: 1, 3: 0 }, 2, ['1', '3']), 1],
])('a rerun by %s leaves the full run alone, and counts within the set', async (_, full, rerun, fixed) => {
  const db = await testStore();
  const [{ id }] = (await importTree(db, full)).added;
  await save(db, { samples: { id } });
  const { added, superseded } = await importTree(db, rerun);
  expect(superseded).toEqual([]);
  expect(await ranked(db, 'birds')).toMatchObject([{ arms: [{ task_id: id, value: 0.5, n: 4 }] }]);
  expect(await ranked(db, 'birds', { set: 'hard' })).toMatchObject([{ arms: [{ value: fixed / 4, n: 2 }] }]);
  expect((await setView(db, 'hard')).progress).toMatchObject([
    { task_id: added[0].id, fixed, still_failing: 2 - fixed },
  ]);
  expect(await compare(db, { a: id, b: added[0].id, set: 'hard' })).toMatchObject({
    shared: 2,
    only_a: 0,
    difference: fixed / 2,
    not_comparable: [],
  });
});

test('a set changes no digest, and travels with export, backup and copy', async () => {
  const db = await withSet();
  const { digest } = await getReport(db, 'old');
  await save(db, { name: 'disputed', items: { dataset: 'news', show: 'disputed' } });
  expect((await getReport(db, 'old')).digest).toBe(digest);
  const [copy, imported, file] = [await testStore(), await testStore(), sqliteLocation()];
  await copyStore(db, copy);
  await backUp(db, file);
  let text = '';
  await exportStore(db, [], async (lines) => {
    text = (await collect(lines)).join('');
  });
  await importTree(imported, { 'all.jsonl': text });
  for (const other of [copy, imported, await testStore(file)])
    for (const name of ['hard', 'disputed']) expect(await setView(other, name)).toEqual(await setView(db, name));

  await deleteSet(imported, 'hard');
  await save(imported, { samples: { id: 'new' } });
  expect((await importTree(imported, { 'all.jsonl': text })).notes).toEqual([
    expect.stringContaining('The set hard was not imported'),
  ]);
  expect((await setView(imported, 'hard')).total).toBe(2);
});

test('the commands save, list, export, narrow and delete', async () => {
  const db = ['--db', (await withSet()).location];
  expect(await cliJson(['set', 'create', 'both', '--dataset', 'news', '--show', 'all-fail', ...db])).toMatchObject({
    datasets: [{ items: 1 }],
  });
  expect((await runCli(['set', 'create', 'x', '--report', 'old', '--arm', 'new', ...db])).code).toBe(2);
  expect((await cliJson(['set', 'list', ...db])).sets).toHaveLength(2);
  expect((await runCli(['set', 'export', 'hard', '--format', 'inspect', ...db])).stdout).toBe('4,5,6,7\n');
  const { stdout, stderr } = await runCli(['failures', 'new', '--set', 'hard', '--json', ...db]);
  expect(JSON.parse(stdout).failures).toMatchObject([{ item: '7' }]);
  expect(stderr).toContain('3 of 4 failures now fixed');
  expect(await cliJson(['items', '--dataset', 'news', '--set', 'both', ...db])).toMatchObject({ total: 1 });
  expect(await cliJson(['set', 'delete', 'both', ...db])).toEqual({ deleted: true });
}, 60_000);
