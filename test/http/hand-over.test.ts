import Papa from 'papaparse';
import { expect, test, vi } from 'vitest';
import { GET } from '@/app/api/[...path]/route';
import { ROLE_HEADER, trustRoleHeader } from '@/lib/http/viewer-header';
import { addArm, groupsOf, rightOn } from '../support/arms';
import { runCli } from '../support/processes';
import { addTask, scored, testStore } from '../support/store';

const served = vi.hoisted(() => ({ db: undefined }));
vi.mock('@/lib/http/store', () => ({ store: async () => served.db }));
trustRoleHeader();

const get = (path, query = {}) =>
  GET(new Request(`http://127.0.0.1/?${new URLSearchParams(query)}`, { headers: { [ROLE_HEADER]: 'read' } }), {
    params: Promise.resolve({ path: ['v1', ...path.split('/')] }),
  });
async function file(path, format, query = {}) {
  const response = await get(path, { ...query, format });
  expect(response.status).toBe(200);
  return response.text();
}
const rowsOf = async (path, query) =>
  Papa.parse(await file(path, 'csv', query), { header: true, skipEmptyLines: true }).data;
async function servedStore() {
  served.db = await testStore();
  return served.db;
}

const MARKUP = '=<img src=x> [a](b)|"';
const DOCUMENTS = [
  ['datasets/news', {}],
  ['suite', {}],
  ['compare', { a: 'one', b: 'two' }],
  ['compare/systems', { a: 'plain', b: MARKUP }],
  ['reports/two', {}],
];

test.each(DOCUMENTS)('%s is handed over whole, with names as text', async (path, query) => {
  const db = await servedStore();
  const samples = (right) =>
    scored({ correct: rightOn(100, right) }).map((sample, at) => ({ ...sample, subset: at % 2 ? 'odd' : 'even' }));
  await addTask(db, { id: 'one', system: 'plain', samples: samples(50) });
  await addTask(db, { id: 'two', system: MARKUP, samples: samples(80) });

  const html = await file(path, 'html', query);
  expect(html).toContain('=&lt;img src=x&gt; [a](b)|&quot;');
  expect(html).toMatch(/<svg.*<circle/);
  expect(html).not.toMatch(/<(script|img|a|link)\b|href=|url\(|@import|NaN|undefined/);
  const markdown = await file(path, 'md', query);
  expect(markdown).toContain(String.raw`=\<img src=x\> \[a\](b)\|"`);
  expect(markdown).not.toMatch(/(?<!\\)<img/);
  for (const text of [html, markdown]) expect(text).toContain('0.800');
  expect((await rowsOf(path, query)).flatMap(Object.values)).toContain(`'${MARKUP}`);
  expect((await get(path, { ...query, format: 'pdf' })).status).toBe(400);
});

test('an open verdict looks open, and the command prints the same file', async () => {
  const db = await servedStore();
  await addArm(db, 'a', { correct: rightOn(40, 30), cost_usd: 0.01 });
  await addArm(db, 'b', { correct: rightOn(40, 29).toReversed(), cost_usd: 0.002 });
  await groupsOf(db);
  const html = await file('goals/g', 'html', { tz: 'UTC' });
  expect(html).toContain('<div class="verdict open"><b>Open: nothing is recommended</b>');
  expect(html).not.toContain('class="good"');
  expect(html).toContain('correct by mean cost');
  expect(await file('goals/g', 'md')).toContain('> **Open: nothing is recommended.** a is in front');
  expect((await runCli(['goal', 'g', '--format', 'html', '--tz', 'UTC', '--db', db.location])).stdout).toBe(html);
  expect(await file('goals/g', 'html', { margin: 0.5 })).toContain('<div class="verdict good">');
});

test.each(['md', 'html'])('sample text is in %s only when asked for', async (format) => {
  const db = await servedStore();
  const samples = (right) =>
    scored({ correct: rightOn(40, right) }).map((sample, at) => ({
      ...{ ...sample, input: `PRIVATE question ${at}`, expected: 'PRIVATE answer' },
      output: sample.scores.correct ? 'PRIVATE answer' : 'PRIVATE refusal, which is always the same one',
    }));
  await addTask(db, { id: 'one', system: 'a', samples: samples(30) });
  await addTask(db, { id: 'two', system: 'b', samples: samples(10) });
  for (const [path, query] of [['reports/two'], ['compare', { a: 'one', b: 'two' }]]) {
    expect(await file(path, format, query)).not.toMatch(/private/i);
    expect(await file(path, format, { ...query, samples: true })).toContain('PRIVATE refusal');
  }
  expect(await file('reports/two', format)).toContain('30 samples gave the same output');
});

test('lists download as CSV, the matrix with every page', async () => {
  const db = await servedStore();
  const samples = scored({ correct: [1, 0] }).map((sample, at) => ({ ...sample, subset: `=part${at}` }));
  for (const letter of 'abcdefghijklm') await addTask(db, { id: letter, system: 's', dataset: letter, samples });
  expect((await rowsOf('matrix')).map(({ value }) => value)).toEqual(Array(13).fill('0.5'));
  expect(await rowsOf('tasks', { dataset: 'c' })).toMatchObject([{ task: 'c', metric: 'correct', value: '0.5' }]);
  expect(await rowsOf('metrics')).toMatchObject([{ metric: 'correct', arms_in_period: '13' }]);
  expect(await rowsOf('systems/s', { dataset: 'c' })).toMatchObject([{ task: 'c', value: '0.5', n: '2' }]);
  expect(await rowsOf('datasets/c', { by: 'subset' })).toMatchObject([
    { name: "'=part0", arm: 's', value: '1' },
    { name: "'=part1", arm: 's', value: '0' },
  ]);
});

test('a verdict shortens long names, which the table keeps whole', async () => {
  const db = await servedStore();
  const path = (step) => `/mnt/shared/experiments/autumn/checkpoints/run-7/${step}/hf`;
  for (const [step, right] of [
    ['step100', 40],
    ['step200', 90],
  ])
    await addTask(db, { system: path(step), samples: scored({ correct: rightOn(100, right) }) });
  const markdown = await file('datasets/news', 'md');
  expect(markdown).toMatch(/> \*\*Settled\.\*\* …\S*\/step200\/hf is recommended.* ahead of …\S*\/step100\/hf\./);
  expect(markdown).toContain(`| 1 | ${path('step200')} |`);
});
