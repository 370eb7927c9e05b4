import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { importPaths } from '@/lib/services/writing/import/import';
import { jsonLines, readTree, writeTree } from '../../support/importing';
import { failuresOf, importTree, reportsOf, storedText, testStore } from '../../support/store';
import { workbook } from '../../support/workbook';

const HEADER = 'system,dataset,item,correct';
const values = (report) => Object.fromEntries(report.metrics.map(({ id, value, n }) => [id, [value, n]]));
const samplesOf = async (tree, options?) => (await readTree(tree, options)).tasks.flatMap((task) => task.samples);

/** Why the file is not imported; nothing of it may be stored. */
async function refusal(name: string, content: unknown, options?) {
  const result = await importTree(await testStore(), { [name]: content }, options);
  expect(result).toMatchObject({ ok: false, added: [] });
  return result.skipped[0].reason;
}

describe('columns', () => {
  test('each has its use, and errored samples stay out of the mean', async () => {
    const db = await testStore();
    const [report] = await reportsOf(db, {
      'a.csv': `model,dataset,id,correct,latency_ms,topic,input,expected,output,error
small,news,007,1,400,sport,Who won?,Home,Home,
small,news,7,0,NA,world,Where?,North,NA,null
small,news,8,0,200,-,When?,Noon,,timed out
`,
    });
    expect(report.system).toBe('small');
    expect(values(report)).toEqual({ correct: [0.5, 2], latency_ms: [400, 1] });
    expect(await failuresOf(db, report.task_id)).toMatchObject([
      { item: '7', outcome: 'failed', input: 'Where?', expected: 'North', output: 'NA', error: null },
      { item: '8', outcome: 'errored', error: 'timed out' },
    ]);
  });

  test.each(['', 'NA', 'N/A', 'NaN', 'null', '-', 'inf', 'None'])('%j is missing, and 0 is a value', async (blank) => {
    const [report] = await reportsOf(await testStore(), { 'a.csv': `${HEADER}\na,d,1,${blank}\na,d,2,0\na,d,3,1\n` });
    expect(values(report)).toEqual({ correct: [0.5, 2] });
  });

  test('nested scores and tags, turns, and keys that first appear late', async () => {
    const rows: object[] = Array.from({ length: 2500 }, (_, id) => ({
      arm: 'a',
      dataset: 'd',
      id,
      scores: { F1: 0.5 },
    }));
    const input = [{ role: 'user', content: 'Hello' }];
    rows.push({
      arm: 'a',
      dataset: 'd',
      id: 'z',
      input,
      scores: { F1: null, ok: true },
      tags: { n: 1 },
      late: 2,
      error: 'x',
    });
    expect((await samplesOf({ 'a.jsonl': jsonLines(rows) })).at(-1)).toEqual({
      ...{ dataset: 'd', item: 'z', input, error: 'x' },
      ...{ scores: { ok: 1, late: 2 }, tags: { n: '1' } },
    });
  });

  test('names that objects have of their own are names like any other', async () => {
    const [report] = await reportsOf(await testStore(), {
      'a.csv': 'system,dataset,item,__proto__,constructor,rougeL\n__proto__,constructor,1,0.25,0.5,1\n',
    });
    expect(report.metrics.map(({ id, value }) => `${id} ${value}`).sort()).toEqual([
      '__proto__ 0.25',
      'constructor 0.5',
      'rougeL 1',
    ]);
  });

  test('a second column for one role is a tag, and a row index is left out', async () => {
    expect(await samplesOf({ 'a.csv': ',id,model,system,dataset,item,correct\n0,41,base,tuned,d,q1,1\n' })).toEqual([
      { dataset: 'd', item: 'q1', scores: { correct: 1 }, tags: { id: '41', model: 'base' } },
    ]);
  });

  test('labels with a stray number or a yes among them are tags', async () => {
    const samples = await samplesOf({
      'a.csv': `${HEADER},era,mood\na,d,1,1,1990,yes\na,d,2,1,old,calm\na,d,3,1,new,no\n`,
    });
    expect(samples[0].tags).toEqual({ era: '1990', mood: 'yes' });
  });

  test('flags fill gaps, rename, and keep a column as text or leave it out', async () => {
    const map = { system: 'Engine', item: 'Q', correct: 'is right', 'tags.seed': 'seed', 'ignore.x': 'x' };
    const { tasks } = await readTree(
      { 'a.csv': 'Engine,Q,is right,seed,x\nfast,1,1,42,9\n' },
      { dataset: 'news', map },
    );
    expect(tasks).toMatchObject([{ record: { system: 'fast' } }]);
    expect(tasks[0].samples).toEqual([{ dataset: 'news', item: '1', scores: { correct: 1 }, tags: { seed: '42' } }]);
  });
});

describe('tasks', () => {
  test('one for each system, dataset and scoring, dated by its earliest row', async () => {
    const reports = await reportsOf(
      await testStore(),
      {
        'a.csv': `${HEADER},scoring,date
a,d,1,1,,2026-10-05
b,d,1,1,,2026-10-01T16:30Z
a,d,2,0,,2026-10-03 08:00
a,e,1,1,,2026-10-05
a,d,1,1,judge,2026-10-06
`,
      },
      { tz: 'Asia/Shanghai' },
    );
    expect(reports.map((report) => [report.system, report.scoring, report.started_at])).toEqual([
      ['a', '', '2026-10-03T00:00:00.000Z'],
      ['b', '', '2026-10-01T16:30:00.000Z'],
      ['a', '', '2026-10-04T16:00:00.000Z'],
      ['a', 'judge', '2026-10-05T16:00:00.000Z'],
    ]);
  });

  test("without a date it takes the file's time, and a later copy changes nothing", async () => {
    const db = await testStore();
    const tree = { 'a.csv': `${HEADER}\na,d,1,1\n` };
    const folder = writeTree(tree);
    utimesSync(`${folder}/a.csv`, 0, new Date('2026-03-01T12:00Z'));
    const [{ id }] = (await importPaths(db, [folder], { tz: 'UTC' })).added;
    expect((await getReport(db, id)).started_at).toBe('2026-03-01T12:00:00.000Z');
    expect(await importTree(db, tree)).toMatchObject({ added: [], unchanged: [{ id }] });
  });

  test('a corrected table supersedes, but not under a task id', async () => {
    const db = await testStore();
    const [first] = (await importTree(db, { 'a.csv': `${HEADER}\na,d,1,1\n` })).added;
    expect((await importTree(db, { 'b.csv': `${HEADER}\na,d,1,0\n` })).superseded).toMatchObject([{ id: first.id }]);

    const named = await importTree(db, { 'c.csv': `task,${HEADER}\nnightly,a,d,1,1\nnightly,a,e,1,1\n` });
    expect(named.added).toMatchObject([{ id: 'nightly', datasets: ['d', 'e'] }]);
    const changed = await importTree(db, { 'c.csv': `task,${HEADER}\nnightly,a,d,1,0\n` });
    expect(changed.skipped[0].reason).toContain('already stored with other content');
  });

  test('repeats are averaged per item, and subsets restart their numbering', async () => {
    const [report] = await reportsOf(await testStore(), {
      'a.csv': `${HEADER},repeat,subset\na,d,1,1,1,x\na,d,1,0,2,x\na,d,1,1,1,y\n`,
    });
    expect(report.metrics.find(({ subset }) => subset === null)).toMatchObject({ value: 0.75, n: 2 });
  });

  test('a summary gives values and counts, and a dash is no value', async () => {
    const reports = await reportsOf(await testStore(), {
      'a.csv': 'model,dataset,n,accuracy,f1\na,d,200,62.50,-\nb,d,,70,0\n',
    });
    expect(reports.map(values)).toEqual([{ accuracy: [62.5, 200] }, { accuracy: [70, null], f1: [0, null] }]);
  });

  test("a workbook's sheets of samples are read, and its notes and totals are not", async () => {
    const sheet = (system) => [HEADER.split(','), [system, 'd', 1, true]];
    const book = workbook({
      Notes: [['Read me']],
      A: sheet('a'),
      B: sheet('b'),
      Sums: [
        ['system', 'dataset', 'correct'],
        ['a', 'd', 1],
      ],
    });
    const { added, notes } = await importTree(await testStore(), { 'a.xlsx': book });
    expect(added.map(({ system }) => system)).toEqual(['a', 'b']);
    expect(notes.join()).toMatch(/"Notes".*"Sums"/);
  });
});

describe('a fault names its place and cause', () => {
  const many = (count: number, row: (at: number) => string) =>
    Array.from({ length: count }, (_, at) => `${row(at)}\n`).join('');
  const lateNumbers = `${HEADER},x\na,d,first,1,oops\n${many(9000, (at) => `a,d,${at},1,${at < 3000 ? '' : 5}`)}`;

  test.each([
    ['text among numbers', `${HEADER},x\na,d,1,1,2\na,d,2,1,oops\n`, 'row 3, column "x": "oops" is not a number'],
    ['text in the first row', `${HEADER},x\na,d,1,1,oops\na,d,2,1,2\n`, 'row 2, column "x": "oops"'],
    ['text long before the numbers', lateNumbers, 'row 2, column "x": "oops"'],
    [
      'text long after them',
      `${HEADER}\n${many(9000, (at) => `a,d,${at},1`)}a,d,z,maybe\n`,
      'row 9002, column "correct"',
    ],
    ['another unit', 'system,dataset,item,latency_ms\na,d,1,1.2 s\n', 'row 2, column "latency_ms"'],
    ['an item twice', `${HEADER}\na,d,1,1\n\nb,d,1,1\na,d,1,0\n`, 'rows 2 and 5: item "1" is given twice'],
    ['samples without items', 'system,dataset,case,f1\na,d,x,1\na,d,y,0\n', /row 3: .* row 2 too.*--map item=case/],
    ['no system', 'engine,dataset,item,quality\na,d,1,1\n', /Add --system NAME, .* --map system=engine/],
    ['no dataset', 'model,corpus,id,quality\na,d,1,1\n', /Add --dataset NAME, .* --map dataset=corpus/],
    ['no known name at all', 'q,quality\n1,0.5\n', 'Add --system NAME --dataset NAME'],
    ['a blank system', `${HEADER}\na,d,1,1\n,d,2,1\n`, 'row 3: it names no system'],
    ['a slip in a name', `${HEADER}\na,d,1,1\nA,d,2,1\na,d,3,1\n`, 'row 3, column "system": "A" is spelled "a"'],
    ['a task of two systems', `task,${HEADER}\nt,a,d,1,1\nt,b,d,1,1\n`, 'row 3: task "t" has the system "b"'],
    ['a column twice', `${HEADER},Correct\na,d,1,1,0\n`, 'have the same name'],
    ['a comma without quotes', `${HEADER}\na,d,1,0,5\n`, 'row 2: "5" is in column E'],
    ['a cut-off row', `${HEADER}\na,d,1,1\na,d,2`, "row 3: it has 3 of the header's 4 fields"],
    ['an open quote', `${HEADER},output\na,d,1,1,"Hello\na,d,2,1,x\n`, 'row 2: a quote is never closed'],
    ['no rows', `${HEADER}\n`, 'a header but no rows'],
    [
      'a date two ways',
      `${HEADER},date\na,d,1,1,03/04/2026\n`,
      /row 2, column "date": "03\/04\/2026" is ambiguous.*year first/,
    ],
    ['dates both ways', `${HEADER},date\na,d,1,1,13/04/2026\nb,d,1,1,04/13/2026\n`, 'the other way round'],
    ['no such day', `${HEADER},date\na,d,1,1,2026-02-30\n`, 'is not a date'],
    ['a number two ways', `${HEADER},x\na,d,1,1,"1,234"\n`, 'row 2, column "x": "1,234" could be 1.234 or 1234'],
    ['two scales', `${HEADER},x\na,d,1,1,85%\na,d,2,1,90\n`, 'row 3, column "x": "90" has no percent sign'],
    ['Latin-1', Buffer.from(`${HEADER}\ncafé,d,1,1\n`, 'latin1'), 'not UTF-8. Save the file as UTF-8'],
    ['UTF-16', Buffer.from(`\uFEFF${HEADER}\na,d,1,1\n`, 'utf16le'), 'not UTF-8. Save the file as UTF-8'],
  ])('%s', async (_, content, message) => {
    expect(await refusal('a.csv', content)).toMatch(message);
  });

  test('in JSON and in workbooks too', async () => {
    const row = { system: 'a', dataset: 'd', item: 1, scores: { x: 1 } };
    const bad = { ...row, item: 2, scores: { x: 'high' } };
    expect(await refusal('a.jsonl', jsonLines([row, bad]))).toContain('row 2, column "scores.x": "high"');
    expect(await refusal('a.json', [row, 3])).toContain('row 2: expected an object');
    expect(await refusal('a.jsonl', `${jsonLines([row])}{"system": "a", "da`)).toContain('line 2');
    expect(await refusal('a.jsonl', jsonLines([{ ...row, item: 1e30 }]))).toContain('Write it as text');
    const failed = { attributes: 't="e"', xml: '<f>1/0</f><v>#DIV/0!</v>' };
    const book = workbook({ A: [[], HEADER.split(','), ['a', 'd', 1, failed], ['a', 'd', 2, 1]] });
    expect(await refusal('a.xlsx', book)).toContain('row 3, column "correct": "#DIV/0!"');
    expect(await refusal('a.xlsx', book.subarray(0, 500))).toContain('cut short');
  });

  test('a --map of a column that is not there', async () => {
    const reason = await refusal('a.csv', 'engine,dataset,item,correct\na,d,1,1\n', { map: { system: 'motor' } });
    expect(reason).toContain('no column "motor"');
  });

  test('a row past the limit', async () => {
    expect(await refusal('a.csv', `${HEADER},output\na,d,1,1,"${'x'.repeat(65 * 2 ** 20)}"\n`)).toContain(
      'limit of 64 MiB',
    );
  });
});

test('what lies beside results is skipped, not failed', async () => {
  const beside = {
    'config.json': { model: 'a', dataset: 'd', temperature: 0 },
    'sweep.json': [{ model: 'a', dataset: 'd', temperature: 0.7, max_tokens: 64 }],
    'run.expected.json': { tasks: [{ system: 'a', dataset: 'd', correct: 1 }] },
    'questions.jsonl': jsonLines([{ id: 1, input: 'Who?', expected: 'Nobody', difficulty: 3 }]),
    'pairs.csv': 'id,first,second,score\n1,a,b,4.5\n',
    'prices.csv': 'model,price\na,0.5\n',
    'labels.json': ['sport', 'world'],
    'broken.json': '[{"name": ',
    'notes.txt': 'model, dataset and so on\nare explained here\n',
    '~$book.xlsx': 'a lock file',
  };
  const result = await importTree(await testStore(), { ...beside, 'results.csv': `${HEADER}\na,d,1,1\n` });
  expect(result).toMatchObject({ ok: true, added: [{ system: 'a' }] });
  expect(result.skipped.map(({ failed }) => failed)).toEqual(Object.keys(beside).map(() => false));
});

test('secrets in tags and error texts are not stored', async () => {
  const db = await testStore();
  const { added } = await importTree(db, {
    'a.csv': `${HEADER},api_key,args,error\na,d,1,1,MARKER1,"model=m,api_key=MARKER2",401 for Authorization: Bearer MARKER3abcdefghijkl\n`,
    'b.jsonl': jsonLines([
      {
        system: 'b',
        dataset: 'd',
        item: 1,
        correct: 1,
        tags: { url: 'https://u:MARKER4@h.test/' },
        request: { headers: { 'x-api-key': 'MARKER5' } },
      },
      { system: 'b', dataset: 'd', item: 2, error: { message: 'refused', api_key: 'MARKER6' } },
    ]),
    'summary.csv': 'system,dataset,accuracy,token,args\nc,d,0.5,MARKER7,password=MARKER8\n',
  });
  expect(added).toHaveLength(3);
  const stored = await storedText(db);
  expect(stored).toContain('model=m');
  expect(stored.match(/MARKER\d/g)).toBeNull();
});
