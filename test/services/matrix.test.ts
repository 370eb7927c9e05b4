import { expect, it } from 'vitest';
import { datasetView } from '@/lib/services/views/goals/view';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { figureHref } from '@/lib/view/figure-links';
import { addTask, scored, testStore } from '../support/store';

const run = (db, system, dataset, correct, settings = {}, more = {}) =>
  addTask(db, { system, dataset, samples: scored({ correct }), run: { settings }, ...more });
const values = ({ rows }) => rows.map(({ label, cells }) => [label, ...cells.map((cell) => cell?.value ?? null)]);

it('leads from a pooled cell to its row of the ranking, and from a single run to its report, in the period', async () => {
  const db = await testStore();
  await run(db, 'twice', 'news', [1, 1, 0, 0, 0]);
  await run(db, 'twice', 'news', [1, 1, 1, 1, 0]);
  await run(db, 'once', 'news', [1, 0, 0, 0, 0], {}, { id: 'only' });
  const { columns, rows } = await matrix(db);
  const hrefs = (subset) =>
    rows.map(({ cells: [cell] }) =>
      figureHref({ ...columns[0], metric: 'correct', ...cell, subset }, { period: '7d' }),
    );
  expect(hrefs(null)).toEqual(['/tasks/only?period=7d&dataset=news', '/datasets/news?period=7d&arm=twice']);
  expect(hrefs('law')).toEqual([
    '/tasks/only?period=7d&dataset=news&subsets=correct&of=news#metrics',
    '/datasets/news?period=7d&arm=twice&by=subset#evidence',
  ]);
});

it("shows the arm of a pooled subset's cell in the breakdown, however far behind it is", async () => {
  const db = await testStore();
  const inLaw = (system, correct) => addTask(db, { system, samples: [{ subset: 'law', scores: { correct } }] });
  for (const system of 'abcdefg') await inLaw(system, 1);
  for (const correct of [0, 1]) await inLaw('last', correct);
  const { breakdown } = (await datasetView(db, 'news', { by: 'subset' })).groups[0];
  expect([breakdown.arms.at(-1), breakdown.rows[0].cells.at(-1).value]).toEqual(['last', 0.5]);
});

it('gives a system no more rows than it has arms on one dataset, and marks a cell with other settings', async () => {
  const db = await testStore();
  await run(db, 'm', 'news', [0, 0], { shots: 0 });
  await run(db, 'm', 'news', [1, 1], { shots: 5 });
  await run(db, 'm', 'exam', [1, 0], { shots: 5 });
  await run(db, 'm', 'quiz', [0, 0], { shots: 3 });
  const grid = await matrix(db);
  expect(values(grid)).toEqual([
    ['m (shots=0)', 0, null, 0],
    ['m (shots=5)', 1, 0.5, null],
  ]);
  expect([grid.rows[0].cells[2].departs, grid.rows[1].cells[1].departs]).toEqual([['shots'], []]);
});

it("keeps a system's values in one row beside its crashed attempt, and a filter leaves only its columns", async () => {
  const db = await testStore();
  await run(db, 'm', 'news', [1], { prompt: '1194eb' }, { started_at: 1000 });
  await run(
    db,
    'm',
    'news',
    [0],
    {},
    { started_at: 2000, status: 'failed', run: { settings: { prompt: '77aa0c' }, planned: 9 } },
  );
  await run(db, 'm', 'quiz', [0], { prompt: '77aa0c' });
  await run(db, 'other', 'quiz', [1], {}, { framework: 'inspect' });
  expect(values(await matrix(db, { systems: 'm' }))).toEqual([
    ['m', 1, 0],
    ['m (prompt #2)', null, null],
  ]);
});

it('names a checkpoint by its step alone where its revision restates that', async () => {
  const db = await testStore();
  for (const step of [1000, 128]) await run(db, 'm', 'news', [1], { revision: `step${step}` }, { step });
  expect((await matrix(db)).rows.map(({ label }) => label)).toEqual(['m (step=128)', 'm (step=1000)']);
});

it('finds a system on any page of datasets', async () => {
  const db = await testStore();
  for (let at = 0; at < 13; at++) await run(db, at < 12 ? 'common' : 'Rare-8B', `set${at}`, [1]);
  const grid = await matrix(db, { systems: 'rare' });
  expect([grid.columns.map(({ key }) => key), values(grid)]).toEqual([['set12'], [['Rare-8B', 1]]]);
});

it('has a row for an arm without a value, and says why', async () => {
  const db = await testStore();
  const samples = [{ item: '0', error: 'timed out' }];
  await run(db, 'fine', 'news', [1]);
  await addTask(db, { system: 'down', samples });
  await addTask(db, { system: 'down', dataset: 'exam', samples });
  await addTask(db, { system: 'timed', samples: scored({ latency_ms: [80] }), run: { primary_metric: 'correct' } });
  const { rows } = await matrix(db);
  expect(Object.fromEntries(rows.map((row) => [row.label, row.gaps.map((gap) => [gap.column, gap.reason])]))).toEqual({
    fine: [],
    down: [
      ['news', 'errored'],
      [null, 'errored'],
    ],
    timed: [['news', 'no value']],
  });
});

it('sorts the numbers in names as numbers', async () => {
  const db = await testStore();
  for (const step of [1000, 128, 16]) await run(db, `step${step}`, 'news', [1]);
  const order = ['step16', 'step128', 'step1000'];
  expect((await matrix(db)).rows.map(({ label }) => label)).toEqual(order);
  expect((await datasetView(db, 'news')).groups[0].arms.map(({ label }) => label)).toEqual(order);
});

it('numbers prompts by their first use on the dataset, whatever the system or the period', async () => {
  const db = await testStore();
  const asking = (system, word, day) =>
    run(
      db,
      system,
      'news',
      [1],
      { prompt: `${word} the topic of this article.` },
      { started_at: Date.UTC(2026, 9, day) },
    );
  await asking('a', 'Say', 1);
  await asking('b', 'Name', 2);
  await asking('b', 'Give', 3);
  await asking('a', 'Give', 4);
  const labels = async (query) => (await matrix(db, query)).rows.map(({ label }) => label);
  expect(await labels({})).toEqual(['a (prompt #1)', 'a (prompt #3)', 'b (prompt #2)', 'b (prompt #3)']);
  expect(await labels({ from: '2026-10-02', tz: 'UTC' })).toEqual(['a', 'b (prompt #2)', 'b (prompt #3)']);
});
