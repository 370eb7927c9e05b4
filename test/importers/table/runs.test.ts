import { describe, expect, test } from 'vitest';
import { eachTask } from '@/db/queries/tasks';
import { getReport } from '@/lib/services/reading/report/report';
import { collect, jsonLines, readTree } from '../../support/importing';
import { importTree, reportsOf, testStore } from '../../support/store';

const HEADER = 'system,dataset,item,correct';
const rows = (from, to, row) => Array.from({ length: to - from }, (_, at) => `${row(from + at)}\n`).join('');
const table = (from, to, score) => `${HEADER}\n${rows(from, to, (item) => `a,d,${item},${score}`)}`;
const figures = (reports) => reports.map(({ metrics: [{ value, n }] }) => [value, n]);
const read = async (tree, options?) => figures(await reportsOf(await testStore(), tree, options));

describe('files of one run', () => {
  test('are joined where their items differ, again on a second import', async () => {
    const db = await testStore();
    const shards = { 'a.csv': table(0, 3, 1), 'b.csv': table(3, 4, 0) };
    expect(figures(await reportsOf(db, shards))).toEqual([[0.75, 4]]);
    expect(await importTree(db, shards)).toMatchObject({ added: [], superseded: [], unchanged: [{ samples: 4 }] });
  });

  test('are joined where a long file ends midway through a system', async () => {
    const long = `${HEADER}\n${rows(0, 9000, (item) => `z,d,${item},1`)}a,d,0,1\n`;
    expect(await read({ 'a.csv': long, 'b.csv': table(1, 2, 0) })).toContainEqual([0.5, 2]);
  });

  test.each(['before', 'after'].flatMap((when) => [false, true].map((watching) => [when, watching])))(
    'a dated shard that comes alone %s the joined run gives way to it (running: %s)',
    async (when, watching) => {
      const db = await testStore();
      const shard = (item, time) => `${HEADER},date\na,d,${item},1,2026-03-01T${time}Z\n`;
      const alone = () => importTree(db, { 'b.csv': shard(2, '10:05') }, { watching });
      if (when === 'before') await alone();
      await importTree(db, { 'a.csv': shard(1, '10:00'), 'b.csv': shard(2, '10:05') });
      if (when === 'after') await alone();
      const counting = (await collect(eachTask(db))).filter(({ superseded_by }) => !superseded_by);
      expect(figures(await Promise.all(counting.map(({ id }) => getReport(db, id))))).toEqual([[1, 2]]);
    },
  );

  test.each([
    [table(0, 10, 0), table(0, 2, 1)],
    ['system,dataset,n,acc\na,d,100,0.5\n', 'system,dataset,n,acc\na,d,5,1\n'],
  ])('a smaller one does not displace a fuller', async (full, small) => {
    const db = await testStore();
    const [first] = await reportsOf(db, { 'a.csv': full });
    expect(await reportsOf(db, { 'a.csv': small })).toMatchObject([{ superseded_by: first.task_id }]);
  });
});

test('the header is found by shape, or chosen, and the report tells of the rows above it', async () => {
  const body = `LLM,Benchmark,Test case,Result\n${rows(0, 20, (item) => `a,d,case ${item},${item < 8 ? 'fail' : 'pass'}`)}`;
  const map = { system: 'LLM', dataset: 'Benchmark', item: 'Test case' };
  expect(await read({ 'a.csv': body }, { map })).toEqual([[0.6, 20]]);
  expect(await read({ 'a.csv': body }, { system: 'a', dataset: 'd', map: { item: 'Test case' } })).toEqual([[0.6, 20]]);
  const [report] = await reportsOf(await testStore(), { 'a.csv': `${HEADER}\n${body}` }, { map, headerRow: 2 });
  expect(figures([report])).toEqual([[0.6, 20]]);
  expect(report.notes).toContain('a.csv: the header is row 2, and 1 row above it was passed over.');
});

test('a likely marker is pointed out, and a stated one is missing', async () => {
  const tree = { 'a.csv': 'system,dataset,item,grade\na,d,-1,8\na,d,2,-1.0\na,d,3,9\n' };
  expect((await readTree(tree)).notes.join()).toContain('--missing=-1');
  expect(await read(tree, { missing: ['-1'] })).toEqual([[8.5, 2]]);
});

test('settings make arms, also under one task id, and seeds make repeats', async () => {
  const csv = `task,${HEADER},step,seed\nt,a,d,1,0,100,7\nt,a,d,1,1,100,8\nt,a,d,1,1,200,7\n`;
  expect(await read({ 'a.csv': csv })).toEqual([
    [0.5, 1],
    [1, 1],
  ]);
  const { tasks } = await readTree({ 'a.csv': csv });
  expect(tasks.map(({ record }) => [record.step, record.runs[0].settings])).toEqual([
    [100, { step: 100 }],
    [200, { step: 200 }],
  ]);
});

test('rows that span months get a note', async () => {
  const [report] = await reportsOf(await testStore(), {
    'a.csv': `${HEADER},date\na,d,1,1,2026-01-05\na,d,2,1,2026-06-01\n`,
  });
  expect(report.notes.join()).toContain('from 2026-01-05 to 2026-06-01');
});

test('a summary states standard errors and counts', async () => {
  const { tasks } = await readTree({ 'a.csv': 'system,dataset,acc,acc_stderr,acc_n\na,d,0.5,0.02,600\n' });
  expect(tasks[0].record.runs[0].reported).toEqual([{ metric: 'acc', value: 0.5, stderr: 0.02, n: 600 }]);
});

test('questions, explanations and tool calls are typed', async () => {
  const call = { role: 'assistant', tool_calls: [{ function: { name: 'add', arguments: '{}' } }] };
  const row = { system: 'a', dataset: 'd', question: 'Sum?', judge_score: 1, judge_reason: 'Right.' };
  const lines = [1, 2].map((item) => ({ ...row, item, messages: [call, { role: 'assistant', content: '4' }] }));
  const [one, two] = (await readTree({ 'a.jsonl': jsonLines(lines) })).tasks[0].samples;
  expect(one).toMatchObject({ input: 'Sum?', output: '4', explanations: { judge_score: 'Right.' } });
  expect(one.turns[0].content).toMatchObject([{ type: 'tool_call', name: 'add' }]);
  expect([one.question, two.question]).toEqual([expect.any(String), one.question]);
});

test.each([
  ['a.jsonl', '', '\n'],
  ['a.json', '[', ']'],
])('%s keeps long integers digit for digit', async (name, open, close) => {
  const row =
    '{"system":"a","dataset":"d","item":9007199254740993,"correct":0.12345678901234567,"output":12345678901234567891}';
  expect((await readTree({ [name]: open + row + close })).tasks[0].samples).toMatchObject([
    { item: '9007199254740993', output: '12345678901234567891', scores: { correct: Number('0.12345678901234567') } },
  ]);
});
