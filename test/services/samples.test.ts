import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { sampleChoices } from '@/lib/services/reading/samples/choices';
import { getSample, samplePage } from '@/lib/services/reading/samples/page';
import { samplePageQuery } from '@/lib/services/reading/samples/query';
import { openTask } from '@/lib/services/reading/task/open-task';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import failuresView from '@/lib/services/views/report/failures.view';
import { addTask, downloadText, failuresOf, pushedTask, scored, testStore } from '../support/store';

const pageOf = async (db, id, query = {}) => samplePage(db, await openTask(db, id), samplePageQuery.parse(query));
const items = (samples) => samples.map((sample) => sample.item);

test('a download holds every failure, and with a filter as many as the page counts', async () => {
  const db = await testStore();
  const samples = Array.from({ length: 9000 }, (_, at) => ({
    item: String((at * 7919) % 9000),
    output: at % 10 === 0 ? 'Needle' : 'hay',
    ...(at % 3 === 2 ? { error: 'timeout' } : { scores: { correct: at % 3 } }),
  }));
  const { id } = await addTask(db, { samples });
  const failures = await failuresOf(db, id);
  expect(items(failures)).toEqual(items(samples.filter((_, at) => at % 3 !== 1)));

  const page = await pageOf(db, id, { show: 'failures', page: 17 });
  expect(page).toMatchObject({ total: 6000, counts: { all: 9000, passed: 3000, failed: 3000, errored: 3000 } });
  expect(items(page.samples)).toEqual(items(failures.slice(800, 850)));

  const found = await failuresOf(db, id, { q: 'needle' });
  const searched = await pageOf(db, id, { show: 'failures', q: 'needle', page: 2 });
  expect([found.length, searched.total]).toEqual([600, 600]);
  expect(items(searched.samples)).toEqual(items(found.slice(50, 100)));
});

test('pages run on from one dataset into the next, each judged on its own metric', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'two', { datasets: [{ name: 'news' }, { name: 'maths' }] });
  await task.push(
    [1, 2, 3].flatMap((item) => [
      { item, scores: { correct: 0 } },
      { dataset: 'maths', item, scores: { exact_match: item % 2 } },
    ]),
  );
  const { samples, total } = await pageOf(db, 'two', { show: 'failed', per_page: 2, page: 2 });
  expect(total).toBe(4);
  expect(samples).toMatchObject([
    { dataset: 'news', item: '3' },
    { dataset: 'maths', item: '2', metric: 'exact_match' },
  ]);
});

test('search finds the text, not its JSON spelling', async () => {
  const db = await testStore();
  const { id } = await addTask(db, {
    samples: [{ output: 'say "hi"\n(ÉTÉ)' }, { input: [{ role: 'user', content: '100%' }] }, {}],
  });
  const found = async (q) => items((await pageOf(db, id, { q })).samples);
  expect(await Promise.all(['"hi"', '(été', '0%', 'null', 'content', '\\n', '.*'].map(found))).toEqual([
    ['0'],
    ['0'],
    ['1'],
    [],
    [],
    [],
    [],
  ]);
});

test('a continuous metric fails only past a threshold, and says so without one', async () => {
  const db = await testStore();
  const { id } = await addTask(db, { samples: scored({ f1: [0.1, 0.2, 0.9, null] }) });
  expect(await pageOf(db, id)).toMatchObject({
    counts: { failed: 0, scored: 3, unscored: 1 },
    notes: [expect.stringContaining('no threshold')],
  });
  await applyDefinitions(db, { metrics: { f1: { fails_below: 0.2 } } });
  expect(items(await failuresOf(db, id))).toEqual(['0']);
  expect(items(await failuresOf(db, id, { fails_above: 0.5 }))).toEqual(['2']);
});

test('a threshold is on the reported scale', async () => {
  const db = await testStore();
  const { id } = await addTask(db, {
    samples: scored({ f1: [0.29, 0.11] }),
    run: { reported: [{ metric: 'f1', value: 20 }] },
  });
  expect(items(await failuresOf(db, id, { fails_below: 29 }))).toEqual(['1']);
});

test("failures follow the direction, and a goal's deciding metric is the default", async () => {
  const db = await testStore();
  const { id } = await addTask(db, { samples: scored({ correct: [0, 1], alarm: [0, 1] }) });
  expect(items(await failuresOf(db, id))).toEqual(['0']);
  await applyDefinitions(db, {
    metrics: { alarm: { better: 'lower' } },
    goals: { quiet: { datasets: ['news'], decides: 'alarm' } },
  });
  expect(items(await failuresOf(db, id))).toEqual(['1']);
  await expect(failuresOf(db, id, { metric: 'corect' })).rejects.toThrow('The nearest is "correct"');
});

test('CSV keeps text whole, and neutralises formulas but not numbers', async () => {
  const db = await testStore();
  const output = '答案是乙 🙂 "a", b\r\nc';
  const { id } = await addTask(db, {
    samples: [{ input: '=2+3\nmore', expected: '@a', output, scores: { correct: 0, '+m': -0.25, output: 2 } }],
  });
  const text = await downloadText(db, id, 'csv');
  expect(text[0]).toBe('\uFEFF');
  expect(Papa.parse(text, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { input: "'=2+3\nmore", expected: "'@a", output, "'+m": '-0.25', 'scores.output': '2' },
  ]);
  expect(JSON.parse(await downloadText(db, id, 'jsonl'))).toMatchObject({ input: '=2+3\nmore', output });
});

test('a list shows previews, and a sample its whole text', async () => {
  const db = await testStore();
  const output = 'long '.repeat(400_000);
  const { id } = await addTask(db, { samples: [{ output }, { output }] });
  expect((await pageOf(db, id)).samples[1].output).toHaveLength(201);
  expect((await getSample(db, await openTask(db, id), 1, {})).output).toBe(output);
});

test('a subset whose samples all errored can be chosen', async () => {
  const db = await testStore();
  const samples = [
    { subset: 'part10', scores: { correct: 1 } },
    { subset: 'part9', error: 'timed out' },
  ];
  await addTask(db, { id: 't', samples });
  expect((await sampleChoices(await openTask(db, 't'), {})).subsets).toEqual(['part9', 'part10']);
});

test('a 0/1 metric without a direction asks for one, and its download does not pass for a list of failures', async () => {
  const db = await testStore();
  await addTask(db, { id: 't', samples: scored({ oddness: [1, 0] }) });
  const download = () => failuresView.download.make(db, { id: 't' }, 'csv');
  expect((await sampleChoices(await openTask(db, 't'), {})).needs).toBe('direction');
  expect(await download()).toMatchObject({ name: 't-errored-only', notes: [expect.stringMatching(/higher or lower/)] });
  await applyDefinitions(db, { metrics: { oddness: { better: 'lower' } } });
  expect(await download()).toMatchObject({ name: 't-failures', notes: [] });
});
