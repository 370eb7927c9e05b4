import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { readTree } from '../../support/importing';
import { failuresOf, importTree, reportsOf, storedText, testStore } from '../../support/store';
import { zipOf } from '../../support/zip';
import { entriesOf, evalLog, log, MODEL, reduction, SAMPLES, sample, score } from './fixtures';

async function imported(content) {
  const db = await testStore();
  const [report] = await reportsOf(db, { [Buffer.isBuffer(content) ? 'a+b.eval' : 'a+b.json']: content });
  const figure = (id) => report.metrics.find((metric) => metric.id === id || metric.id === `inspect.${id}`);
  return { db, report, figure, failures: (filter?) => failuresOf(db, report.report_id, filter) };
}

const scoredBy = (scorer, scores) => scores.map((own, at) => sample(at + 1, 'C', { scores: { [scorer]: own } }));
const firstSample = async (record) => (await readTree({ 'a.json': log({ samples: [record] }) })).tasks[0].samples[0];

describe('containers', () => {
  test('fills the report, and the failures agree with the value', async () => {
    const { report, figure, failures } = await imported(log());
    expect(report).toMatchObject({
      system: MODEL,
      status: 'completed',
      started_at: '2026-03-04T04:06:07.000Z',
      snapshot: { framework_version: '0.3.260', prompt: [{ solver: 'generate' }], engine_args: { max_connections: 9 } },
      coverage: [{ dataset: 'notes/birds', total: 40, planned: 4, recorded: 4, limited: true }],
      judge: null,
    });
    expect(report.snapshot.datasets[0].settings).toEqual({ temperature: 0.2, prompt: expect.any(String) });
    expect(report.metrics.map(({ id, value }) => [id, value]).sort()).toEqual([
      ['cost_usd', 0.002],
      ['inspect.accuracy:match', 0.75],
      ['latency_ms', 250],
      ['tokens_in', 15],
      ['tokens_out', 2],
    ]);
    expect(figure('accuracy:match')).toMatchObject({ name: 'accuracy', n: 4, usable: true, direction: 'higher' });
    const input = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Bird 1?' },
    ];
    expect(await failures()).toMatchObject([
      { item: '1', input, expected: 'owl', output: 'crow', tags: { habitat: 'coast' } },
    ]);
  });

  const { messages, metadata, attachments: _, ...shell } = SAMPLES[0];
  const asFolder = [
    {
      name: 'samples/2_epoch_1/sample.json',
      content: {
        ...shell,
        message_refs: [
          [0, 1],
          [2, 4],
        ],
      },
    },
    { name: 'samples/2_epoch_1/metadata.json', content: metadata },
    { name: 'samples/2_epoch_1/messages/2.json', content: messages.slice(1) },
    {
      name: 'samples/2_epoch_1/messages/0.json',
      content: [
        { role: 'system', content: 'attachment://1' },
        { role: 'user', content: 'No' },
      ],
    },
    { name: 'samples/2_epoch_1/attachments/0.json', content: ['Unused', 'Be brief.'] },
  ];

  test.each([
    ['deflate', evalLog()],
    ['Zstandard', evalLog(log(), 'zstd')],
    [
      'an entry written twice',
      zipOf([{ name: 'samples/2_epoch_1.json', content: sample(2, 'I') }, ...entriesOf(log())]),
    ],
    ['a sample as a folder', zipOf([...entriesOf(log({ samples: SAMPLES.slice(1) })), ...asFolder])],
  ])('an .eval log with %s is the same report as its .json', async (_name, bytes) => {
    const { db, report } = await imported(log());
    expect(await importTree(db, { 'a.eval': bytes })).toMatchObject({
      added: [],
      unchanged: [{ id: report.report_id }],
    });
  });

  test('a log without its header is running, and gives way to its end', async () => {
    const { db, report, figure } = await imported(zipOf(entriesOf(log()).slice(0, 3)));
    expect(report).toMatchObject({ status: 'running', coverage: [{ planned: 4, recorded: 2 }] });
    expect(figure('accuracy:match').value).toBe(0.5);
    expect(await importTree(db, { 'a.eval': evalLog() })).toMatchObject({
      added: [{ status: 'completed' }],
      superseded: [],
    });
  });

  test('an unreadable sample is a note, and an unreadable archive an error', async () => {
    const { db, report, figure } = await imported(
      zipOf([...entriesOf(log()), { name: 'samples/3_epoch_1.json', content: '{"id' }]),
    );
    expect(report.notes.join()).toContain('samples/3_epoch_1.json');
    expect(figure('accuracy:match')).toMatchObject({ value: 0.75, usable: false, ci: [expect.closeTo(0.26, 3), 1] });
    const { skipped } = await importTree(db, {
      'a.eval': evalLog().subarray(0, 500),
      'logs.json': { 'a.eval': log() },
    });
    expect(skipped).toMatchObject([
      { failed: true, reason: expect.stringContaining('still being written') },
      { failed: false, reason: expect.stringContaining('listing') },
    ]);
  });

  test('a log without samples gives its reduced scores', async () => {
    const { figure } = await imported(log({ samples: undefined, reductions: [reduction('match', [0, 1, 1, 1])] }));
    expect(figure('accuracy:match')).toMatchObject({ n: 4, usable: true });
  });

  test('the earliest logs have one scorer and one score', async () => {
    const results = {
      scorer: { name: 'match' },
      metrics: { accuracy: { name: 'accuracy', value: 0.75, options: {} }, bootstrap_std: { value: 1 } },
    };
    const samples = SAMPLES.map(({ scores, ...rest }) => ({ ...rest, score: scores.match }));
    const { report, figure } = await imported(log({ version: 1, results, samples }));
    expect(figure('accuracy:match').usable).toBe(true);
    expect(report.metrics.filter(({ plugin }) => plugin)).toHaveLength(1);
  });
});

describe('outcomes', () => {
  const failed = (id, more = {}) =>
    sample(id, 'I', { scores: {}, error: { message: 'RuntimeError(timeout)' }, ...more });

  test('wrong, errored, limited and unscored stay apart', async () => {
    const samples = [sample(1, 'C'), failed(2), sample(3, 'I', { limit: { type: 'token' } }), sample(4, '@')];
    const text = JSON.stringify(log({ samples, scores: [score('match', { accuracy: 0.5 })] })).replace('"@"', 'NaN');
    const { report, figure, failures } = await imported(text);
    expect(report.coverage).toMatchObject([{ recorded: 4, errored: 1 }]);
    expect(figure('accuracy:match')).toMatchObject({ value: 0.5, n: 2, usable: true });
    expect(await failures()).toMatchObject([
      { item: '2', outcome: 'errored', error: 'RuntimeError(timeout)' },
      { item: '3', outcome: 'failed', tags: { limit: 'token' } },
    ]);
  });

  test('a value that counts errored samples says so', async () => {
    const samples = [...SAMPLES.filter(({ id }) => id !== 1), failed(1, { scores: { match: { value: 'I' } } })];
    const { figure } = await imported(log({ samples }));
    expect(figure('accuracy:match')).toMatchObject({
      value: 0.75,
      usable: false,
      ci: [expect.closeTo(0.26, 3), 1],
      note: expect.stringContaining('had an error'),
    });
  });

  const crashed = log({
    status: 'error',
    results: undefined,
    error: { message: 'Out of credit' },
    samples: [failed(1)],
  });

  test('a crashed, cancelled or invalidated log is unfinished', async () => {
    expect((await imported(crashed)).report).toMatchObject({
      status: 'failed',
      metrics: [],
      notes: [expect.stringContaining('Out of credit')],
    });
    expect((await imported(log({ status: 'cancelled' }))).report).toMatchObject({
      status: 'cancelled',
      coverage: [{ finished: false }],
    });
    expect((await imported(log({ invalidated: true }))).report.coverage).toMatchObject([{ finished: false }]);
  });

  test('a retry takes the place of its first log, and another model with that task id does not', async () => {
    const { added, superseded } = await importTree(await testStore(), {
      '1.json': crashed,
      '2.json': log({ spec: { created: '2026-03-04T06:00:00+01:00' } }),
      '3.json': log({ spec: { model: 'lab/tern-2b' } }),
    });
    expect(superseded).toEqual([{ id: added[0].id, by: added[1].id }]);
  });

  test('a first log that is imported after its retry does not displace it', async () => {
    const { db, report } = await imported(log({ spec: { created: '2026-03-04T06:00:00+01:00' } }));
    await importTree(db, { 'first.json': crashed });
    expect((await getReport(db, report.report_id)).superseded_by).toBeNull();
  });

  test('a scored copy takes the place of the log that it scores', async () => {
    const { added, superseded } = await importTree(await testStore(), {
      'a.eval': evalLog(log({ scores: [], samples: [sample(1, 'C', { scores: {} })] })),
      'a-scored.eval': evalLog(),
    });
    expect(added.find(({ id }) => id === superseded[0].by).samples).toBe(4);
  });
});

describe('metrics', () => {
  test('epochs are repeats, and each reducer is a metric that its items reproduce', async () => {
    const samples = ['CI', 'II', 'CC'].flatMap((values, at) =>
      [...values].map((value, epoch) => sample(at + 1, value, { epoch: epoch + 1 })),
    );
    const { report, figure } = await imported(
      log({
        spec: { dataset: { samples: 3 }, config: { epochs: 2 } },
        samples,
        results: {
          total_samples: 6,
          scores: [
            score('match', { accuracy: 0.5 }, { reducer: 'mean' }),
            score('match', { accuracy: 2 / 3 }, { reducer: 'max' }),
          ],
        },
        reductions: [reduction('match', [0.5, 0, 1], 'mean'), reduction('match', ['C', 'I', 'C'], 'max')],
      }),
    );
    expect(report.coverage).toMatchObject([{ planned: 3, recorded: 3, samples: 6 }]);
    expect(figure('accuracy:match')).toMatchObject({ value: 0.5, n: 3, usable: true });
    expect(figure('accuracy:match/max')).toMatchObject({ value: 2 / 3, n: 3, usable: true });
  });

  test('grades, words and numbers convert as in Inspect, but an unknown word is no 0', async () => {
    const values = ['C', 'P', 'I', 'N', true, 'Yes', 'false', '0.25', 'perhaps', [1]];
    const { tasks } = await readTree({
      'a.json': log({
        samples: scoredBy(
          'match',
          values.map((value) => ({ value })),
        ),
      }),
    });
    expect(tasks[0].samples.map(({ scores }) => scores['inspect.accuracy:match'])).toEqual([
      1,
      0.5,
      0,
      0,
      1,
      1,
      0,
      0.25,
      null,
      null,
    ]);
  });

  test("each key of a scorer's dictionary is a metric", async () => {
    const samples = scoredBy('checks', [{ value: { polite: 1, short: 'I' } }, { value: { polite: 0, short: 'I' } }]);
    const scores = [
      score('polite', { mean: 0.5 }, { scorer: 'checks' }),
      score('short', { accuracy: 0 }, { scorer: 'checks' }),
    ];
    const { figure } = await imported(log({ samples, scores }));
    expect([figure('mean:checks.polite').fraction, figure('accuracy:checks.short').fraction]).toEqual([
      [1, 2],
      [0, 2],
    ]);
  });

  test("a grouped metric takes its group's samples, and a grouped spread is no metric", async () => {
    const grouped = (name, value, metric) => ({
      name,
      value,
      params: { group_key: 'habitat', metric: { type: 'metric', name: metric } },
    });
    const metrics = {
      coast: grouped('coast', 0, 'accuracy'),
      wood: grouped('wood', 1, 'accuracy'),
      all: grouped('all', 0.75, 'accuracy'),
      wood2: grouped('wood', 0.1, 'stderr'),
    };
    const { report, figure } = await imported(log({ scores: [score('match', metrics)] }));
    expect(['coast', 'wood', 'all', 'wood2'].map((key) => figure(`${key}:match`)?.fraction)).toEqual([
      [0, 1],
      [3, 3],
      [3, 4],
      undefined,
    ]);
    expect(report.coverage[0].primary_metric).toBe('inspect.all:match');
  });

  test("a task's own metric has samples only if it is their mean", async () => {
    const reductions = [reduction('match', [0, 1, 1, 1])];
    const { figure } = await imported(log({ reductions, scores: [score('match', { hit_rate: 0.75, macro_f1: 0.4 })] }));
    expect(figure('hit_rate:match').usable).toBe(true);
    expect(figure('macro_f1:match')).toMatchObject({
      value: 0.4,
      ci: null,
      note: expect.stringContaining('function of its own'),
    });
  });

  test("vitals' percentages are a metric apart, and its runs share a task id without being retries", async () => {
    const run = (run_id) =>
      log({ spec: { run_id, task_id: 'ab'.repeat(11) }, scores: [score('match', { accuracy: 75 })] });
    const { db, figure } = await imported(run('One'));
    expect(figure('accuracy:match/percent')).toMatchObject({ value: 75, scale: 100, usable: true });
    expect(await importTree(db, { 'b.json': run('Two') })).toMatchObject({ added: [{}], superseded: [] });
  });
});

describe('judges', () => {
  const graded = (last, accuracy, params = {}, spec = {}) =>
    log({
      spec,
      samples: scoredBy('model_graded_qa', [{ value: 'C' }, { value: 'C' }, { value: 'C' }, last]),
      scores: [score('model_graded_qa', { accuracy }, { params })],
    });
  const explanation = 'Grade not found in model output: hm';

  test('an unparsed verdict was wrong at first and is unscored now', async () => {
    const before = await imported(graded({ value: 'I', explanation }, 0.75));
    const now = await imported(
      graded({ value: null, explanation, metadata: { unscored_reason: 'grade_parse_failure' } }, 1),
    );
    expect(before.report.judge).toMatchObject({
      parse_success_rate: 0.75,
      counts_unparsed: true,
      scores: [{ value: 0.75, n: 4 }],
    });
    expect(now.report.judge).toMatchObject({
      parse_success_rate: 0.75,
      counts_unparsed: false,
      scores: [{ value: 1, n: 3 }],
    });
  });

  const model_roles = { grader: { model: 'lab/grader' } };
  test.each([
    [
      { model: 'lab/heron-9b', instructions: 'Be strict.' },
      { model_roles },
      { model: 'lab/heron-9b', rubric: 'Be strict.' },
    ],
    [{}, { model_roles }, { model: 'lab/grader', rubric: null }],
    [{}, {}, { model: MODEL }],
  ])('the judge is the parameter, else the role, else the model itself: %j %j', async (params, spec, judge) => {
    expect((await imported(graded({ value: 'C' }, 1, params, spec))).report.judge).toMatchObject(judge);
  });

  test("a model's grading of itself is not counted among its tokens", async () => {
    const call = (input_tokens) => ({
      event: 'model',
      model: MODEL,
      output: { usage: { input_tokens, output_tokens: 1 } },
    });
    const events = [call(3), { event: 'span_begin', type: 'scorers' }, call(7)];
    expect((await firstSample(sample(1, 'C', { events }))).scores).toMatchObject({ tokens_in: 3, tokens_out: 1 });
  });
});

test('a letter is shown with its option', async () => {
  expect((await firstSample(sample(1, 'C', { target: 'B', choices: ['tern', 'owl'] }))).expected).toBe('B) owl');
});

test('no secret is stored or printed', async () => {
  const db = await testStore();
  const spec = {
    model_args: { azure_ad_token: 'MARKER1' },
    model_base_url: 'https://u:MARKER2@host/v1',
    model_generate_config: { extra_headers: { 'X-Team': 'MARKER3' }, extra_body: { api_key: 'MARKER4' } },
    task_args: {
      hf_token: 'MARKER5',
      source: 'https://u:MARKER6@h',
      mirror: 'https://u:MARKER7@a-host-with-a-rather-long-name/data',
    },
    revision: { origin: 'https://u:MARKER8@host/repo.git' },
  };
  const error = { message: 'Error at /home/MARKER9/task.py: api_key=MARKER10', traceback: '/home/MARKER11' };
  const events = [{ event: 'model', call: { request: { key: 'MARKER12' } } }];
  const document = log({
    spec,
    error,
    plan: { steps: [{ solver: 'agent', params: { api_key: 'MARKER13' } }] },
    scores: [score('match', { accuracy: 1 }, { params: { model: { model: 'j', args: { api_key: 'MARKER14' } } } })],
    samples: [sample(1, 'C', { events, metadata: { password: 'MARKER15' } }), sample(2, 'I', { error })],
  });
  const result = await importTree(db, { 'a.eval': evalLog(document) });
  expect(result.added).toHaveLength(1);
  expect((await storedText(db)) + JSON.stringify(result)).not.toMatch(/MARKER\d+/);
});
