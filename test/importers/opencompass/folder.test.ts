import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { importPaths } from '@/lib/services/writing/import/import';
import { FUZZ_TIMEOUT } from '../../support/fuzz';
import { jsonLines, writeTree } from '../../support/importing';
import { figure, fuzzFolder, imported, under, without } from '../../support/run-folders';
import { importTree, storedText, testStore } from '../../support/store';
import {
  arrayDetails,
  config,
  dataset,
  HEADER,
  model,
  predictions,
  STAMP,
  scoredFiles,
  summary,
  wholeRun,
} from './fixture';

const settingsOf = (report) => report.snapshot.datasets[0].settings;

describe('the configuration', () => {
  test('gives the snapshot, and the settings that change answers', async () => {
    const tuned = model('wren', {
      peft_path: 'lora/a',
      generation_kwargs: { temperature: 0.2 },
      model_kwargs: { revision: 'c0ffee', device_map: 'cuda' },
    });
    const datasets = [dataset('quiz', { reader_cfg: { test_range: '[0:4]' } })];
    const { report } = await imported(
      { ...wholeRun, ...config({ models: [tuned], datasets, unused_datasets: [dataset('other')] }) },
      { tz: 'Asia/Shanghai' },
    );
    expect(report).toMatchObject({ system: 'wren', status: 'completed', started_at: '2026-03-01T01:30:00.000Z' });
    expect(report.snapshot).toMatchObject({
      model: 'birds/wren',
      model_revision: 'c0ffee',
      engine_args: { batch_size: 8 },
    });
    expect(JSON.stringify(report.snapshot.prompt)).toContain('Q: {question}');
    expect(settingsOf(report)).toEqual({
      ...{ model: 'birds/wren', revision: 'c0ffee', adapter: 'lora/a', temperature: 0.2 },
      ...{ max_out_len: 64, mode: 'gen', shots: 2, prompt: expect.any(String) },
    });
    expect(report.coverage).toMatchObject([{ dataset: 'quiz', limited: true, total: null }]);
  });

  test('is a note when it cannot be read', async () => {
    const { report } = await imported({ ...wholeRun, [`configs/${STAMP}_41.py`]: 'models=[dict(' });
    expect(figure(report, 'accuracy').value).toBe(75);
    expect(report.notes.join()).toContain('not valid Python');
  });

  test('leaves no secret in the store', async () => {
    const names = ['api_key', 'secret_key', 'secretkey', 'api_secret', 'access_key', 'token', 'lark_bot_url'];
    const secrets = {
      ...Object.fromEntries(names.map((name) => [name, `MARKER${name}`])),
      key: ['MARKERone', 'MARKERtwo'],
      headers: { 'X-Custom': 'MARKERheader' },
      openai_api_base: 'https://user:MARKERurl@example.test/v1?key=MARKERquery',
    };
    const leaky = model('wren', {
      ...secrets,
      model_kwargs: { token: 'MARKERhub' },
      extra_body: secrets,
      tokenizer_path: 'birds/words',
    });
    const datasets = [dataset('quiz', { eval_cfg: { evaluator: { judge_cfg: { path: 'owl', ...secrets } } } })];
    const [[name, text]] = Object.entries(
      config({ models: [leaky], datasets, judge_models: [leaky], lark_bot_url: 'MARKERlark' }),
    );
    const { db } = await imported({
      ...wholeRun,
      [name]: text.replace('batch_size=8', "client=Client(api_key='MARKERcall'), batch_size=8"),
      'logs/infer/wren/quiz.out': 'using key MARKERlog',
      'results/wren/other.json': { error: 'refused api_key=MARKERerror' },
    });
    const stored = await storedText(db);
    expect(stored).not.toContain('MARKER');
    expect(stored).toContain('birds/words');
  });
});

describe('summaries', () => {
  test('give a task for each model, and a dash is missing', async () => {
    const { reports } = await imported(
      summary(
        ['Reasoning,-,-,-,-,-', 'quiz,abc123,accuracy,gen,62.50,-', 'maths,abc124,f1, macro,ppl,0.00,1.00'],
        'wren,rook',
      ),
    );
    expect(
      reports.map(({ system, status, metrics }) => [
        system,
        status,
        metrics.map(({ name, value }) => `${name} ${value}`).sort(),
      ]),
    ).toEqual([
      ['wren', 'completed', ['accuracy 62.5', 'f1,macro 0']],
      ['rook', 'failed', ['f1,macro 1']],
    ]);
    expect(reports[0].snapshot.datasets.find(({ name }) => name === 'quiz')).toMatchObject({
      revision: null,
      settings: { prompt: 'abc123' },
    });
  });

  test.each([
    ['scores.csv', `\uFEFF${HEADER},wren\r\nquiz,abc123,accuracy,gen,62.50\r\n`],
    ['scores.csv', 'March\n\ndataset;version;metric;mode;wren\nquiz;abc123;accuracy;gen;62,5\n;;;;\n'],
    [
      'summary.md',
      '| dataset | version | metric | mode | wren |\n|----- | ----- | ----- | ----- | -----|\n| quiz | abc123 | accuracy | gen | 62.50 |\n',
    ],
    [
      'summary.txt',
      `${STAMP}\ntabulate format\n^^^\ndataset  version\n$$$\n\n\ncsv format\n^^^\n${HEADER},wren\nquiz,abc123,accuracy,gen,62.50\n$$$\nraw format\n`,
    ],
  ])('are read on their own (%#)', async (name, text) => {
    const { report } = await imported({ [name]: text });
    expect(report.metrics).toMatchObject([{ id: 'opencompass.accuracy', dataset: 'quiz', value: 62.5 }]);
  });

  test.each([
    [[], 'names no model with a dataset'],
    [[',abc123,accuracy,gen,62.50'], 'line 2: the scores have no dataset'],
    [['quiz,abc123,accuracy'], 'line 2: 3 cells where the header has 5'],
  ])('are refused where rows are absent or incomplete (%#)', async (rows, cause) => {
    const { skipped } = await importTree(await testStore(), summary(rows));
    expect(skipped).toMatchObject([{ failed: true, reason: expect.stringContaining(cause) }]);
  });

  test('are refused with the place of a cell that is no number', async () => {
    const { skipped } = await importTree(await testStore(), summary(['quiz,abc123,accuracy,gen,high']));
    expect(skipped).toMatchObject([
      { failed: true, reason: expect.stringContaining('line 2, column wren: "high" is not a number') },
    ]);
  });
});

describe('a run that grows', () => {
  const start = config({ datasets: [dataset('quiz'), dataset('maths')] });

  test('is one task from its configuration to its end, and through a resumption', async () => {
    const db = await testStore();
    const folder = writeTree({});
    const step = async (tree) => {
      const { added, superseded, skipped } = await importPaths(db, [writeTree(tree, folder)], { tz: 'UTC' });
      expect([added.length, skipped]).toEqual([1, []]);
      const { status, coverage, task_id } = await getReport(db, added[0].id);
      const runs = coverage
        .map((run) => `${run.dataset} ${run.recorded}/${run.planned}${run.finished ? ' done' : ''}`)
        .sort();
      return { status, runs, superseded: superseded.length, run: task_id.split('-')[0] };
    };
    const { run, ...first } = await step(start);
    expect(first).toEqual({ status: 'running', runs: ['maths 0/null', 'quiz 0/null'], superseded: 0 });
    const rows = Object.values(predictions('AA')).map((row, idx) => ({ idx: String(idx), ...row }));
    expect(
      await step({
        'predictions/wren/tmp_quiz.jsonl': `${jsonLines(rows)}{"idx": "2", "orig`,
        'infer_status/wren/quiz.json': { status: 'running', total: 4, completed: 2 },
        infer_heartbeat: '1',
      }),
    ).toMatchObject({ run, status: 'running', runs: ['maths 0/null', 'quiz 2/4'] });
    expect(
      await step({ ...scoredFiles('quiz', 'AABA'), ...summary(['quiz,abc123,accuracy,gen,75.00', 'maths,-,-,-,-']) }),
    ).toEqual({
      ...{ run, status: 'failed', runs: ['maths 0/null', 'quiz 4/4 done'], superseded: 0 },
    });
    const later = '20260302_080000';
    expect(
      await step({
        ...config({ datasets: [dataset('quiz'), dataset('maths')] }, `${later}_7`),
        ...scoredFiles('maths', 'A'),
        ...summary(['quiz,abc123,accuracy,gen,75.00', 'maths,abc124,accuracy,gen,100.00'], 'wren', later),
      }),
    ).toEqual({ run, status: 'completed', runs: ['maths 1/1 done', 'quiz 4/4 done'], superseded: 1 });
  });

  test('has failed if its summary has no score at all', async () => {
    const { report } = await imported({ ...start, ...summary(['quiz,-,-,-,-', 'maths,-,-,-,-']) });
    expect(report).toMatchObject({ status: 'failed', metrics: [] });
  });
});

describe('finding runs', () => {
  test('a copy under other names, at any depth, is the same task', async () => {
    const { db, report } = await imported({
      ...under(STAMP, wholeRun),
      [`${STAMP}/summary/summary_${STAMP}.md`]: '| dataset |',
    });
    const again = await importTree(db, under('results/old/logs/renamed', wholeRun));
    expect(again).toMatchObject({ added: [], unchanged: [{ id: report.task_id }] });
  });

  test('runs launched in the same second are separate tasks', async () => {
    const run = (work_dir) =>
      under(work_dir, {
        ...without(wholeRun, /^configs/),
        ...config({ datasets: [dataset('quiz')], work_dir }, STAMP),
      });
    const { result } = await imported({ ...run('plain'), ...run('tuned') });
    expect([result.added.length, result.superseded]).toEqual([2, []]);
  });

  test.each(['results', 'summary', 'results/wren/quiz.json'])(
    '%s stands for its whole run, and is no second arm',
    async (part) => {
      const db = await testStore();
      const folder = writeTree(wholeRun);
      await importPaths(db, [folder], { tz: 'UTC' });
      const again = await importPaths(db, [path.join(folder, part)], { tz: 'UTC' });
      expect(again).toMatchObject({ added: [], superseded: [], unchanged: [{ system: 'wren', samples: 4 }] });
    },
  );

  test("another script's scores are not taken for a run", async () => {
    const { added } = await importTree(await testStore(), { 'results/wren/quiz.json': { accuracy: 0.9 } });
    expect(added).toEqual([]);
  });

  test('a damaged results file stores nothing of its run', async () => {
    const { added, skipped } = await importTree(await testStore(), {
      ...wholeRun,
      'results/wren/zoo.json': '{"accuracy": 5',
    });
    expect(added).toEqual([]);
    expect(skipped).toMatchObject([{ failed: true, reason: expect.stringContaining('zoo.json') }]);
  });
});

test('a damaged run is imported or refused', { timeout: FUZZ_TIMEOUT ?? 60_000 }, () =>
  fuzzFolder(
    {
      ...config({
        datasets: [dataset('exam_a'), dataset('exam_b')],
        summarizer: { summary_groups: [{ name: 'exam', subsets: ['exam_a', 'exam_b'] }] },
      }),
      ...scoredFiles('exam_a', 'AB'),
      'predictions/wren/exam_b_0.json': predictions('AB'),
      'predictions/wren/exam_b_1.json': predictions('BA'),
      'results/wren/exam_b.json': { 'accuracy (2 runs average)': 50, details: arrayDetails(['AB', 'BA']) },
      ...summary(['exam_a,abc123,accuracy,gen,50.00', 'exam,-,naive_average,gen,50.00']),
    },
    40,
  ),
);
