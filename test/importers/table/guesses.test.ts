import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { jsonLines, readTree } from '../../support/importing';
import { parquetOf } from '../../support/parquet';
import { importTree, reportsOf, testStore } from '../../support/store';

const csv = (...lines: string[]) => `${lines.join('\n')}\n`;
const answers = (...scores: number[]) =>
  csv('question,response,correct', ...scores.map((score, at) => `Why ${at}?,So,${score}`));
const others = (...scores: number[]) => answers(...scores).replaceAll('Why', 'How');

/** Each value as `system dataset metric value n`. */
async function figures(tree, options?) {
  const reports = await reportsOf(await testStore(), tree, options);
  return reports
    .filter(({ superseded_by }) => !superseded_by)
    .flatMap(({ system, metrics }) =>
      metrics.map(({ dataset, id, value, n }) => [system, dataset, id, value, n].join(' ').trim()),
    )
    .sort();
}
const refusal = async (tree, options?) => (await importTree(await testStore(), tree, options)).skipped[0].reason;
const samplesOf = async (tree, options?) => (await readTree(tree, options)).tasks.flatMap(({ samples }) => samples);

describe('files and folders name what a table does not', () => {
  const pair = ['a qa correct 0.5 2', 'b qa correct 1 2'];
  const split = ['gpt-4 maths correct 1 2', 'gpt-4 trivia correct 0.5 2'];
  test.each([
    [{ 'qa/a.csv': answers(1, 0), 'qa/b.csv': answers(1, 1) }, pair],
    [{ 'qa/a/results.csv': answers(1, 0), 'qa/b/results.csv': answers(1, 1) }, pair],
    [{ 'a/qa.csv': answers(1, 0), 'b/qa.csv': answers(1, 1) }, pair],
    [{ 'trivia/gpt-4.csv': answers(1, 0), 'maths/gpt-4.csv': others(1, 1) }, split],
    [{ 'gpt-4/trivia.csv': answers(1, 0), 'gpt-4/maths.csv': others(1, 1) }, split],
    [
      { 'ours/trivia.csv': answers(1), 'ours/maths.csv': others(0) },
      ['ours maths correct 0 1', 'ours trivia correct 1 1'],
    ],
    [{ 'out/gpt-4_gsm8k_results.csv': answers(1, 0) }, ['gpt-4 gsm8k correct 0.5 2']],
    [{ 'qa/a-shard0.csv': answers(1, 0), 'qa/a-shard1.csv': others(1, 1) }, ['a qa correct 0.75 4']],
    [{ 'out/mmlu_law.csv': csv('model,f1', 'a,1') }, ['a mmlu_law f1 1']],
    [{ 'qa/x.csv': csv('model,f1', 'a,1'), 'qa/y.csv': csv('model,f1', 'a,0') }, ['a x f1 1', 'a y f1 0']],
    [{ 'qa/all.csv': csv('llm,benchmark,qid,f1', 'a,d,1,1', 'a,d,2,0', 'b,d,1,1') }, ['a d f1 0.5 2', 'b d f1 1 1']],
  ])('%j', async (tree, expected) => {
    expect(await figures(tree)).toEqual(expected);
  });

  test('files of one model on the same questions are arms, and none supersedes another', async () => {
    const table = (score) => csv('model,question,correct', `a,Why?,${score}`, 'a,How?,1');
    const { tasks } = await readTree({ 'qa/terse.csv': table(0), 'qa/long.csv': table(1) });
    expect(tasks.map(({ record }) => record.runs[0].settings.file).sort()).toEqual(['long', 'terse']);
  });

  test('each guess is printed once, kept in the report, and can be overruled', async () => {
    const tree = { 'qa/a.csv': answers(1, 0), 'qa/b.csv': answers(1, 1) };
    const db = await testStore();
    const { notes, added } = await importTree(db, tree);
    expect(notes.filter((note) => /a\.csv, .*b\.csv: .*the dataset, "qa".*--dataset NAME/.test(note))).toHaveLength(1);
    expect((await getReport(db, added[0].id)).notes.join()).toMatch(/"qa".*"response" as the output.*by their text/);
    expect(await figures(tree, { dataset: 'd' })).toEqual(['a d correct 0.5 2', 'b d correct 1 2']);
    expect((await samplesOf(tree, { map: { 'tags.response': 'response' } }))[0].tags).toEqual({ response: 'So' });
  });
});

describe('items without an id', () => {
  test('are known by their question, in any order', async () => {
    const rows = ['Why?,So,Thus,1', 'How?,So,Thus,0'];
    const header = 'user_input,response,reference,faithfulness';
    const [why, how, ...again] = await samplesOf({
      'a.csv': csv(header, ...rows),
      'b.csv': csv(header, ...rows.toReversed()),
    });
    expect(why).toMatchObject({ input: 'Why?', output: 'So', expected: 'Thus' });
    expect(again.map(({ item }) => item)).toEqual([how.item, why.item]);
    const [report] = await reportsOf(await testStore(), { 'a.csv': csv(header, ...rows) });
    expect(report.metrics[0]).toMatchObject({ kind: 'llm_judge', direction: 'higher' });
  });

  test('else by their row, which pairs with nothing', async () => {
    const { tasks } = await readTree({ 'a.csv': csv('response,correct', 'So,1', 'So,0') });
    expect(tasks[0].samples.map(({ item }) => item)).toEqual(['1', '2']);
    expect(tasks[0].record.runs[0].unstable_ids).toBe(true);
  });

  test('a stray twin is one more item, and questions that all come again are repeats', async () => {
    const header = 'question,correct';
    expect(await figures({ 'd/a.csv': csv(header, 'A?,1', 'A?,1', 'B?,0', 'C?,0') })).toEqual(['a d correct 0.5 4']);
    expect(await figures({ 'd/a.csv': csv(header, 'A?,1', 'A?,0', 'B?,0', 'B?,0') })).toEqual(['a d correct 0.25 2']);
  });

  test('rows that may be of two arms, or totals, are not averaged', async () => {
    const tree = { 'd/a.csv': csv('question,style,correct', 'A?,x,1', 'A?,y,0', 'B?,x,1', 'B?,y,0') };
    expect(await refusal(tree)).toContain('--map settings.style=style');
    expect(await figures(tree, { map: { 'settings.style': 'style' } })).toEqual(['a d correct 0 2', 'a d correct 1 2']);
    const totals = { 'd/a.csv': csv('model,prompt,accuracy', 'a,terse,0.25', 'a,long,0.75') };
    expect(await refusal(totals)).toContain('--layout samples');
    expect(await figures(totals, { layout: 'samples' })).toEqual(['a d accuracy 0.5 2']);
  });
});

describe('verdicts in words', () => {
  const graded = (...words) => ({
    'd/a.csv': csv('question,model_answer,label', ...words.map((word, at) => `Q${at},So,${word}`)),
  });

  test('become a metric and stay a tag', async () => {
    const tree = graded('Correct Answer', 'Incorrect Answer', 'Refusal', 'correct answer');
    expect(await figures(tree)).toEqual(['a d correct 0.5 4']);
    expect((await samplesOf(tree))[2]).toMatchObject({ scores: { correct: 0 }, tags: { label: 'Refusal' } });
  });

  test('are no classes that the model predicts', async () => {
    const tree = {
      'd/a.csv': csv('question,prediction,label,f1', 'A?,correct,incorrect,0', 'B?,incorrect,incorrect,1'),
    };
    expect(await figures(tree)).toEqual(['a d f1 0.5 2']);
  });

  test('are refused where they do not say which is a pass', async () => {
    const tree = graded('Correct', 'Partly correct', 'Wrong', 'Wrong');
    expect(await refusal(tree)).toMatch(/"Correct", "Partly correct", "Wrong".*--correct Correct/);
    expect(await figures(tree, { correct: ['Correct', 'partly correct'] })).toEqual(['a d correct 0.5 4']);
    expect(await refusal(graded(...Array(9000).fill('Correct'), 'Unsure'))).toMatch(/row 9002.*"Unsure".*--correct/);
  });
});

describe('other shapes', () => {
  test('a column for each model', async () => {
    const tree = {
      'd/x.csv': csv(
        'prompt,level,gpt-4,ours,gpt-4_response,ours_response',
        'A?,3,True,False,a,b',
        'B?,5,True,True,c,d',
      ),
    };
    expect(await figures(tree)).toEqual(['gpt-4 d correct 1 2', 'ours d correct 0.5 2']);
    expect((await samplesOf(tree)).at(-1)).toMatchObject({ input: 'B?', output: 'd', tags: { level: '5' } });
    const unknown = { 'd/x.csv': csv('id,question,small,large', '1,Why?,0,1') };
    expect(await refusal(unknown)).toContain('--layout column-per-system');
    expect(await figures(unknown, { layout: 'column-per-system' })).toEqual([
      'large d correct 1 1',
      'small d correct 0 1',
    ]);
  });

  test('judges of one answer are no systems', async () => {
    const tree = { 'd/a.csv': csv('question,response,gpt4_score,claude_score', 'A?,So,1,2') };
    expect(await figures(tree)).toEqual(['a d claude_score 2 1', 'a d gpt4_score 1 1']);
  });

  test.each([
    csv('Model,Params (B),Average,MMLU,Ours', 'gpt-4,1,60,70,50', 'llama-7b,7,40,40,-'),
    csv('Benchmark,gpt-4,llama-7b', 'MMLU,70,40', 'Ours,50,', 'Average,60,40'),
  ])('a leaderboard: %j', async (table) => {
    expect(await figures({ 'a.csv': table })).toEqual([
      'gpt-4 MMLU benchmark_score 70',
      'gpt-4 Ours benchmark_score 50',
      'llama-7b MMLU benchmark_score 40',
    ]);
  });

  test('a leaderboard of benchmarks that are not known by name', async () => {
    const found = await figures({ 'a.csv': csv('model,typos,maze,sums,rhyme,tables', 'a,10,20,30,40,50.5') });
    expect(found).toEqual([
      'a maze benchmark_score 20',
      'a rhyme benchmark_score 40',
      'a sums benchmark_score 30',
      'a tables benchmark_score 50.5',
      'a typos benchmark_score 10',
    ]);
  });

  test("a leaderboard's figures rise, unless a name says that they may fall", async () => {
    const reports = await reportsOf(await testStore(), { 'a.csv': csv('model,MMLU,WikiText ppl', 'a,70,5.5') });
    expect(reports.map(({ metrics }) => metrics[0].direction)).toEqual(['higher', null]);
  });

  test('counts and standard errors beside values', async () => {
    const table = csv(
      ',win_rate,standard_error,n_wins,n_total,length_controlled_winrate,lc_standard_error',
      'gpt-4,60,2,480,800,55,1',
    );
    expect((await readTree({ 'a.csv': table })).tasks[0].record.runs[0].reported).toEqual([
      { metric: 'win_rate', value: 60, stderr: 2, n: 800 },
      { metric: 'length_controlled_winrate', value: 55, stderr: 1, n: 800 },
    ]);
  });

  test('nested fields, and time in seconds', async () => {
    const row = {
      question: 'A?',
      response: 'So',
      latency_s: 1.1,
      evaluation: { score: 0.5, reason: 'Half.', by: 'me' },
    };
    expect(await samplesOf({ 'a.jsonl': jsonLines([row]) })).toMatchObject([
      {
        scores: { 'evaluation.score': 0.5, latency_ms: 1100 },
        explanations: { 'evaluation.score': 'Half.' },
        tags: { evaluation: '{"by":"me"}' },
      },
    ]);
  });

  const records = [
    { question: 'A?', correct: true },
    { question: 'B?', correct: false },
  ];
  test.each([
    ['a.json', { question: { 0: 'A?', 1: 'B?' }, correct: { 0: true, 1: false } }],
    ['a.json', { question: ['A?', 'B?'], correct: [true, false] }],
    ['a.json', { ...records }],
    ['a.json', { columns: ['question', 'correct'], index: [0, 1], data: records.map(Object.values) }],
    ['a.json', { schema: { fields: [] }, data: records }],
    ['a.parquet', parquetOf(records)],
  ])('%s is the same table: %#', async (name, content) => {
    const db = await testStore();
    expect((await importTree(db, { [`d/${name}`]: content })).added).toMatchObject([{ samples: 2 }]);
    expect((await importTree(db, { 'd/a.jsonl': jsonLines(records) })).added).toEqual([]);
  });

  test('a Parquet table that is cut off fails', async () => {
    const { skipped } = await importTree(await testStore(), { 'a.parquet': parquetOf(records).subarray(0, 60) });
    expect(skipped).toMatchObject([{ failed: true, reason: expect.stringContaining('cut short') }]);
  });
});

test('datasets, price lists and training logs are skipped', async () => {
  const beside = {
    'choices.csv': csv('question,a,b,c,correct', 'A?,x,y,z,2', 'B?,x,y,z,0'),
    'posts.csv': csv('question,answer,score', 'A?,So,12', 'B?,So,3'),
    'train.jsonl': jsonLines([{ prompt: 'A?', response: 'So', score: 4 }]),
    'sentences.csv': csv('text,label', 'Me go,incorrect', 'I go,correct'),
    'prices.csv': csv('id,model,cost_usd,latency_ms,context', '1,gpt-4,0.5,300,8000'),
    'prices.json': { 'gpt-4': { input: 1, output: 2 }, 'llama-7b': { input: 1, output: 2 } },
    'plans.csv': csv('plan,gpt-4,llama-7b', 'input,1.5,0.2', 'output,3,0.4'),
    'log.csv': csv('epoch,loss,accuracy', '1,2.5,0.5', '2,1.5,0.7'),
  };
  const { added, skipped } = await importTree(await testStore(), beside);
  expect(added).toEqual([]);
  expect(skipped.map(({ failed }) => failed)).toEqual(Object.keys(beside).map(() => false));
});

test('a table that names its system, dataset and items keeps its metrics', async () => {
  const row = {
    model: 'a',
    dataset: 'd',
    id: 1,
    quality: 3,
    'gpt-4': 1,
    claude: 0,
    label: 'Correct',
    eval: { score: 1 },
  };
  expect(await figures({ 'a.jsonl': jsonLines([row]) })).toEqual([
    'a d claude 0 1',
    'a d gpt-4 1 1',
    'a d quality 3 1',
  ]);
});

test('an item that comes twice is mended by the column that tells its rows apart', async () => {
  const tree = { 'd/a.csv': csv('model,question_id,turn,score', 'a,1,1,4', 'a,1,2,2', 'a,2,1,4', 'a,2,2,2') };
  expect(await refusal(tree)).toContain('--map subset=turn');
  expect(await figures(tree, { map: { subset: 'turn' } })).toContain('a d score 3 4');
});

test('a slip is named in its own column, and a damaged table among others fails', async () => {
  expect(await refusal({ 'a.csv': csv('model,MMLU,GSM8K', 'a,1,2', 'b,2,3', 'c,4,oops') })).toContain(
    'row 4, column "GSM8K"',
  );
  expect((await importTree(await testStore(), { 'a.csv': csv('model,MMLU', 'a,1', 'b,x') })).skipped[0].failed).toBe(
    true,
  );
  const { ok, added } = await importTree(await testStore(), { 'a.csv': answers(1, 0), 'b.csv': `${answers(1)}Why` });
  expect([ok, added.length]).toEqual([false, 1]);
});

test('a row of units is no item', async () => {
  expect(await samplesOf({ 'a.csv': csv('question,response,correct', '-,-,-', 'Why?,So,1') })).toHaveLength(1);
});

test('advice names no column that holds objects', async () => {
  const reason = await refusal({
    'figures.json': [{ name: { name: 'exact_match', split: 'test' }, count: 1, mean: 0.5 }],
  });
  expect(reason).toContain('--system NAME');
  expect(reason).not.toContain('system=name');
});
