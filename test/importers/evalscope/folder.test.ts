import path from 'node:path';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { importPaths } from '@/lib/services/writing/import/import';
import { FUZZ_TIMEOUT } from '../../support/fuzz';
import { writeTree } from '../../support/importing';
import { figure, fuzzFolder, imported, under, without } from '../../support/run-folders';
import { importTree, storedText, testStore } from '../../support/store';
import { chatReview, config, identified, metric, prediction, report, review, rows, wholeRun } from './fixture';

const CONFIG = 'configs/task_config.yaml';

test("the configuration gives the snapshot and settings, Python's tags and all", async () => {
  const tagged = `${wholeRun[CONFIG]}eval_type: !!python/object/apply:os.system\n- exit\nstops: !!python/tuple [a]\n`;
  const { report: read } = await imported({ ...wholeRun, [CONFIG]: tagged }, { tz: 'Asia/Shanghai' });
  expect(read).toMatchObject({ system: 'wren', status: 'completed', started_at: '2026-03-01T01:30:00.000Z' });
  expect(read.snapshot).toMatchObject({
    model: 'birds/wren',
    model_revision: null,
    framework_version: '1.8.0',
    engine_args: { batch_size: 8 },
  });
  expect(read.snapshot.prompt).toEqual({ quiz: { prompt_template: 'Q: {question}' } });
  expect(read.snapshot.datasets[0].settings).toEqual({
    model: 'birds/wren',
    temperature: 0.2,
    stops: expect.any(String),
    shots: 0,
    prompt: expect.any(String),
  });
});

test.each([
  [3, true],
  [0.5, true],
  [10, false],
])('a limit of %s on three items: limited is %s', async (limit, limited) => {
  const { report: read } = await imported({ ...wholeRun, ...config({ limit }) });
  expect(read.coverage).toMatchObject([{ limited, total: limited ? null : 3 }]);
});

test('no secret is stored', async () => {
  const judge = { model_id: 'owl', api_key: 'MARKERjudge', api_url: 'https://me:MARKERlogin@example.test' };
  const { db } = await imported({
    ...config({
      api_key: 'MARKERtop',
      api_url: 'https://example.test/v1?api_key=MARKERurl',
      judge_strategy: 'llm',
      judge_model_args: judge,
      model_args: { token: 'MARKERhub', default_headers: { Tenant: 'MARKERheader' } },
      generation_config: { extra_headers: { Authorization: 'MARKERauth' }, extra_body: { api_key: 'MARKERbody' } },
      dataset_args: { quiz: { extra_params: { search_api_key: 'MARKERsearch' } } },
    }),
    ...config(
      { judge: { models: [judge] }, use_cache: 'outputs/20260301_093000', datasets: ['other'] },
      'task_config_ffffff',
    ),
    ...report([metric('AverageAccuracy', { default: [0, 1] })]),
    ...rows('reviews', [chatReview(0, [0], { model_spec: { api_key: 'MARKERrow' } })]),
    ...rows('predictions', [prediction(0, { error: '401 for api_key=MARKERerror' })], 'other_default'),
    'logs/eval_log.log': '"api_key": "MARKERlog"',
  });
  const stored = await storedText(db);
  expect(stored).not.toContain('MARKER');
  expect(stored).toContain('401 for');
});

test('a run grows as one task, and a torn line is no error', async () => {
  const db = await testStore();
  const folder = writeTree({});
  const step = async (tree) => {
    const { added, superseded, skipped } = await importPaths(db, [writeTree(tree, folder)], { tz: 'UTC' });
    expect([added.length, superseded, skipped]).toEqual([1, [], []]);
    return getReport(db, added[0].id);
  };
  const first = await step({ [CONFIG]: wholeRun[CONFIG] });
  expect(first).toMatchObject({ status: 'running', coverage: [{ dataset: 'quiz', recorded: 0, finished: false }] });
  const [[name, text]] = Object.entries(rows('reviews', [review(0, { acc: 1 })]));
  const growing = await step({
    ...rows('predictions', [prediction(0), prediction(1)]),
    [name]: `${text}{"index": 1, "tar`,
    [`${name}.rerun-1`]: text,
  });
  expect(growing).toMatchObject({ task_id: first.task_id, status: 'running', coverage: [{ recorded: 2, errored: 0 }] });
  expect(figure(growing, 'mean_acc')).toMatchObject({ value: 1, n: 1 });
  const ended = await step(wholeRun);
  expect(ended.status).toBe('completed');
  expect(ended.task_id.startsWith(first.task_id)).toBe(true);
});

test.each([
  [undefined, 'running'],
  ['running', 'running'],
  ['error', 'failed'],
])('a dataset without a report, with progress %s, leaves the task %s', async (progress, status) => {
  const { report: read } = await imported({
    ...wholeRun,
    ...config({ datasets: ['quiz', 'zoo'] }),
    ...(progress && { 'progress.json': { status: progress, updated_at: '2026-03-01T10:00:00' } }),
  });
  expect(read.status).toBe(status);
  expect(read.coverage.filter((run) => run.finished).map((run) => run.dataset)).toEqual(['quiz']);
});

test('the log gives the start of a run without a time, and shows its end', async () => {
  const { report: read } = await imported({
    ...wholeRun,
    ...config({ datasets: ['quiz', 'zoo'], work_dir: 'outputs' }),
    'logs/eval_log.log': [
      '08:00:00 - INFO: Args',
      '08:10:00 - INFO: Finished evaluation for wren on all',
      '08:10:00 - INFO: Output directory: outputs',
    ]
      .map((line) => `2026-04-01 ${line}\n`)
      .join(''),
  });
  expect(read).toMatchObject({ status: 'failed', started_at: '2026-04-01T08:00:00.000Z' });
});

test('a report on its own gives mean latency and tokens', async () => {
  const summary = { latency: { mean: 0.25 }, usage: { input_tokens: { mean: 12 } } };
  const { report: read } = await imported(
    report([metric('mean_acc', { default: [1, 2] })], { perf_metrics: { summary } }),
  );
  expect(['latency_ms', 'tokens_in', 'tokens_out'].map((name) => figure(read, name)?.value)).toEqual([
    250,
    12,
    undefined,
  ]);
});

test('a renamed copy is the same task, and a lone report displaces nothing', async () => {
  const { db, report: read } = await imported(under('20260301_093000', wholeRun));
  const copy = writeTree(under('reports/kept', wholeRun));
  expect(await importPaths(db, [copy], { tz: 'UTC' })).toMatchObject({ added: [], unchanged: [{ id: read.task_id }] });
  const part = await importPaths(db, [path.join(copy, 'reports/kept/reports/wren/quiz.json')], { tz: 'UTC' });
  expect(part).toMatchObject({ added: [], unchanged: [{ id: read.task_id }] });
  const lone = await importTree(db, { 'reports/wren/quiz.json': wholeRun['reports/wren/quiz.json'] });
  expect(lone).toMatchObject({ added: [{ system: 'wren', status: 'completed' }], superseded: [] });
  const moved = await importTree(db, { 'mine.json': wholeRun['reports/wren/quiz.json'] });
  expect(moved).toMatchObject({ added: [], unchanged: [{ id: lone.added[0].id }] });
});

test('reports of different runs are different tasks, dated by their folders', async () => {
  const run = (stamp, score) => under(stamp, report([metric('mean_acc', { default: [score, 10] })]));
  const { reports, result } = await imported({ ...run('20260301_093000', 0.5), ...run('20260302_093000', 0.6) });
  expect(result.superseded).toEqual([]);
  expect(reports.map(({ started_at }) => started_at.slice(0, 10))).toEqual(['2026-03-01', '2026-03-02']);
});

test('renamed folders tell apart two models that report one name', async () => {
  const content = wholeRun['reports/wren/quiz.json'];
  const { reports } = await imported({
    'reports/wren-may/quiz.json': content,
    'reports/wren-june/quiz.json': content,
    'reports/wren-june/quiz copy.json': content,
  });
  expect(reports.map(({ system }) => system)).toEqual(['wren-june', 'wren-may']);
});

test("another backend's run is left to that backend's format", async () => {
  const { result } = await imported({
    ...config({ eval_backend: 'OpenCompass' }),
    'summary/summary_20260301_093000.csv': 'dataset,version,metric,mode,wren\nquiz,abc123,accuracy,gen,50.00\n',
  });
  expect(result).toMatchObject({
    added: [{ framework: 'opencompass' }],
    notes: [expect.stringContaining('OpenCompass backend')],
  });
});

test('damaged samples or settings are notes, and a damaged report is an error', async () => {
  const { report: read } = await imported({
    ...wholeRun,
    'reviews/wren/quiz_default.jsonl': 'oops\n{}\n',
    [CONFIG]: 'api_key: "MARKER\n- ]',
  });
  expect(figure(read, 'mean_acc').value).toBe(0.6667);
  expect(read.notes.join()).toMatch(/task_config.yaml, line \d: not valid YAML.*quiz_default.jsonl, line 1/);
  for (const rest of [wholeRun, without(wholeRun, /^(?!reports)/)]) {
    const tree = { ...rest, 'reports/wren/zoo.json': '{"name": "x", "dataset_name": "zoo", "met' };
    const { added, skipped } = await importTree(await testStore(), tree);
    expect([added, skipped]).toMatchObject([[], [{ failed: true, reason: expect.stringContaining('zoo.json') }]]);
  }
});

test('a damaged run is imported or refused', { timeout: FUZZ_TIMEOUT ?? 60_000 }, () =>
  fuzzFolder(
    {
      ...wholeRun,
      ...report(
        [identified('accuracy', 'pass_at_k', { k: 1 }, { a: [0.5, 2] })],
        { execution_summary: { requested: 2 }, judge_summary: { judge_models: ['owl'] } },
        'zoo',
      ),
      ...rows('reviews', [chatReview(0, [1, 0]), chatReview(1, [{ acc: [true] }])], 'zoo_a'),
      'progress.json': { status: 'completed', updated_at: '2026-03-01T10:00:00' },
    },
    40,
  ),
);
