import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clashOf, matchPattern } from '@/lib/domain/systems';
import { getReport } from '@/lib/services/reading/report/report';
import { deleteDefinition, exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { copyStore } from '@/lib/services/upkeep/store/copy';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { verify } from '@/lib/services/upkeep/store/verify';
import { listTasks } from '@/lib/services/views/tasks/list';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
import { fuzzing } from '../support/fuzz';
import { figure } from '../support/run-folders';
import { failuresOf, importTree, pushedTask, testStore } from '../support/store';

const each = (value, n = 4) => Array(n).fill(value);
const used = (tokens_in, tokens_out, n = 4) => ({ tokens_in: each(tokens_in, n), tokens_out: each(tokens_out, n) });
const labels = async (db) => (await groupsOf(db))[0].arms.map(({ label }) => label).sort();
const digests = async (db) => (await listTasks(db)).tasks.map(({ id, digest }) => [id, digest]);
const PRICE = { input: 2, output: 10 };

async function costOf(db, id) {
  return figure(await getReport(db, id), 'cost_usd');
}

async function labelsUnder(matches, names, more = {}) {
  const [before, after] = [await testStore(), await testStore()];
  const document = { systems: { short: { matches } }, ...more };
  await define(before, document);
  for (const db of [before, after]) {
    for (const [at, name] of names.entries()) await addArm(db, name, { correct: rightOn(4, 2) }, { id: `t${at}` });
  }
  await define(after, document);
  expect(await labels(before)).toEqual(await labels(after));
  expect(await verify(after)).toMatchObject({ ok: true });
  return labels(after);
}

test.each([
  ['two spellings of one model pool', ['/ckpt/llama/7B', 'meta/Llama-2-7b'], null, ['short']],
  ['checkpoints stay apart', ['r/checkpoint-5', 'r/checkpoint-10'], null, ['short (step=10)', 'short (step=5)']],
  [
    'so they do under a star',
    ['r/checkpoint-5', 'r/checkpoint-10'],
    'r/checkpoint-*',
    ['short (step=10)', 'short (step=5)'],
  ],
  [
    'dated versions stay apart',
    ['m-2024-05', 'm-2024-08'],
    null,
    ['short (named_version=05)', 'short (named_version=08)'],
  ],
  [
    'what a star takes stays apart',
    ['r/best', 'r/final'],
    'r/*',
    ['short (named_version=best)', 'short (named_version=final)'],
  ],
  [
    'as do two trainings at one step',
    ['r/a/step5', 'r/b/step5'],
    'r/*',
    ['short (named_version=a)', 'short (named_version=b)'],
  ],
])('%s, whether the name or the results come first', async (_, names, pattern, expected) => {
  expect(await labelsUnder(pattern ?? names, names)).toEqual(expected);
});

test('ignoring named_version pools what a star took', async () => {
  expect(await labelsUnder('*/m', ['a/m', 'b/m'], { settings: { ignore: ['named_version'] } })).toEqual(['short']);
});

test('names with other settings stay two arms, and a baseline may be a recorded name', async () => {
  const db = await testStore();
  await addArm(db, 'path/a', { correct: rightOn(4, 1) }, { id: 'a', snapshot: { temperature: 0 } });
  await addArm(db, 'hub/b', { correct: rightOn(4, 3) }, { id: 'b', snapshot: { temperature: 1 } });
  await define(db, { systems: { short: { matches: ['path/a', 'hub/b'] } } });
  const [group] = await groupsOf(db, { baseline: 'path/a' });
  expect(byLabel(group, 'value')).toEqual({ 'short (temperature=0)': 0.25, 'short (temperature=1)': 0.75 });
  expect(group.baseline).toBe('short (temperature=0)');
});

test('a name and a price change no digest, travel with an export and a copy, and leave nothing when deleted', async () => {
  const db = await testStore();
  await addArm(db, '/ckpt/7B', { correct: rightOn(4, 2), ...used(1000, 100) }, { id: 'a' });
  const recorded = await digests(db);
  const systems = { llama: { matches: ['/ckpt/7B'], family: 'Llama', price: PRICE } };
  await define(db, { systems });

  const [restored, copied] = [await testStore(), await testStore()];
  await exportStore(db, [], async (lines) => void (await importTree(restored, { 'all.jsonl': await text(lines) })));
  await copyStore(db, copied);
  for (const store of [db, restored, copied]) {
    expect((await listTasks(store)).tasks).toMatchObject([{ system: 'llama', recorded_system: '/ckpt/7B' }]);
    expect((await costOf(store, 'a')).value).toBeCloseTo(0.003, 12);
    expect(await digests(store)).toEqual(recorded);
    expect(await verify(store)).toMatchObject({ ok: true });
  }

  await deleteDefinition(db, 'systems', 'llama');
  expect(await labels(db)).toEqual(['/ckpt/7B']);
  expect(await costOf(db, 'a')).toBeUndefined();
  expect(await verify(db)).toMatchObject({ ok: true });
});

test.each([
  [{ a: { matches: ['x'] }, b: { matches: ['x'] } }, 'the name "x" matches two systems, a and b'],
  [{ a: { matches: ['held'] } }, 'the name "held" matches two systems, a and stored'],
  [{ a: { matches: ['stored'] } }, 'the name "stored" matches two systems, a and stored'],
  [{ a: { matches: ['run/*'] }, b: { matches: ['*/final'] } }, 'the name "run/*/final" matches two systems'],
  [{ a: { price: { input: -1, output: 1 } } }, 'systems.a.price.input: a price cannot be negative'],
])('%j is refused by name, and nothing is stored', async (systems, message) => {
  const db = await testStore();
  await define(db, { systems: { stored: { matches: ['held'] } } });
  await expect(define(db, { systems })).rejects.toThrow(message);
  expect(Object.keys((await exportDefinitions(db)).systems)).toEqual(['stored']);
});

test('no name matches two patterns that were accepted together', () => {
  const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(word('ab*'), word('ab*'), word('ab'), (one, other, name) => {
      expect(matchPattern(one, name) !== null).toBe(new RegExp(`^${one.replaceAll('*', '.*')}$`).test(name));
      const systems = new Map(Object.entries({ x: { matches: [one] }, y: { matches: [other] } }));
      if (matchPattern(one, name) && matchPattern(other, name)) expect(clashOf(systems, 'x')).toBeDefined();
    }),
    fuzzing(2000),
  );
});

test.each([
  ['reasoning within the output is paid once', { ...used(1000, 100), tokens_reasoning: each(60) }, 0.003],
  ['reasoning beside the output is paid too', { ...used(1000, 100), reasoning_tokens: each(400) }, 0.007],
  ["a provider's column names count", { prompt_tokens: each(1000), completion_tokens: each(100) }, 0.003],
  ['a recorded cost stands', { ...used(1000, 100), cost_usd: each(0.5) }, 0.5],
  ['only its gaps are filled', { ...used(1000, 100), cost_usd: [0.007, 0.007, null, null] }, 0.005],
  ['half of the tokens give no cost', { tokens_out: each(100) }, undefined],
])('%s', async (_, columns, expected) => {
  const db = await testStore();
  await addArm(db, 'm', { correct: rightOn(4, 2), ...columns }, { id: 'early' });
  const recorded = await costOf(db, 'early');
  await define(db, { systems: { m: { price: PRICE } } });
  await addArm(db, 'm', { correct: rightOn(4, 2), ...columns }, { id: 'late' });
  for (const id of ['early', 'late'])
    expect((await costOf(db, id))?.value).toEqual(expected && expect.closeTo(expected, 12));
  expect(await verify(db)).toMatchObject({ ok: true });
  await define(db, { systems: { m: {} } });
  expect(await costOf(db, 'early')).toEqual(recorded);
  expect(await verify(db)).toMatchObject({ ok: true });
});

test('a table of means gets a cost, and so does a task that is still being pushed', async () => {
  const db = await testStore();
  await define(db, { systems: { arm: { price: PRICE } } });
  const { added } = await importTree(db, {
    't.csv': 'system,dataset,accuracy,tokens_in,tokens_out\narm,d,0.5,1000,100\n',
  });
  const task = await pushedTask(db, 'live');
  await task.push([{ item: 1, scores: { correct: 1, tokens_in: 1000, tokens_out: 100 } }]);
  for (const id of [added[0].id, 'live']) expect((await costOf(db, id)).value).toBeCloseTo(0.003, 12);
  await task.finish();
  expect((await costOf(db, 'live')).value).toBeCloseTo(0.003, 12);
  expect(await verify(db)).toMatchObject({ ok: true });
});

test('samples fail a threshold on their estimated cost, in whatever order they came', async () => {
  const db = await testStore();
  await define(db, { systems: { arm: { price: PRICE } } });
  const task = await pushedTask(db, 'a');
  await task.push([3, 1, 2].map((item) => ({ item, scores: { correct: 1, tokens_in: 0, tokens_out: item * 100 } })));
  await task.finish();
  expect(await failuresOf(db, 'a', { metric: 'cost_usd', fails_above: 0.0025 })).toMatchObject([
    { item: '3', score: 0.003 },
  ]);
});

test('--system on a file that names its model says why it was not applied', async () => {
  const db = await testStore();
  const results = {
    results: { d: { 'acc,none': 0.5 } },
    configs: { d: { task: 'd' } },
    versions: { d: 1 },
    'n-shot': { d: 0 },
    config: { model: 'hf', model_args: 'pretrained=own' },
  };
  const { added, notes } = await importTree(db, { 'results.json': results }, { system: 'given' });
  expect(added[0].system).toBe('own');
  expect(notes.filter((note) => note.includes('--system'))).toEqual([
    expect.stringContaining('{ "given": { matches: ["own"] } }'),
  ]);
});
