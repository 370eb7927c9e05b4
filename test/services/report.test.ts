import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { addTask, scored, testStore } from '../support/store';

const times = (count, sample) => Array.from({ length: count }, () => sample);
const right = { scores: { correct: 1 } };
const wrong = { scores: { correct: 0 } };

async function reportOn(task) {
  const db = await testStore();
  return getReport(db, (await addTask(db, task)).id);
}

describe('values from samples', () => {
  test('errors stay out of the mean, and the value with errors as wrong stands beside it', async () => {
    const samples = [...times(36, right), ...times(4, wrong), ...times(10, { ...right, error: 'timeout' })];
    const report = await reportOn({ samples, run: { planned: 50 } });
    expect(report.metrics).toMatchObject([{ value: 0.9, n: 40, fraction: [36, 40], value_errors_as_wrong: 0.72 }]);
    expect(report.coverage).toMatchObject([{ total: null, planned: 50, recorded: 50, errored: 10, missing: 0 }]);
  });

  test('where lower is better, an error counted as wrong is a 1', async () => {
    const db = await testStore();
    const { id } = await addTask(db, { samples: [...scored({ alarm: [1, 0, 0] }), { error: 'timeout' }] });
    await applyDefinitions(db, { metrics: { alarm: { better: 'lower' } } });
    expect((await getReport(db, id)).metrics[0].value_errors_as_wrong).toBe(0.5);
  });

  test('each metric has its own n', async () => {
    const report = await reportOn({
      samples: [...times(17, { scores: { acc: 1 } }), ...times(3, { scores: { acc: 0, refusal: 1 } })],
    });
    expect(report.metrics.map(({ id, n }) => [id, n])).toEqual([
      ['acc', 20],
      ['refusal', 3],
    ]);
  });

  test('null, NaN and infinite scores are missing, and 0 is a value', async () => {
    const report = await reportOn({ samples: scored({ score: [0, 3, null, Number.NaN, Infinity] }) });
    expect(report.metrics).toMatchObject([{ value: 1.5, n: 2 }]);
  });

  test('repeats are averaged per item first, and n counts items', async () => {
    const samples = [0, 1, 2].map((repeat) => ({ item: 'a', repeat, ...right })).concat({ item: 'b', ...wrong });
    const report = await reportOn({ samples });
    expect(report.metrics).toMatchObject([{ value: 0.5, n: 2 }]);
    expect(report.coverage).toMatchObject([{ recorded: 2, samples: 4 }]);
  });

  test('one id in two subsets is two items, and nested subsets pool their leaves', async () => {
    const samples = [
      { item: '0', subset: 'algebra', ...right },
      { item: '0', subset: 'optics', ...wrong },
      { item: '0', subset: 'law', ...right },
    ];
    const subsets = ['algebra', 'optics'].map((name) => ({ name, parent: 'science' }));
    const { metrics } = await reportOn({ samples, run: { subsets } });
    expect(Object.fromEntries(metrics.map(({ subset, value, n }) => [subset, [value, n]]))).toEqual({
      null: [2 / 3, 3],
      algebra: [1, 1],
      optics: [0, 1],
      law: [1, 1],
      science: [0.5, 2],
    });
  });

  test.each(['cost_usd', 'reasoning_tokens'])('%s of 0 throughout is no pass rate', async (metric) => {
    const report = await reportOn({ samples: scored({ [metric]: [0, 0, 0] }) });
    expect(report.metrics).toMatchObject([{ value: 0, ci: null, fraction: null }]);
  });
});

describe('reported values', () => {
  const samples = [...times(13, right), wrong];
  const reportedAs = async (value, more = {}) =>
    (await reportOn({ samples, run: { reported: [{ metric: 'correct', value, ...more }] } })).metrics[0];

  test('scores that give the value at a scale of 100 lend it an interval on that scale', async () => {
    const metric = await reportedAs(92.86, { decimals: 2 });
    expect(metric).toMatchObject({ value: 92.86, n: 14, scale: 100, usable: true });
    expect(metric.ci[0]).toBeCloseTo(68.53, 1);
  });

  test('scores that do not give it leave it as it is, with the reason', async () => {
    expect(await reportedAs(0.5)).toMatchObject({
      value: 0.5,
      ci: null,
      usable: false,
      note: expect.stringContaining('0.928571'),
    });
  });

  test('a trimmed file is not trusted, even where its mean happens to match', async () => {
    expect(await reportedAs(13 / 14, { n: 1400 })).toMatchObject({
      n: 1400,
      usable: false,
      ci: [expect.closeTo(0.9139, 4), expect.closeTo(0.9409, 4)],
      note: expect.stringContaining('14 of the 1400'),
    });
  });

  test("a reported 0 takes the source's usual scale", async () => {
    const report = await reportOn({
      samples: times(10, wrong),
      run: { reported: [{ metric: 'correct', value: 0, scale: 100 }] },
    });
    expect(report.metrics[0].ci[1]).toBeCloseTo(27.75, 2);
  });

  test('an empty subset is not measured, and stays out of the mean', async () => {
    const reported = [
      ['a', 0.8, 10],
      ['b', 0, 0],
      ['c', 0.6, 10],
    ].map(([subset, value, n]) => ({ metric: 'acc', subset, value, n }));
    const { metrics } = await reportOn({ run: { reported } });
    expect(metrics.map(({ subset, value }) => [subset, value])).toEqual([
      [null, 0.7],
      ['a', 0.8],
      ['b', null],
      ['c', 0.6],
    ]);
  });
});

describe('judges', () => {
  const judges = [{ model: 'grader', rubric: 'Rate 1 to 5.', metrics: ['grade'] }];

  test('unparsed verdicts are missing, and lower the parse success rate', async () => {
    const samples = [
      ...times(6, { scores: { grade: 3 } }),
      ...times(6, { scores: { grade: 5 } }),
      ...times(8, { scores: { grade: null } }),
      { error: 'down' },
    ];
    const report = await reportOn({ samples, judges });
    expect(report.judge).toMatchObject({
      model: 'grader',
      parse_success_rate: 0.6,
      validated: false,
      scores: [{ value: 4, n: 12 }],
    });
    expect(report.metrics[0].kind).toBe('llm_judge');
  });

  test("a metric's blanks count, although the judge's other metric has none", async () => {
    const samples = [...times(2, { scores: { grade: 3, tone: 1 } }), ...times(2, { scores: { grade: 3, tone: null } })];
    const report = await reportOn({ samples, judges: [{ model: 'grader', metrics: ['grade', 'tone'] }] });
    expect(report.judge.parse_success_rate).toBe(0.75);
  });

  test('several judges form a panel, and one that never parsed says so', async () => {
    const report = await reportOn({
      samples: scored({ grade: [4, 5] }),
      judges: [...judges, { model: 'second', metrics: ['other'] }],
    });
    expect(report.judge.panel.map((judge) => [judge.model, judge.parse_success_rate])).toEqual([
      ['grader', 1],
      ['second', 0],
    ]);
  });

  test("a description cannot pass a judge's score off as a rule's, nor does one task's judge mark another's", async () => {
    const db = await testStore();
    const judged = await addTask(db, { samples: scored({ grade: [4] }), judges });
    const plain = await addTask(db, { samples: scored({ grade: [4] }) });
    expect((await getReport(db, plain.id)).judge).toBeNull();
    await applyDefinitions(db, { metrics: { grade: { kind: 'rule' } } });
    expect((await getReport(db, judged.id)).metrics[0].kind).toBe('llm_judge');
  });
});

test('an edited description changes the reading and leaves the digest', async () => {
  const db = await testStore();
  const { id } = await addTask(db, { samples: scored({ wobble: [1, 0] }) });
  const before = await getReport(db, id);
  await applyDefinitions(db, { metrics: { wobble: { better: 'lower' } } });
  const after = await getReport(db, id);
  expect([before.metrics[0].direction, after.metrics[0].direction]).toEqual([null, 'lower']);
  expect(after.digest).toBe(before.digest);
});

test('a dataset that was scored in full is finished, even if its task never ended', async () => {
  const report = await reportOn({
    status: 'running',
    runs: [{ dataset: 'news', finished: true }, { dataset: 'maths' }],
  });
  expect(report.coverage.map((row) => row.finished)).toEqual([true, false]);
});
