import { expect, test } from 'vitest';
import { getItem } from '@/lib/services/views/items/item';
import { downloadItems, listItems } from '@/lib/services/views/items/items';
import { itemsHeadline } from '@/lib/services/views/items/words';
import { addArm } from '../support/arms';
import { collect } from '../support/importing';
import { addTask, testStore } from '../support/store';

const asked = (at) => ({ question: `question-${at}`, input: `What is bird ${at}?`, expected: 'A' });
const answered = (at, output, more = {}) => ({
  ...asked(at),
  output,
  scores: { correct: Number(output === 'A') },
  ...more,
});
const addAnswers = (db, system, answers, more = {}) =>
  addTask(db, { id: system, system, samples: [...answers].map((output, at) => answered(at, output)), ...more });

const list = (db, query = {}) => listItems(db, { dataset: 'news', ...query });
const idsOf = async (db, query) => (await list(db, query)).items.map(({ item }) => item);

async function threeArms() {
  const db = await testStore();
  await addAnswers(db, 'heron', 'AABBAB');
  await addAnswers(db, 'rook', 'ABCBAA');
  await addAnswers(db, 'wren', ['A', 'C', 'B', '(b).', 'D', 'A']);
  return db;
}

test('items come hardest first, and each filter leaves its own', async () => {
  const db = await threeArms();
  const all = await list(db);
  expect(all.items.map(({ item, failed, arms }) => `${item}:${failed}/${arms}`)).toEqual([
    '2:3/3',
    '3:3/3',
    '1:2/3',
    '4:1/3',
    '5:1/3',
    '0:0/3',
  ]);
  expect(all.counts).toEqual({ all: 6, 'all-fail': 2, 'same-wrong': 1, 'only-fails': null, disputed: 3, flaky: 0 });
  expect(all.arms.map(({ label }) => label).at(-1)).toBe('wren');
  expect(await idsOf(db, { show: 'all-fail' })).toEqual(['2', '3']);
  expect(await idsOf(db, { show: 'same-wrong' })).toEqual(['3']);
  expect(await idsOf(db, { show: 'only-fails', arm: 'wren' })).toEqual(['4']);
  expect(await idsOf(db, { show: 'disputed', arm: 'rook', against: 'wren' })).toEqual(['4']);
  expect(await list(db, { offset: 2, limit: 1, questions: true })).toMatchObject({
    total: 6,
    items: [{ item: '1', question: 'What is bird 1?' }],
  });
  await expect(list(db, { show: 'only-fails' })).rejects.toThrow('needs an arm');
  await expect(list(db, { arm: 'wran' })).rejects.toThrow('wren');
  await expect(list(db, { dataset: 'new' })).rejects.toThrow('There is no dataset');
});

test('arms meet on the questions that they share, whatever their ids and order', async () => {
  const db = await testStore();
  await addAnswers(db, 'heron', 'ABAB');
  await addTask(db, { system: 'rook', samples: [answered(3, 'B'), answered(9, 'B'), answered(0, 'C')] });
  const found = await list(db, { questions: true });
  expect(found.items.map(({ question, failed, same_wrong }) => [question, failed, same_wrong])).toEqual([
    ['What is bird 3?', 2, true],
    ['What is bird 0?', 1, false],
  ]);
  expect(found.notes).toEqual(['3 items are left out, having a score in only one arm.']);
  const own = await getItem(db, { dataset: 'news', item: '1', namesake: 1 });
  expect(own).toMatchObject({ input: 'What is bird 9?', answers: [{ label: 'rook' }] });
});

test('an item is flaky across repeats within a run and across runs, and a new run is seen at once', async () => {
  const db = await testStore();
  const twice = ['AA', 'AB', 'BB', 'BC'].flatMap((own, at) =>
    [...own].map((output, repeat) => answered(at, output, { item: String(at), repeat })),
  );
  await addTask(db, { system: 'heron', samples: twice.reverse() });
  await addAnswers(db, 'rook', 'AABB');
  expect(await idsOf(db, { show: 'flaky' })).toEqual(['1']);
  expect(await idsOf(db, { show: 'same-wrong' })).toEqual(['2']);
  await addAnswers(db, 'rook', 'BABB', { id: 'again' });
  expect(await idsOf(db, { show: 'flaky' })).toEqual(['0', '1']);
  expect((await list(db)).counts).toMatchObject({ 'all-fail': 2, disputed: 0 });
});

test('errors and empty answers are no evidence against a label', async () => {
  const db = await testStore();
  for (const system of ['heron', 'rook'])
    await addTask(db, {
      system,
      samples: [answered(0, ''), answered(1, 'B', { error: 'timed out' }), answered(2, 'A')],
    });
  expect((await list(db)).counts).toMatchObject({ all: 2, 'all-fail': 1, 'same-wrong': 0 });
});

test('an arm that errored on an item does not hide that the others agree', async () => {
  const db = await threeArms();
  await addTask(db, { system: 'tern', samples: [answered(0, 'A'), answered(3, null, { error: 'timed out' })] });
  expect((await list(db, { show: 'same-wrong' })).items).toMatchObject([{ item: '3', arms: 3 }]);
  expect(itemsHeadline(await list(db))).toBe(
    'Of 6 items, 2 are failed by all 4 arms, 1 of them with the same answer. The arms differ on 3.',
  );
});

test('graded scores need a threshold', async () => {
  const db = await testStore();
  await addArm(db, 'heron', { f1: [0.2, 0.9, 0.4] });
  await addArm(db, 'rook', { f1: [0.3, 0.8, 0.7] });
  expect(await list(db)).toMatchObject({
    total: 0,
    rule: null,
    notes: [expect.stringContaining('Choose a threshold')],
  });
  expect((await list(db, { fails_below: 0.5 })).counts).toMatchObject({ 'all-fail': 1, disputed: 1 });
});

test("an item's page has the question once and every arm's answer, and a file has every verdict", async () => {
  const db = await threeArms();
  const item = await getItem(db, { dataset: 'news', item: '1' });
  expect(item).toMatchObject({ input: 'What is bird 1?', expected: 'A', failed: 2, arms: 3 });
  expect(
    Object.fromEntries(item.answers.map(({ label, attempts: [one] }) => [label, `${one.output} ${one.outcome}`])),
  ).toEqual({ heron: 'A passed', rook: 'B failed', wren: 'C failed' });
  await expect(getItem(db, { dataset: 'news', item: '7' })).rejects.toMatchObject({ code: 'not_found' });
  const lines = await collect(
    (await downloadItems(db, { dataset: 'news', show: 'only-fails', arm: 'heron' }, 'jsonl')).text,
  );
  expect(JSON.parse(lines.join(''))).toMatchObject({
    item: '5',
    verdicts: { heron: 'failed', rook: 'passed', wren: 'passed' },
  });
});
