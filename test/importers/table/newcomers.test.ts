import { describe, expect, test } from 'vitest';
import { readTree } from '../../support/importing';
import { importTree, reportsOf, testStore } from '../../support/store';

const csv = (...lines: string[]) => ({ 'a.csv': `${lines.join('\n')}\n` });
const valuesOf = (reports) =>
  reports.map(({ system, metrics }) => [system, Object.fromEntries(metrics.map(({ id, value }) => [id, value]))]);
const values = async (tree, options?) => valuesOf(await reportsOf(await testStore(), tree, options));
const refusal = async (tree, options?) => (await importTree(await testStore(), tree, options)).skipped[0].reason;

test('settings, ids and answers are tags, unless they are mapped as metrics', async () => {
  const tree = csv('"",model,dataset,id,seed,temperature,question_id,answer,quality', '1,a,d,1,42,0.7,9,12,TRUE');
  const { notes } = await importTree(await testStore(), tree);
  expect(notes[0]).toContain(
    '"seed", "temperature", "question_id", "answer". To rank by one, add --map scores.seed=seed',
  );
  expect(await values(tree)).toEqual([['a', { quality: 1 }]]);
  expect(await values(tree, { map: { 'scores.seed': 'seed' } })).toEqual([['a', { quality: 1, seed: 42 }]]);
});

test("a long summary's figures go by the metric that each row names", async () => {
  const tree = csv('model,dataset,metric,value,stderr', 'a,d,acc,0.8,0.01', 'a,d,WER,0.1,', 'b,d,WER,0.2,');
  expect(await values(tree)).toEqual([
    ['a', { acc: 0.8, wer: 0.1 }],
    ['b', { wer: 0.2 }],
  ]);
  expect(await refusal(csv('model,dataset,metric,value', 'a,d,acc,1', 'a,d,acc,0'))).toContain('is in row 2 too');
});

test('columns with the usual names of texts are read as those', async () => {
  const { tasks } = await readTree(csv('model,dataset,id,Prompt,prediction,correct', 'a,d,1,Why?,So,True'));
  expect(tasks[0].samples).toEqual([{ dataset: 'd', item: '1', input: 'Why?', output: 'So', scores: { correct: 1 } }]);
});

test("a frame's index names its systems, and a question's id its items", async () => {
  expect(await values(csv(',dataset,accuracy', 'a,d,0.5'))).toEqual([['a', { accuracy: 0.5 }]]);
  const { tasks } = await readTree(csv('index,model,dataset,question_id,score', '0,a,d,5,1', '1,a,d,6,0'));
  expect(tasks[0].samples.map(({ item }) => item)).toEqual(['5', '6']);
});

describe('the flag that a refusal names mends the table', () => {
  test.each([
    [csv('model,dataset,case,score', 'a,d,x,0.5', 'a,d,y,1'), { item: 'case' }, [['a', { score: 0.75 }]]],
    [csv('model,dataset,id,error', 'a,d,1,0.25', 'a,d,2,0.75'), { 'scores.error': 'error' }, [['a', { error: 0.5 }]]],
  ])('%j', async (tree, map, expected) => {
    expect(await refusal(tree)).toContain(Object.entries(map)[0].join('='));
    expect(await values(tree, { map })).toEqual(expected);
  });
});

test.each([
  [csv('model,dataset,metric,value,Lang', 'a,d,acc,1,en', 'a,d,acc,0,de'), '--map subset=Lang'],
  [csv('model,dataset,style,accuracy', 'a,d,terse,1', 'a,d,long,0'), '--map settings.style=style'],
  [{ 'a.tsv': 'model\tdataset\taccuracy\n1\ta\td\t0.5\n' }, 'row.names = FALSE'],
])('%j says how to save it', async (tree, mend) => {
  expect(await refusal(tree)).toContain(mend);
});

test('a setting is the same tag however its number is saved', async () => {
  const db = await testStore();
  await importTree(db, csv('model,dataset,id,seed,temperature,correct', 'a,d,1,4,0.7,1'));
  expect((await importTree(db, csv('model;dataset;id;seed;temperature;correct', 'a;d;1;4,0;0,7;1'))).added).toEqual([]);
});
