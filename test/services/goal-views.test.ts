import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { frameworkMetric } from '@/lib/domain/metric-id';
import { validate } from '@/lib/domain/validate';
import { listDatasets } from '@/lib/services/reading/datasets';
import { exportRanking } from '@/lib/services/views/goals/export';
import { listGoals } from '@/lib/services/views/goals/list';
import { goalQuery } from '@/lib/services/views/goals/query';
import { datasetView, goalView } from '@/lib/services/views/goals/view';
import { matrix } from '@/lib/services/views/matrix/matrix';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
import { addTask, testStore } from '../support/store';

function addReported(db, system, framework, name, value, dataset = 'news') {
  const metric = { ...frameworkMetric(framework, name), direction: 'higher' };
  return addTask(db, {
    system,
    framework,
    dataset,
    metrics: [metric],
    run: { primary_metric: metric.id, reported: [{ metric: metric.id, value }] },
  });
}

const subsetSamples = (scores) =>
  Object.entries(scores).flatMap(([subset, list]) =>
    list.map((correct, at) => ({
      subset,
      item: String(at),
      scores: { correct },
      tags: at === 0 ? { level: 'hard' } : {},
    })),
  );
const NESTED = {
  subsets: [
    { name: 'algebra', parent: 'maths' },
    { name: 'maths', parent: null },
    { name: 'sets', parent: 'maths' },
  ],
};

describe('groups', () => {
  test('frameworks are never ranked together, whatever their metrics are called', async () => {
    const db = await testStore();
    await addReported(db, 'a', 'opencompass', 'accuracy', 71);
    await addReported(db, 'b', 'evalscope', 'acc', 0.74);
    const { groups } = await datasetView(db, 'news');
    expect(groups.map(({ title, metric, leader }) => [title, metric.id, leader])).toEqual([
      ['news (evalscope)', 'evalscope.acc', 'b'],
      ['news (opencompass)', 'opencompass.accuracy', 'a'],
    ]);
    expect(groups[0].separate_because).toContain('The frameworks differ (evalscope and opencompass)');
    expect((await groupsOf(db, { decides: 'opencompass.accuracy' })).map(({ leader }) => leader)).toEqual(['a', null]);
  });

  test('nor are revisions, scorings or judges, but a judge of another metric parts nothing', async () => {
    const db = await testStore();
    const judged = (model, metric) => ({ judges: [{ model, metrics: [metric] }] });
    const correct = [1, 0];
    await addArm(db, 'plain', { correct });
    await addArm(db, 'styled', { correct, style: 3 }, judged('j1', 'style'));
    await addArm(db, 'revised', { correct }, { run: { revision: 'v2' } });
    await addArm(db, 'rescored', { correct }, { scoring: 'strict' });
    await addArm(db, 'by-j1', { correct }, judged('j1', 'correct'));
    await addArm(db, 'by-j2', { correct }, judged('j2', 'correct'));
    await addArm(db, 'other-question', { style: [1, 2] }, { scoring: 'style' });
    const groups = await groupsOf(db);
    expect(groups.map(({ arms }) => arms.map(({ label }) => label).join()).sort()).toEqual([
      'by-j1',
      'by-j2',
      'plain,styled',
      'rescored',
      'revised',
    ]);
    expect(new Set(groups.map(({ title }) => title)).size).toBe(5);
    expect((await goalView(db, 'g')).notes).toEqual(['1 arm is not listed, having no score for correct.']);
  });

  test('a run that has only another headline metric is ranked on that, not lost', async () => {
    const db = await testStore();
    await addReported(db, 'old', 'evalscope', 'AverageAccuracy', 0.6);
    await addReported(db, 'new', 'evalscope', 'mean_acc', 0.7);
    await addReported(db, 'newer', 'evalscope', 'mean_acc', 0.8);
    expect((await datasetView(db, 'news')).groups.map(({ title, leader }) => [title, leader])).toEqual([
      ['news (evalscope.mean_acc)', 'newer'],
      ['news (evalscope.AverageAccuracy)', 'old'],
    ]);
    expect(await groupsOf(db, { decides: 'evalscope.mean_acc' })).toMatchObject([
      { arms: [{}, {}, { label: 'old', status: 'out' }] },
    ]);
  });

  test('labels show what differs between arms of one system, and only what changes answers', async () => {
    const db = await testStore();
    const add = (id, engine_args, run = {}) =>
      addArm(db, 'm', { correct: [1] }, { id, snapshot: { engine_args }, run });
    await add('1', { temperature: 0, batch_size: 1 });
    await add('2', { temperature: 0, batch_size: 8 });
    await add('3', { temperature: 0.7 }, { custom_prompt: true });
    await add('4', {});
    expect(byLabel((await groupsOf(db))[0], 'marks')).toEqual({
      'm (temperature=0)': [],
      'm (temperature=0.7)': ['custom prompt'],
      'm (temperature unset)': [],
    });
    await add('5', { temperature: '0' });
    expect(Object.keys(byLabel((await groupsOf(db))[0]))).toHaveLength(4);
  });

  test('archived and superseded runs do not count', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: [0, 0] }, { sourceKey: 'log' });
    await addArm(db, 'a', { correct: [1, 0] }, { sourceKey: 'log' });
    await addArm(db, 'b', { correct: [1, 1] });
    await archiveTask(db, 'b', true);
    expect(byLabel((await groupsOf(db))[0], 'value')).toEqual({ a: 0.5 });
  });
});

test("a period uses its own runs, dated in the reader's zone in table, chart and export", async () => {
  const db = await testStore();
  await addArm(db, 'early', { correct: [1, 0] }, { started_at: Date.parse('2026-09-20T12:00Z') });
  await addArm(db, 'worse', { correct: [0, 0] }, { started_at: Date.parse('2026-09-25T12:00Z') });
  await addArm(db, 'late', { correct: [1, 1] }, { started_at: Date.parse('2026-10-01T16:30Z') });
  for (const [tz, day, leader] of [
    ['UTC', '2026-10-01', 'late'],
    ['Asia/Shanghai', '2026-10-02', 'early'],
  ]) {
    expect((await groupsOf(db, {}, { to: '2026-10-01', tz }))[0].leader).toBe(leader);
    const view = await goalView(db, 'g', { tz });
    expect(view.groups[0].best_over_time).toEqual([
      { day: '2026-09-20', value: 0.5, label: 'early' },
      { day, value: 1, label: 'late' },
    ]);
    expect(exportRanking(view, 'csv')).toContain(`,${day},late`);
  }
  expect(await goalView(db, 'g', { from: '2026-11-01' })).toMatchObject({
    groups: [],
    notes: ['news has no runs in this period.'],
  });
});

test('what-if changes the view and not the goal', async () => {
  const db = await testStore();
  await addArm(db, 'slow', { correct: rightOn(50, 45), f1: 0.2, latency_ms: 900 });
  await addArm(db, 'fast', { correct: rightOn(50, 30), f1: 0.8, latency_ms: 100 });
  await groupsOf(db, { margin: 0.02, weighs: { latency_ms: { stat: 'p50', limit: 500 } } });
  const ask = (query) => goalView(db, 'g', validate(goalQuery, query));
  expect(await ask({ limits: 'latency_ms:none' })).toMatchObject({
    what_if: true,
    groups: [{ leader: 'slow', axes: [{ stat: 'p50' }] }],
  });
  expect(await ask({ strategy: 'frugal' })).toMatchObject({ strategy: 'frugal', groups: [{ margin: 0.06 }] });
  expect((await ask({ metric: 'f1' })).groups[0].margin).toBeCloseTo(0.04, 12);
  expect((await ask({ limits: 'f1:0.9' })).groups[0].reasons[0]).toMatch(/every arm is out/);
  expect((await ask({ metric: 'corect' })).notes).toEqual(['No arm here records corect. The nearest is "correct".']);
  expect((await ask({ margin: '5' })).notes).toEqual([expect.stringContaining('Did you mean 0.05?')]);
  expect(JSON.stringify((await ask({ baseline: 'fsat' })).groups[0].reasons)).toMatch(/The nearest is ..fast/);
  expect(await ask({ margin: '' })).toMatchObject({ what_if: false, groups: [{ leader: 'fast', margin: 0.02 }] });
  for (const query of [{ margin: '-1' }, { margin: 'wide' }, { limits: 'latency_ms' }, { by: 'colour' }]) {
    expect(() => validate(goalQuery, query)).toThrow(Object.keys(query)[0]);
  }
  await expect(goalView(db, 'constructor')).rejects.toThrow(/no goal "constructor"/);
  await expect(datasetView(db, 'newz')).rejects.toThrow(/nearest is "news"/);
});

test('a breakdown pools repeats by nested subset or by tag, and leaves what was not measured empty', async () => {
  const db = await testStore();
  await addTask(db, {
    system: 'a',
    run: NESTED,
    samples: subsetSamples({ algebra: [1, 1], sets: [1, 0], law: [1, 0] }),
  });
  await addTask(db, {
    system: 'a',
    run: NESTED,
    samples: subsetSamples({ algebra: [1, 0], sets: [1, 0], law: [0, 0] }),
  });
  await addTask(db, {
    system: 'b',
    run: NESTED,
    samples: subsetSamples({ algebra: [0, 1], sets: [0, 0], law: [null, null] }),
  });
  const rowsBy = async (by) => {
    const { groups, breakdowns } = await datasetView(db, 'news', { by });
    expect(breakdowns).toEqual(['subset', 'tag:level']);
    return groups[0].breakdown.rows.map(({ name, depth, cells }) => [
      name,
      depth,
      ...cells.map((cell) => cell && [cell.value, cell.n]),
    ]);
  };
  expect(await rowsBy('subset')).toEqual([
    ['law', 0, [0.25, 2], null],
    ['maths', 0, [0.625, 4], [0.25, 4]],
    ['algebra', 1, [0.75, 2], [0.5, 2]],
    ['sets', 1, [0.5, 2], [0, 2]],
  ]);
  expect(await rowsBy('tag:level')).toEqual([
    ['(not tagged)', 0, [0.5 / 3, 3], [0.5, 2]],
    ['hard', 0, [2.5 / 3, 3], [0, 2]],
  ]);
});

test("exports keep users' text as text, and missing values empty", async () => {
  const db = await testStore();
  await addArm(db, '=2+3', { correct: [1, 1], cost_usd: 0 });
  await addArm(db, '甲|<b>', { correct: [1, 0] });
  const view = await datasetView(db, 'news');
  expect(Papa.parse(exportRanking(view, 'csv'), { header: true, skipEmptyLines: true }).data).toMatchObject([
    { arm: "'=2+3", value: '1', recommended: 'false', front_runner: 'true', 'cost_usd (mean)': '0' },
    { arm: '甲|<b>', difference: '-0.5', 'cost_usd (mean)': '' },
  ]);
  expect(exportRanking(view, 'md')).toContain('| 2 | 甲\\|\\<b\\> | 0.500 |');
});

test('the lists agree with the pages', async () => {
  const db = await testStore();
  await addArm(db, 'a', { correct: [1, 1] }, { started_at: 1000 });
  await addArm(db, 'b', { correct: [1, 0] }, { started_at: 2000 });
  await addArm(db, 'b', { correct: [0, 0] }, { id: 'again', started_at: 3000 });
  const [{ leader, recommended, reasons }] = await groupsOf(db);
  await define(db, { goals: { later: { datasets: ['unseen'], decides: 'f1' } } });
  expect((await listGoals(db)).goals).toMatchObject([
    { id: 'g', groups: [{ leader, recommended, headline: reasons[0], arms: 2 }] },
    { id: 'later', groups: [] },
  ]);
  expect(await listGoals(db, {}, { offset: 1, limit: 1 })).toMatchObject({ total: 2, goals: [{ id: 'later' }] });
  expect(await listDatasets(db)).toEqual([
    { name: 'news', arms: 2, runs: 3, last_run_at: 3000, goals: [{ id: 'g', title: 'g' }] },
  ]);
  expect(await listDatasets(db, { from: '2000-01-01' })).toEqual([]);
});

test('the matrix has a column for each group, gaps for what is missing, and subsets on request', async () => {
  const db = await testStore();
  await addReported(db, 'a', 'opencompass', 'accuracy', 71);
  await addReported(db, 'b', 'evalscope', 'acc', 0.74);
  await addTask(db, { system: 'a', dataset: 'exam', samples: subsetSamples({ law: [1, 0], art: [0, 0] }) });
  await addTask(db, { system: 'b', dataset: 'exam', samples: subsetSamples({ law: [1, 1], art: [1, 0] }) });
  await addTask(db, { system: 'smoke', dataset: 'exam', samples: subsetSamples({ law: [1] }) });
  const values = ({ rows }) => rows.map(({ label, cells }) => [label, ...cells.map((cell) => cell?.value ?? null)]);
  const sorted = await matrix(db, { sort: 'exam' });
  expect(sorted.columns.map(({ key }) => key)).toEqual(['exam', 'news (evalscope)', 'news (opencompass)']);
  expect(values(sorted)).toEqual([
    ['b', 0.75, 0.74, null],
    ['a', 0.25, null, 71],
    ['smoke', 1, null, null],
  ]);
  expect(sorted.rows.map(({ cells: [{ best, partial }] }) => [best, partial])).toEqual([
    [true, false],
    [false, false],
    [false, true],
  ]);
  await addArm(db, 'a', { correct: [1] }, { dataset: 'exam', scoring: 'strict' });
  expect([(await matrix(db)).columns.length, (await matrix(db, { scorings: true })).columns.length]).toEqual([3, 4]);
  const expanded = await matrix(db, { datasets: 'EXA', systems: 'b', expand: 'exam' });
  expect(expanded.columns.map(({ subset }) => subset)).toEqual([null, 'art', 'law']);
  expect(values(expanded)).toEqual([['b', 0.75, 0.5, 1]]);
});
