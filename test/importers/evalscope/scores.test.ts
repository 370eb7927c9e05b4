import { describe, expect, test } from 'vitest';
import { figure, imported } from '../../support/run-folders';
import { chatReview, config, identified, metric, prediction, report, review, rows, wholeRun } from './fixture';

const predicted = (count) =>
  rows(
    'predictions',
    Array.from({ length: count }, (_, index) => prediction(index)),
  );

describe('0.x', () => {
  test('a report up to 0.9 has one metric, and files named after the data source', async () => {
    const early = {
      name: 'quiz',
      metric: 'WeightedAverageAccuracy',
      score: 0.5,
      total_num: 2,
      category: [{ name: 'DEFAULT', subset: [{ name: 'main', score: 0.5 }] }],
    };
    const { report: read, failures } = await imported({
      ...config(),
      'reports/wren/quiz-data.json': { ...early, dataset_name: 'quiz-data', model_name: 'wren' },
      ...rows('reviews', [chatReview(0, [1]), chatReview(1, [0])], 'quiz-data_main'),
    });
    expect(read.status).toBe('completed');
    expect(figure(read, 'WeightedAverageAccuracy')).toMatchObject({ value: 0.5, n: 2, usable: true });
    expect(await failures()).toMatchObject([{ input: 'question 1', expected: 'A', output: 'I say B' }]);
  });

  test('rows without an index are the same items in any order', async () => {
    const lines = [chatReview(0, [1], { index: undefined }), chatReview(1, [0], { index: undefined })];
    const failed = async (own) =>
      (
        await imported({ ...report([metric('AverageAccuracy', { default: [0.5, 2] })]), ...rows('reviews', own) })
      ).failures();
    const [[one], [other]] = [await failed(lines), await failed(lines.toReversed())];
    expect(one.item).toBe(other.item);
  });

  test('choices are repeats, and a row without any is an error', async () => {
    const { report: read } = await imported({
      ...report([metric('AveragePass@1', { default: [0.75, 2] }), metric('Pass@2', { default: [1, 2] })]),
      ...rows('reviews', [chatReview(0, [true, true]), chatReview(1, [true, false]), chatReview(2, [])]),
    });
    expect(figure(read, 'AveragePass@1')).toMatchObject({ value: 0.75, n: 2, usable: true });
    expect(figure(read, 'Pass@2')).toMatchObject({ value: 1, usable: false });
    expect(read.coverage).toMatchObject([{ recorded: 3, errored: 1, samples: 5 }]);
  });

  test('pooled lists keep the reported value, and say why the samples do not give it', async () => {
    const { report: read } = await imported({
      ...report([metric('inst_level_strict_acc', { default: [0.75, 4] })]),
      ...rows(
        'reviews',
        [[true, true, true], [false]].map((list, at) => chatReview(at, [{ inst_level_strict_acc: list }])),
      ),
    });
    expect(figure(read, 'inst_level_strict_acc')).toMatchObject({
      value: 0.75,
      n: 2,
      usable: false,
      note: expect.stringContaining('pools'),
    });
  });
});

describe('1.x', () => {
  test('reviews and predictions are joined by index', async () => {
    const { report: read, failures } = await imported(wholeRun);
    expect(figure(read, 'mean_acc')).toMatchObject({ value: 0.6667, n: 3, usable: true });
    expect(read.coverage).toMatchObject([{ total: 3, planned: 3, recorded: 3, primary_metric: 'evalscope.mean_acc' }]);
    expect(await failures()).toMatchObject([
      {
        ...{ item: '1', input: [{ role: 'user', content: 'question 1' }], expected: 'A', output: 'answer 1' },
        scores: { tokens_in: 10, tokens_out: 1, latency_ms: 500 },
      },
    ]);
  });

  test('a prompt written as Markdown becomes turns', async () => {
    const line = {
      ...review(0, { acc: 0 }),
      messages: undefined,
      input: '**System**: \nBe brief.\n\n**User**: \nWhy?\n\nReally?',
    };
    const { failures } = await imported({
      ...report([metric('mean_acc', { default: [0, 1] })]),
      ...rows('reviews', [line]),
    });
    expect((await failures())[0].input).toEqual([
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Why?\n\nReally?' },
    ]);
  });

  test('names with underscores, spaces and Chinese find their files, and an empty subset is not 0', async () => {
    const stem = metric('mean_acc', { pro_a: [1, 1], '中文 题': [0, 1], empty: [0, 0] }, 'STEM');
    const other = metric('mean_acc', { law: [1, 1] }, 'Other').categories[0];
    other.subsets.push({ name: 'OVERALL', score: 0.9, num: 3, is_aggregate: true });
    const { report: read, failures } = await imported({
      ...report([{ ...stem, score: 0.6667, num: 3, categories: [...stem.categories, other] }]),
      ...report([metric('mean_acc', { b: [1, 1] })], {}, 'quiz_pro'),
      ...Object.assign(
        {},
        ...['quiz_pro_a', 'quiz_pro_b', 'quiz_law'].map((name) => rows('reviews', [review(0, { acc: 1 })], name)),
      ),
      ...rows('reviews', [review(0, { acc: 0 })], 'quiz_中文 题'),
    });
    expect(read.coverage.map((run) => [run.dataset, run.planned, run.recorded]).sort()).toEqual([
      ['quiz', 3, 3],
      ['quiz_pro', 1, 1],
    ]);
    expect(figure(read, 'mean_acc', 'quiz')).toMatchObject({ value: 0.6667, usable: true });
    expect(figure(read, 'mean_acc', 'quiz', 'STEM')).toMatchObject({ value: 0.5, n: 2 });
    expect(figure(read, 'mean_acc', 'quiz', 'empty')).toMatchObject({ value: null, parent_subset: 'STEM' });
    expect(await failures()).toMatchObject([{ subset: '中文 题' }]);
  });

  test.each([
    ['with', config({ repeats: 2 })],
    ['without', {}],
  ])('n counts questions, not generations, %s a configuration', async (_, more) => {
    const { report: read } = await imported({
      ...more,
      ...report([metric('mean_acc', { default: [0.75, 4] }), metric('mean_acc_pass@2', { default: [1, 4] })]),
      ...rows(
        'reviews',
        [1, 0, 1, 1].map((acc, index) => review(index, { acc }, {}, index >> 1)),
      ),
    });
    expect(figure(read, 'mean_acc')).toMatchObject({ n: 2, usable: true });
    expect(figure(read, 'mean_acc_pass@2')).toMatchObject({
      value: 1,
      n: 2,
      usable: false,
      note: expect.stringContaining('repeats'),
    });
    expect(read.coverage).toMatchObject([{ planned: 2, recorded: 2, samples: 4 }]);
  });

  test('samples that ignore_errors dropped show as errored or missing', async () => {
    const { report: read, failures } = await imported({
      ...report([metric('mean_acc', { default: [1, 2] })]),
      ...rows(
        'predictions',
        [0, 1, 3].map((index) => prediction(index)),
      ),
      ...rows('reviews', [review(0, { acc: 1 }), review(3, { acc: 1 })]),
    });
    expect(read.coverage).toMatchObject([{ planned: 4, recorded: 3, errored: 1, missing: 1 }]);
    expect(figure(read, 'mean_acc')).toMatchObject({ value: 1, n: 2, usable: true });
    expect(await failures()).toMatchObject([{ item: '1', outcome: 'errored', output: 'answer 1' }]);
  });

  test('trimmed reviews are not taken for errors', async () => {
    const { report: read } = await imported({ ...wholeRun, ...rows('reviews', [review(0, { acc: 1 })]) });
    expect(read.coverage).toMatchObject([{ recorded: 3, errored: 0 }]);
    expect(figure(read, 'mean_acc')).toMatchObject({ value: 0.6667, n: 3, usable: false });
  });

  test('a failed call that was scored is an error, and a cut-off answer is tagged', async () => {
    const cut = prediction(0, { choices: [{ stop_reason: 'max_tokens' }] });
    const { report: read, failures } = await imported({
      ...report([metric('mean_acc', { default: [0.3333, 3] })]),
      ...rows('predictions', [cut, prediction(1, { error: 'too long' }), prediction(2)]),
      ...rows(
        'reviews',
        [0, 0, 1].map((acc, index) => review(index, { acc })),
      ),
    });
    expect(figure(read, 'mean_acc')).toMatchObject({
      value: 0.3333,
      note: expect.stringContaining('1 failed model call'),
    });
    expect(await failures()).toMatchObject([
      { outcome: 'failed', tags: { stop_reason: 'max_tokens' } },
      { outcome: 'errored', error: 'too long' },
    ]);
  });

  test("a judge's unparsed replies and errors count as wrong", async () => {
    const judged = (index, acc, reply) =>
      review(index, { acc }, { explanation: `LLM judge: ${reply}`, metadata: { source: 'llm_judge', model: 'owl' } });
    const { report: read, failures } = await imported({
      ...config({
        repeats: 1,
        judge_strategy: 'auto',
        judge_model_args: { model_id: 'owl', prompt_template: 'Say A or B.' },
      }),
      ...report([metric('mean_acc', { default: [0.25, 4] })]),
      ...rows('reviews', [
        judged(0, 1, 'A'),
        judged(1, 0, 'B'),
        judged(2, 0, 'unsure'),
        judged(3, 0, '[ERROR] API down'),
      ]),
    });
    expect(read.judge).toMatchObject({
      model: 'owl',
      rubric: 'Say A or B.',
      parse_success_rate: 0.5,
      counts_unparsed: true,
    });
    expect(figure(read, 'mean_acc')).toMatchObject({ kind: 'llm_judge', usable: true });
    expect((await failures()).map(({ tags }) => tags.flag)).toEqual([
      undefined,
      'judge reply not parsed',
      'judge reply not parsed',
    ]);
  });

  test('a judge that is only configured did not run', async () => {
    const { report: read } = await imported({
      ...wholeRun,
      ...config({ repeats: 1, judge_strategy: 'auto', judge_model_args: { model_id: 'owl' } }),
    });
    expect(read.judge).toBeNull();
  });
});

describe('schema 2', () => {
  test('name, aggregation and dimensions make the metric', async () => {
    const metrics = [
      identified('tokens', 'mean', {}, { default: [9, 4] }, { kind: 'diagnostic', direction: 'none' }),
      identified('accuracy', 'mean', {}, { default: [0.75, 4] }),
      identified('accuracy', 'pass_at_k', { k: 2 }, { default: [1, 2] }),
      identified('rouge', 'mean', { variant: 'l', statistic: 'recall' }, { default: [0.5, 4] }),
      identified('slips', 'mean', {}, { default: [0, 4] }, { kind: 'quality', direction: 'lower_is_better' }),
    ];
    const { report: read } = await imported({
      ...config({ repeats: 2, resolved_benchmarks: { quiz: { dataset_revision: 'v3' } } }),
      ...report(metrics, { schema_version: 2, primary_metric_identity: metrics[3].identity, added_later: true }),
      ...rows(
        'reviews',
        [1, 0, 1, 1].map((acc, index) => review(index, { acc, 'Rouge-L-R': 0.5, slips: 0 }, {}, index >> 1)),
      ),
    });
    expect(read.metrics.map(({ id, n, usable, direction }) => [id, n, usable, direction]).sort()).toEqual(
      [
        ['evalscope.rouge:statistic=recall,variant=l', 2, true, 'higher'],
        ['evalscope.tokens', 2, false, 'neutral'],
        ['evalscope.accuracy', 2, true, 'higher'],
        ['evalscope.accuracy:pass_at_k,k=2', 2, false, 'higher'],
        ['evalscope.slips', 2, true, 'lower'],
      ].sort(),
    );
    expect(read.coverage[0].primary_metric).toBe('evalscope.rouge:statistic=recall,variant=l');
    expect(read.snapshot.datasets).toMatchObject([{ revision: 'v3' }]);
  });

  test("a judge's failures are excluded, not 0", async () => {
    const judge_summary = { judge_models: ['owl'], valid_observations: 2, total_observations: 3 };
    const own = (valid) => ({
      judge_summary: { judge_models: ['owl'], valid_observations: valid, total_observations: 1 },
    });
    const { report: read, failures } = await imported({
      ...config({
        repeats: 1,
        judge: { strategy: 'llm', models: [{ model_id: 'owl' }], contract: { system_prompt: 'Be fair.' } },
      }),
      ...report([identified('accuracy', 'mean', {}, { default: [0.5, 2] })], {
        judge_summary,
        execution_summary: { requested: 4, errored: 1 },
      }),
      ...predicted(3),
      ...rows('reviews', [
        review(0, { acc: 1 }, own(1)),
        review(1, { acc: 0 }, { ...own(1), status: 'degraded' }),
        review(2, {}, { ...own(0), status: 'parse_error' }),
      ]),
    });
    expect(read.judge).toMatchObject({
      model: 'owl',
      rubric: 'Be fair.',
      parse_success_rate: 2 / 3,
      counts_unparsed: false,
    });
    expect(figure(read, 'accuracy')).toMatchObject({ value: 0.5, n: 2, usable: true });
    expect(read.coverage).toMatchObject([{ planned: 4, recorded: 3, missing: 1 }]);
    expect(await failures()).toMatchObject([{ item: '1' }]);
  });

  test('a report without metrics has no score', async () => {
    const { report: read } = await imported({ ...config(), ...report([], { schema_version: 2 }) });
    expect(read).toMatchObject({ status: 'failed', metrics: [] });
  });
});
