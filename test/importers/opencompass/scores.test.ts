import { describe, expect, test } from 'vitest';
import { figure, imported, without } from '../../support/run-folders';
import {
  arrayDetails,
  config,
  dataset,
  indexed,
  model,
  objectDetails,
  predictions,
  scoredFiles,
  summary,
  wholeRun,
} from './fixture';

const quiz = (results, rows = predictions('AABA'), more = {}) => ({
  ...config({ datasets: [dataset('quiz', more)] }),
  'predictions/wren/quiz.json': rows,
  'results/wren/quiz.json': results,
});

describe('details', () => {
  test('plain accuracy is recovered by comparing answers, on the reported scale', async () => {
    const { report, failures } = await imported(wholeRun);
    expect(figure(report, 'accuracy')).toMatchObject({
      id: 'opencompass.accuracy',
      value: 75,
      n: 4,
      scale: 100,
      usable: true,
    });
    expect(report.coverage).toMatchObject([{ dataset: 'quiz', total: 4, planned: 4, recorded: 4, limited: false }]);
    expect(await failures()).toMatchObject([
      {
        item: '2',
        input: [{ role: 'user', content: 'question 2' }],
        expected: 'A',
        output: 'I say B',
        tags: { extracted: 'B' },
      },
    ]);
  });

  test('comparing answers is not trusted where it misses the score', async () => {
    const { report, failures } = await imported(
      quiz({ score: 31.4159, bp: 1, sys_len: 9, ref_len: 9, details: objectDetails('AABA') }),
    );
    expect(report.metrics).toMatchObject([
      { name: 'score', value: 31.4159, usable: false, note: expect.stringContaining('no per-sample score') },
    ]);
    expect(await failures()).toEqual([]);
  });

  test('a score of 0 keeps its interval in percent', async () => {
    const { report } = await imported(scoredFiles('quiz', 'BBBB'));
    expect(figure(report, 'accuracy').ci[1]).toBeCloseTo(48.99, 1);
  });

  test('fractions stay fractions, and each metric finds its own field', async () => {
    const details = indexed(
      [1, 0.5, 0, 0].map((F1_score) => ({ prompt: 'q', origin_prediction: 'a', correct: F1_score === 1, F1_score })),
    );
    const { report } = await imported(quiz({ 'EM score': 0.25, 'F1 score': 0.375, details }));
    expect(report.metrics).toMatchObject([
      { name: 'EM score', value: 0.25, scale: 1, usable: true },
      { name: 'F1 score', value: 0.375, scale: 1, usable: true },
    ]);
  });

  test('a listed false is false, and an empty answer is flagged', async () => {
    const rows = predictions('AABA');
    rows[2].prediction = '';
    const { failures } = await imported(quiz({ accuracy: 75, details: arrayDetails([...'AABA']) }, rows));
    expect(await failures()).toMatchObject([{ item: '2', output: '', tags: { flag: 'empty output' } }]);
  });

  test('repeats are consecutive copies of the dataset, and n counts items', async () => {
    const details = arrayDetails(['AA', 'AB', 'BB']).map((detail, at) => ({
      ...detail,
      'G-Pass@2_1.0': Number(at === 0),
    }));
    const rows = indexed([...Object.values(predictions('AAB')), ...Object.values(predictions('ABB'))]);
    const { report, failures } = await imported(
      quiz({ 'accuracy (2 runs average)': 50, 'G-Pass@2_1.0': 100 / 3, details }, rows, { n: 2 }),
    );
    expect(report.metrics).toMatchObject([
      { name: 'accuracy (2 runs average)', value: 50, n: 3, usable: true, direction: 'higher' },
      { name: 'G-Pass@2_1.0', n: 3, usable: true },
    ]);
    expect(report.coverage).toMatchObject([{ recorded: 3, samples: 6 }]);
    expect((await failures()).map(({ item, repeat, input }) => [item, repeat, input[0].content]).sort()).toEqual([
      ['1', 1, 'question 1'],
      ['2', 0, 'question 2'],
      ['2', 1, 'question 2'],
    ]);
  });

  test('an evaluator without details scores only the last repeat', async () => {
    const { report, failures } = await imported(
      quiz({ accuracy: 50, details: objectDetails('BBAB') }, predictions('BBAB'), { n: 2 }),
    );
    expect(figure(report, 'accuracy')).toMatchObject({ value: 50, n: 2, usable: true });
    expect(await failures()).toMatchObject([{ item: '1', repeat: 1 }]);
    expect(report.notes).toContain('quiz: OpenCompass scored only the last of the 2 repeats.');
  });

  test('repeats without any details are still counted as items', async () => {
    const rows = indexed([...Object.values(predictions('AAB')), ...Object.values(predictions('ABB'))]);
    const { report } = await imported(quiz({ 'accuracy (2 runs average)': 50 }, rows));
    expect(report.coverage).toMatchObject([{ recorded: 3, samples: 6 }]);
  });

  test('a perplexity run shows the figures that it chose by', async () => {
    const rows = indexed([
      { 'label: A': { 'testing input': 'q', PPL: 3.5 }, 'label: B': { PPL: 2 }, prediction: 'B', gold: 'A' },
    ]);
    const details = { type: 'PPL', 0: { origin_prediction: {}, predictions: 'B', references: 'A', correct: false } };
    const { failures } = await imported(quiz({ accuracy: 0, details }, rows));
    expect(await failures()).toMatchObject([{ input: 'q', output: 'B', tags: { perplexities: 'A: 3.500, B: 2.000' } }]);
  });

  test('the details stand in for absent or damaged predictions', async () => {
    for (const tree of [
      without(wholeRun, /^predictions/),
      { ...wholeRun, 'predictions/wren/quiz.json': '{"0": {"orig' },
    ]) {
      const { failures } = await imported(tree);
      expect(await failures()).toMatchObject([{ item: '2', input: 'question 2', output: 'I say B' }]);
    }
  });

  test('NaN is missing, an error is no score, and no details is said', async () => {
    const { report } = await imported({
      ...summary(['quiz,abc123,accuracy,gen,50.00', 'other,-,-,-,-']),
      'results/wren/quiz.json': '{"f1": NaN, "accuracy": 50.0}',
      'results/wren/other.json': { error: 'lengths differ', accuracy: 0 },
    });
    expect(report.metrics).toMatchObject([
      { name: 'accuracy', value: 50, note: expect.stringContaining('--dump-eval-details') },
      { name: 'f1', value: null },
    ]);
    expect(report.status).toBe('failed');
    expect(report.notes.join()).toContain('lengths differ');
  });
});

describe('shards', () => {
  test('are joined in numeric order, beside a dataset whose name ends in a number', async () => {
    const answers = 'AAAAAAAAAAB';
    const shards = [...answers].map((answer, at) => [`predictions/wren/quiz_${at}.json`, predictions(answer, at)]);
    const { report, failures } = await imported({
      ...Object.fromEntries(shards),
      'results/wren/quiz.json': { accuracy: 1000 / 11, details: arrayDetails([...answers]) },
      ...scoredFiles('quiz_2024', 'AA'),
    });
    expect(report.coverage.map(({ dataset, recorded }) => `${dataset} ${recorded}`).sort()).toEqual([
      'quiz 11',
      'quiz_2024 2',
    ]);
    expect(await failures()).toMatchObject([{ item: '10', input: [{ content: 'question 10' }] }]);
  });

  test('lose to an unsuffixed file, and are not joined past a gap', async () => {
    const whole = await imported({ ...wholeRun, 'predictions/wren/quiz_0.json': predictions('CC') });
    expect(await whole.failures()).toMatchObject([{ output: 'I say B' }]);
    const gap = await imported({
      ...without(wholeRun, /^predictions/),
      'predictions/wren/quiz_0.json': predictions('AA'),
      'predictions/wren/quiz_2.json': predictions('A', 3),
    });
    expect(await gap.failures()).toMatchObject([{ item: '2', output: 'I say B' }]);
  });
});

describe('groups', () => {
  const parts = {
    ...scoredFiles('exam_art', 'AB'),
    ...scoredFiles('exam_law', 'AAAB'),
    ...scoredFiles('exam_math', 'AA'),
    ...scoredFiles('quiz', 'A'),
  };
  const rows = [
    'exam_art,aaaaaa,accuracy,gen,50.00',
    'exam_law,bbbbbb,accuracy,gen,75.00',
    'exam_math,cccccc,accuracy,gen,100.00',
  ];

  test("one benchmark's parts are one dataset, and other groups keep only their score", async () => {
    const names = ['exam_art', 'exam_law', 'exam_math'];
    const summary_groups = [
      { name: 'exam-words', subsets: names.slice(0, 2) },
      { name: 'exam', subsets: names },
      { name: 'exam-weighted', subsets: names, weights: { exam_art: 1 } },
      {
        name: 'overall',
        subsets: [
          ['exam', 'naive_average'],
          ['quiz', 'accuracy'],
        ],
      },
      { name: 'never-run', subsets: ['absent'] },
    ];
    const { report, failures } = await imported({
      ...config({ datasets: [...names, 'quiz'].map((name) => dataset(name)), summarizer: { summary_groups } }),
      ...parts,
      ...summary([
        '--- Exams ---,-,-,-,-',
        'never-run,-,-,-,-',
        'exam-words,-,naive_average,gen,62.50',
        'exam,-,naive_average,gen,75.00',
        'exam-weighted,-,weighted_average,gen,70.00',
        'overall,-,naive_average,gen,87.50',
      ]),
    });
    expect(report.status).toBe('completed');
    expect(Object.fromEntries(report.coverage.map((run) => [run.dataset, run.recorded]))).toEqual({
      exam: 8,
      quiz: 1,
      'exam-weighted': 0,
      overall: 0,
    });
    expect(figure(report, 'naive_average', 'exam')).toMatchObject({ value: 75, n: 8, direction: 'higher' });
    expect(figure(report, 'accuracy', 'exam', 'exam-words')).toMatchObject({ value: 62.5, n: 6 });
    expect(figure(report, 'accuracy', 'exam', 'exam_law')).toMatchObject({ value: 75, parent_subset: 'exam-words' });
    expect((await failures({ dataset: 'exam' })).map(({ subset }) => subset).sort()).toEqual(['exam_art', 'exam_law']);
  });

  test('without a configuration, members are taken only if they give the score', async () => {
    const datasets = async (score) =>
      (await imported(summary([...rows, `exam,-,naive_average,gen,${score}`]))).report.coverage
        .map((run) => run.dataset)
        .sort();
    expect(await datasets('75.00')).toEqual(['exam']);
    expect(await datasets('60.00')).toEqual(['exam', 'exam_art', 'exam_law', 'exam_math']);
  });
});

describe('judges', () => {
  const judge = {
    judge_cfg: { path: 'owl-large' },
    prompt_template: { template: { round: [{ prompt: 'Say A or B.' }] } },
  };
  const replies = ['A', 'Grade: A, not B', 'B', 'no idea'].map((reply) => ({
    origin_prompt: 'Say A or B.',
    prediction: reply,
    gold: 'A',
  }));

  test('a reply is graded by its first letter, and an unparsed one counts as wrong', async () => {
    const details = replies.map(({ origin_prompt, prediction, gold }, at) => ({
      example_abbr: `quiz_${at}`,
      ...{ origin_prompt: [origin_prompt], prediction: [prediction], gold: [gold] },
    }));
    const scores = { accuracy: 50, accuracy_given_attempted: 200 / 3, attempted_ratio: 75, not_attempted_count: 1 };
    const { report, failures } = await imported({
      ...quiz({ ...scores, details }, predictions('AABC'), { eval_cfg: { evaluator: judge } }),
      'results/wren/quiz_replica0.json': indexed(replies),
    });
    expect(report.coverage).toHaveLength(1);
    expect(report.judge).toMatchObject({
      model: 'owl-large',
      rubric: 'Say A or B.',
      parse_success_rate: 0.75,
      counts_unparsed: true,
    });
    expect(figure(report, 'accuracy')).toMatchObject({ kind: 'llm_judge', value: 50, usable: true });
    expect(await failures()).toMatchObject([
      { output: 'I say B', explanations: { 'opencompass.accuracy': 'B' } },
      { output: 'I say C', tags: { flag: 'judge reply not parsed' } },
    ]);
  });

  test('a cascade gives its final verdict, under a judge that is unrecorded', async () => {
    const rule = (correct) => ({ rule_evaluation: [{ correct, pred: 'x', answer: 'A' }] });
    const details = [
      { ...rule(true), cascade_correct: [true] },
      { ...rule(false), llm_evaluation: [{ prediction: 'A' }], cascade_correct: [true] },
      { ...rule(false), llm_evaluation: [{ prediction: 'B' }], cascade_correct: [false] },
      { ...rule(true), cascade_correct: [true] },
    ].map((detail, at) => ({ example_abbr: `quiz_${at}`, ...detail }));
    const evaluator = { llm_evaluator: { ...judge, judge_cfg: {} } };
    const { report, failures } = await imported({
      ...quiz({ accuracy: 75, cascade_stats: [{ llm_evaluated: 2 }], details }, predictions('AABA'), {
        eval_cfg: { evaluator },
      }),
      'results/wren/quiz_llm_judge_replica0.json': indexed(replies),
    });
    expect(report.judge).toMatchObject({ model: null, rubric: 'Say A or B.', parse_success_rate: 1 });
    expect(await failures()).toMatchObject([{ item: '2' }]);
  });

  test('a transcript with no score is noted, and no parse rate is made up', async () => {
    const { report } = await imported({
      'predictions/wren/chat.json': predictions('AB'),
      'results/wren/chat.json': indexed(replies),
    });
    expect(report).toMatchObject({ status: 'completed', metrics: [], judge: null });
    expect(report.notes.join()).toContain('no single score');
  });

  test('subjective results go to the judged model, apart for each judge', async () => {
    const { reports, report } = await imported({
      ...config({ datasets: [dataset('chat')], judge_models: [model('owl'), model('hawk')] }),
      'predictions/wren/chat.json': predictions('AB'),
      'results/wren_judged-by--hawk/chat.json': { score: 7.5, details: indexed(replies) },
      'results/rook_wren_judged-by--owl/chat.json': { score: 61, details: indexed(replies) },
      'summary/20260301_093000/judged-by--owl-report.csv': 'dataset,wren\nchat,61\n',
    });
    expect(reports).toHaveLength(1);
    expect(Object.fromEntries(report.metrics.map(({ variant, value }) => [variant, value]))).toEqual({
      hawk: 7.5,
      'owl, against rook': 61,
    });
    expect(report.judge.panel.map((one) => [one.model, one.counts_unparsed]).sort()).toEqual([
      ['birds/hawk', false],
      ['birds/owl', false],
    ]);
  });
});
