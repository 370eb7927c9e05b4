import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { backUp, copyStore } from '@/lib/services/upkeep/store/copy';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { checkGate } from '@/lib/services/views/gates/check';
import { datasetView } from '@/lib/services/views/goals/view';
import samples from '@/lib/services/views/report/samples.view';
import view from '@/lib/services/views/reviews/reviews.view';
import { saveSet, saveSetBody } from '@/lib/services/views/sets/save';
import { addReviewLines } from '@/lib/services/writing/reviews/add';
import { parseReviewLines } from '@/lib/services/writing/reviews/lines';
import { importReviews } from '@/lib/services/writing/reviews/sheet';
import { deleteTask } from '@/lib/services/writing/standing/standing';
import { addArm, byLabel, define } from '../support/arms';
import { collect, jsonLines } from '../support/importing';
import { tempFolder } from '../support/processes';
import {
  addTask,
  downloadText,
  failuresOf,
  importTree,
  pushedTask,
  sqliteLocation,
  storedText,
  testStore,
} from '../support/store';
import { workbook } from '../support/workbook';

const mark = async (db, id, lines, author = 'first') =>
  addReviewLines(
    db,
    id,
    parseReviewLines(jsonLines([lines].flat().map((line) => ({ dataset: 'news', ...line })))),
    author,
  );
const reviewsOf = (db, id, query = {}) => view.run(db, { id, ...query });
const listed = (db, id, query) => samples.run(db, samples.query.parse({ id, ...query }));
const answers = (outputs) => outputs.map((output) => ({ output, scores: { correct: 0 } }));

/** `old` fails items 4 to 7. */
async function withTask() {
  const db = await testStore();
  await addArm(db, 'old', { correct: [1, 1, 1, 1, 0, 0, 0, 0] });
  return db;
}

function saved(text, name = 'sheet.csv') {
  const file = join(tempFolder(), name);
  writeFileSync(file, text);
  return file;
}

test('marks correct the value beside a report, its gate checks and its ranking, which stay as they were', async () => {
  const db = await withTask();
  await define(db, { gates: { release: { require: [{ dataset: 'news', metric: 'correct', at_least: 0.7 }] } } });
  const before = await getReport(db, 'old');
  await mark(db, 'old', [
    { item: 4, verdict: 'pass' },
    { item: '5', score: 1 },
    { item: 6, verdict: 'bad_item' },
  ]);
  const [corrected] = (await reviewsOf(db, 'old')).corrected;
  expect(corrected).toMatchObject({
    metric: 'correct',
    recorded: 0.5,
    value: 6 / 7,
    n: 7,
    reviewed: 3,
    changed: 2,
    bad_items: 1,
  });
  expect(corrected.notes).toEqual([expect.stringContaining('Only failures')]);
  expect(await getReport(db, 'old')).toEqual(before);
  expect((await checkGate(db, 'release', 'old')).passed).toBe(false);
  expect((await datasetView(db, 'news')).groups[0].arms[0].value).toBe(0.5);
  await mark(db, 'old', { item: 0, verdict: 'fail' });
  expect((await reviewsOf(db, 'old')).corrected).toMatchObject([{ value: 5 / 7, only_failures: false, notes: [] }]);
});

test('changes are history, a note keeps the verdict, and a dispute leaves the recorded score', async () => {
  const db = await withTask();
  await mark(db, 'old', [
    { item: 4, verdict: 'fail' },
    { item: 4, verdict: 'pass' },
    { item: 4, note: 'Same meaning.' },
  ]);
  expect(await mark(db, 'old', { item: 4, verdict: 'pass' })).toMatchObject({ added: 0, unchanged: 1 });
  await mark(db, 'old', { item: 4, score: 1 }, 'second');
  expect((await reviewsOf(db, 'old')).corrected).toMatchObject([{ value: 5 / 8, disputed: 0 }]);
  await mark(db, 'old', { item: 4, verdict: 'fail' }, 'second');
  const { reviews, corrected } = await reviewsOf(db, 'old');
  expect(reviews).toMatchObject([
    { author: 'first', verdict: 'pass', note: 'Same meaning.', disputed: true },
    { author: 'second', verdict: 'fail', score: null, disputed: true },
  ]);
  expect(corrected).toMatchObject([{ value: 0.5, disputed: 1 }]);
  await mark(db, 'old', { item: 4, verdict: null }, 'second');
  expect((await reviewsOf(db, 'old')).reviews).toMatchObject([{ author: 'first', disputed: false }]);
  expect((await reviewsOf(db, 'old', { history: true })).reviews).toHaveLength(6);
});

test('a pass is the better side of a metric, and no score of a graded one', async () => {
  const db = await testStore();
  await addArm(db, 'old', { leaked: [1, 1, 0, 0], rating: [2, 4, 6, 8] });
  await define(db, { metrics: { leaked: { better: 'lower' }, rating: { range: [1, 10] } } });
  await mark(db, 'old', [
    { item: 0, metric: 'leaked', verdict: 'pass' },
    { item: 0, metric: 'rating', verdict: 'pass' },
    { item: 1, metric: 'rating', score: 8 },
  ]);
  const values = Object.fromEntries((await reviewsOf(db, 'old')).corrected.map((one) => [one.metric, one]));
  expect(values).toMatchObject({
    leaked: { value: 0.25 },
    rating: { value: 6, notes: [expect.stringContaining('Give a score')] },
  });
  await expect(mark(db, 'old', { item: 0, metric: 'rating', score: 11 })).rejects.toThrow('from 1 to 10');
});

test.each([
  [{ item: 99, verdict: 'pass' }, 'line 2: item: news has no sample "99"'],
  [{ item: 1, repeat: 3, verdict: 'pass' }, 'line 2: item: news has no sample "1", repeat 3'],
  [{ item: 1, dataset: 'new', verdict: 'pass' }, 'line 2: dataset'],
  [{ item: 1, metric: 'corect', verdict: 'pass' }, 'line 2: metric'],
  [{ item: 1, verdict: 'maybe' }, 'line 2: verdict'],
  [{ item: 1, score: 7 }, 'line 2: score'],
  [{ item: 1, verdict: 'pass', score: 1 }, 'not both'],
  [{ item: 1, note: 'x'.repeat(10_001) }, 'line 2: note'],
  [{ item: 1, note: 'a\0b' }, 'line 2: note'],
  [{ item: 1 }, 'line 2: give a verdict'],
])('a bad line refuses all of them (%#)', async (line, message) => {
  const db = await withTask();
  await expect(mark(db, 'old', [{ item: 0, verdict: 'fail' }, line])).rejects.toThrow(message);
  expect((await reviewsOf(db, 'old')).reviews).toEqual([]);
});

test('every sample is found by its name, in whatever order the samples arrived', async () => {
  const db = await testStore();
  const name = fc.record({
    item: fc.stringMatching(/^[a-cé0-9]{1,4}$/),
    subset: fc.constantFrom('x', 'yy', undefined),
    repeat: fc.nat(2),
  });
  const names = fc.uniqueArray(name, { minLength: 520, maxLength: 700, selector: JSON.stringify });
  for (const own of fc.sample(names, { seed: 1, numRuns: 2 })) {
    const { id } = await addTask(db, { samples: own.map((one) => ({ ...one, scores: { correct: 0 } })) });
    await mark(
      db,
      id,
      own.map((one, at) => ({ ...one, note: String(at) })),
    );
    const { reviews } = await reviewsOf(db, id);
    expect(reviews.filter(({ note, position }) => Number(note) === position)).toHaveLength(own.length);
  }
});

test("a bad item is left out for every arm by its question, and a repeat's mark counts for its share", async () => {
  const db = await testStore();
  const quiz = (verdicts, order) =>
    order.map((at) => ({ question: `q${at}`, subset: 's', tags: { kind: 'k' }, scores: { correct: verdicts[at] } }));
  await addTask(db, { id: 'a', system: 'a', samples: quiz([0, 1, 1, 0], [0, 1, 2, 3]) });
  const twice = [0, 1].flatMap((repeat) =>
    quiz([1, 0, 1, 1], [3, 2, 1, 0]).map((one, at) => ({ ...one, item: String(at), repeat })),
  );
  await addTask(db, { id: 'b', system: 'b', samples: twice });
  await mark(db, 'a', { item: 0, verdict: 'bad_item' });
  expect(await reviewsOf(db, 'b')).toMatchObject({
    reviews: [],
    corrected: [{ recorded: 0.75, value: 2 / 3, n: 3, bad_items: 1 }],
  });
  await expect(mark(db, 'b', { item: 2, verdict: 'pass' })).rejects.toThrow('Give the subset and repeat');
  await mark(db, 'b', { item: 2, repeat: 1, verdict: 'pass' });
  expect((await reviewsOf(db, 'b')).corrected[0].value).toBeCloseTo(2.5 / 3);
  for (const by of ['subset', 'tag:kind']) {
    const { groups, notes } = await datasetView(db, 'news', { corrected: true, by });
    expect(byLabel(groups[0], 'value')).toEqual({ a: expect.closeTo(2 / 3), b: expect.closeTo(2.5 / 3) });
    expect(groups[0].breakdown.rows[0].cells.map(({ value }) => value)).toEqual([
      expect.closeTo(2.5 / 3),
      expect.closeTo(2 / 3),
    ]);
    expect(notes.join(' ')).toMatch(/2 samples were reviewed, in 2 of 2 arms\. 1 bad item is left out.*Only failures/);
  }
  await mark(db, 'a', { item: 0, verdict: 'fail' }, 'second');
  expect((await reviewsOf(db, 'b')).corrected).toMatchObject([{ n: 4, bad_items: 0 }]);
});

test('a value that its samples do not give stays as recorded, and says so', async () => {
  const db = await withTask();
  await addArm(
    db,
    'part',
    { correct: [1, 0, 0, 0] },
    { run: { reported: [{ metric: 'correct', value: 0.6, n: 100 }] } },
  );
  await mark(db, 'part', { item: 1, verdict: 'pass' });
  expect((await reviewsOf(db, 'part')).corrected).toMatchObject([
    { value: null, notes: [expect.stringContaining('from 0.250 to 0.500')] },
  ]);
  const { groups, notes } = await datasetView(db, 'news', { corrected: true });
  expect(byLabel(groups[0], 'value')).toEqual({ old: 0.5, part: 0.6 });
  expect(notes).toContainEqual(expect.stringContaining('1 arm is still shown as recorded'));
  await saveSet(db, saveSetBody.parse({ name: 'hard', samples: { id: 'part' } }));
  const inSet = await datasetView(db, 'news', { corrected: true, set: 'hard' });
  expect(byLabel(inSet.groups[0], 'value').part).toBeCloseTo(1 / 3);
});

test('a list filters by review, and shows progress through a selection or a set', async () => {
  const db = await withTask();
  await saveSet(db, saveSetBody.parse({ name: 'hard', samples: { id: 'old' } }));
  await mark(db, 'old', [
    { item: 0, note: 'Fine.' },
    { item: 4, verdict: 'pass' },
    { item: 5, verdict: 'pass' },
  ]);
  await mark(db, 'old', { item: 5, verdict: 'fail' }, 'second');
  for (const selection of [{ show: 'failures' }, { set: 'hard' }]) {
    for (const [review, items] of Object.entries({ reviewed: ['4', '5'], unreviewed: ['6', '7'], disputed: ['5'] })) {
      const page = await listed(db, 'old', { ...selection, review });
      expect(page.samples.map(({ item }) => item)).toEqual(items);
      expect(page.review).toEqual({ samples: 4, reviewed: 2, disputed: 1 });
    }
  }
  expect(await failuresOf(db, 'old', { review: 'disputed' })).toMatchObject([
    { item: '5', disputed: true, reviews: [{ verdict: 'pass' }, { verdict: 'fail' }] },
  ]);
});

test('marks work on a pushed task while it runs, and stay when it seals', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'live');
  await task.push(['z', 'b', 'a'].map((item) => ({ item, scores: { correct: Number(item === 'b') } })));
  await mark(db, 'live', [
    { item: 'z', verdict: 'pass' },
    { item: 'a', verdict: 'bad_item' },
  ]);
  expect((await reviewsOf(db, 'live')).corrected).toMatchObject([{ value: 1, n: 2 }]);
  await task.push([{ item: 'c', scores: { correct: 0 } }]);
  await task.finish();
  expect((await reviewsOf(db, 'live')).corrected).toMatchObject([{ value: 2 / 3, n: 3 }]);
});

test('a review follows its sample as a task grows, seals and is superseded, while the content is the same', async () => {
  const db = await testStore();
  const imported = (outputs, more = {}) => addTask(db, { sourceKey: 'run', samples: answers(outputs), ...more });
  const standing = async (id) =>
    Object.fromEntries((await reviewsOf(db, id)).reviews.map(({ item, position }) => [item, position]));
  const running = await imported(['a', 'b', 'c'], { status: 'running' });
  await mark(
    db,
    running.id,
    [0, 1, 2].map((item) => ({ item, verdict: 'pass' })),
  );
  const sealed = await imported(['a', 'b', 'other', 'd']);
  expect(await standing(sealed.id)).toEqual({ 0: 0, 1: 1, 2: null });
  expect((await reviewsOf(db, sealed.id)).corrected).toMatchObject([{ value: 0.5 }]);

  const next = await imported(['a', 'changed', 'other', 'd']);
  expect(next.superseded).toEqual([{ id: sealed.id, by: next.id }]);
  await mark(db, sealed.id, { item: 3, verdict: 'pass' });
  expect(await standing(next.id)).toEqual({ 0: 0, 3: 3 });
  expect(await standing(sealed.id)).toEqual({ 0: 0, 1: 1, 2: null, 3: 3 });
});

test('a deleted task takes its reviews with it, and says how many', async () => {
  const db = await withTask();
  await mark(db, 'old', [
    { item: 4, note: 'private remark' },
    { item: 5, verdict: 'pass' },
  ]);
  expect(await deleteTask(db, 'old')).toMatchObject({ reviews: 2 });
  expect(await storedText(db)).not.toContain('private remark');
});

test('a filled-in download is imported whole or not at all', async () => {
  const db = await testStore();
  const items = ['-1', '=b', 'c'];
  for (const id of ['old', 'other'])
    await addTask(db, { id, samples: answers(items).map((one, at) => ({ ...one, item: items[at] })) });
  const { data } = Papa.parse((await downloadText(db, 'old', 'csv')).trimEnd(), { header: true });
  const filled = (...rows) =>
    saved(
      Papa.unparse(
        data.map((row, at) => ({ ...row, ...rows[at] })),
        { delimiter: ';' },
      ),
    );
  const good = [{ review_verdict: ' Pass', review_note: 'Two\nlines' }, { review_score: '0,5' }];
  const refused = (id, ...rows) => expect(importReviews(db, id, filled(...rows), 'first')).rejects;
  await refused('old', ...good, { item: 'd', review_verdict: 'bad item' }).toThrow(
    'row 4: item: news has no sample "d"',
  );
  await refused('old', ...good, { item: '', review_verdict: 'fail' }).toThrow('row 4: item');
  await refused('old', { review_score: 'high' }).toThrow('row 2, column "review_score"');
  await refused('old').toThrow('no row has anything');
  await refused('other', ...good).toThrow('a sample of the task "old"');
  expect((await reviewsOf(db, 'old')).reviews).toEqual([]);

  expect(await importReviews(db, 'old', filled(...good), 'first')).toMatchObject({ added: 2 });
  expect(await importReviews(db, 'old', filled(...good), 'first')).toMatchObject({ added: 0, unchanged: 2 });
  expect((await failuresOf(db, 'old')).map(({ reviews }) => reviews?.[0])).toMatchObject([
    { verdict: 'pass', note: 'Two\nlines' },
    { score: 0.5 },
    undefined,
  ]);
});

test('a sheet may come back as a workbook', async () => {
  const db = await withTask();
  const book = workbook({
    Notes: [['About', 'this']],
    Failures: [
      ['Dataset', 'Item', 'review_verdict', 'review_score'],
      ['news', 4, true, null],
      ['news', 5, null, 0.5],
    ],
  });
  await importReviews(db, 'old', saved(book, 'sheet.xlsx'), 'first');
  expect((await reviewsOf(db, 'old')).corrected).toMatchObject([{ value: 5.5 / 8 }]);
});

test('a note stays text in CSV and Markdown', async () => {
  const db = await withTask();
  const note = '=SUM(A1), "so"\n| <b>x</b> [y](z)';
  await mark(db, 'old', { item: 4, note }, '@first');
  const file = async (format) => (await view.download.make(db, { id: 'old' }, format)).text;
  const [row] = Papa.parse(await file('csv'), { header: true }).data;
  expect(row).toMatchObject({ note: `'${note}`, author: "'@first" });
  expect(Papa.parse(await downloadText(db, 'old', 'csv'), { header: true }).data[0].reviews).toBe(
    `'@first: note. ${note}`,
  );
  expect(await file('md')).toContain('| =SUM(A1), "so" \\| \\<b\\>x\\</b\\> \\[y\\](z) |\n');
});

test('reviews travel with export, backup and copy, with their history, and are never doubled', async () => {
  const db = await withTask();
  await mark(db, 'old', [
    { item: 4, verdict: 'fail' },
    { item: 4, verdict: 'pass', note: 'Größe', blind: true },
    { item: 5, score: 0.1 },
  ]);
  await mark(db, 'old', { item: 4, verdict: 'bad_item' }, 'second');
  let text = '';
  await exportStore(db, [], async (lines) => {
    text = (await collect(lines)).join('');
  });
  const [file, backup] = [await testStore(sqliteLocation()), sqliteLocation()];
  const [copy, imported] = [await testStore(), await testStore()];
  await copyStore(db, file);
  await copyStore(file, copy);
  await backUp(db, backup);
  for (const _ of [1, 2]) await importTree(imported, { 'all.jsonl': text });
  const expected = await reviewsOf(db, 'old', { history: true });
  expect(expected.reviews).toHaveLength(4);
  for (const other of [file, copy, imported, await testStore(backup)])
    expect(await reviewsOf(other, 'old', { history: true })).toEqual(expected);
});
