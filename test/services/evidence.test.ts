import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { compare } from '@/lib/services/views/compare/compare';
import { changedItems } from '@/lib/services/views/compare/items';
import { checkGate } from '@/lib/services/views/gates/check';
import { exportRanking } from '@/lib/services/views/goals/export';
import { listGoals } from '@/lib/services/views/goals/list';
import { goalView } from '@/lib/services/views/goals/view';
import reference from '../stats/evidence.json';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
import { addTask, testStore } from '../support/store';

const near = (value) => expect.closeTo(value, 7);
const stating = (db, system, figures, run = {}) =>
  addTask(db, { id: system, system, run: { ...run, reported: [{ metric: 'correct', ...figures }] } });
const ownFigure = async (db, id) => (await getReport(db, id)).metrics[0];

describe('results without samples', () => {
  const [rates] = reference.unpaired_rates;

  test.each(['source', 'definitions'])('a share is tested by the n in the %s', async (where) => {
    const db = await testStore();
    const n = where === 'source' ? rates.n_a : undefined;
    await stating(db, 'old', { value: rates.a / rates.n_a, n });
    await stating(db, 'new', { value: rates.b / rates.n_b, n });
    if (!n) {
      expect((await groupsOf(db))[0]).toMatchObject({ front_runner: 'new', recommended: null, evidence: null });
      await define(db, { datasets: { news: { items: rates.n_a } } });
    }
    const [group] = await groupsOf(db);
    expect(group).toMatchObject({ recommended: 'new', evidence: 'unpaired', open: null });
    expect(await ownFigure(db, 'new')).toMatchObject({ n: 2376, ci: group.arms[0].ci });
    expect(group.arms[0].ci.map((end) => end.toFixed(3))).toEqual(['0.758', '0.791']);
    expect(await compare(db, { a: 'old', b: 'new' })).toMatchObject({ evidence: 'unpaired', ci: rates.ci.map(near) });
    const condition = { dataset: 'news', metric: 'correct', margin: 0.04 };
    await define(db, {
      gates: Object.fromEntries(['old', 'new'].map((id) => [id, { require: [{ ...condition, no_worse_than: id }] }])),
    });
    expect((await checkGate(db, 'old', 'new')).passed).toBe(true);
    expect((await checkGate(db, 'new', 'old')).passed).toBe(false);
  });

  test('a standard error alone gives a normal interval, within the range, and says how many times the items', async () => {
    const db = await testStore();
    await stating(db, 'a', { value: 0.98, stderr: 0.03 });
    await stating(db, 'b', { value: 0.97, stderr: 0.04 });
    const [group] = await groupsOf(db, { margin: 0.05 });
    expect(group.arms).toMatchObject([{ ci: [near(0.98 - 1.959964 * 0.03), 1] }, { p: near(0.8414806) }]);
    expect(group.open).toMatchObject({ not_ruled_out: ['b'], items_needed: null, times_the_items: 6 });
    expect(group.open.at_stake).toBeCloseTo(1.959964 * 0.05 - 0.01, 4);
  });

  test.each([0.6, 0.55, 0.7])("a value of %s takes its subsets' errors only if it is their mean", async (value) => {
    const db = await testStore();
    const parts = [
      [0.5, 301],
      [0.7, 101],
    ].map(([share, n], at) => {
      return { metric: 'correct', subset: `s${at}`, value: share, stderr: Math.sqrt((share * (1 - share)) / (n - 1)) };
    });
    await addTask(db, { id: 'a', run: { reported: [{ metric: 'correct', value }, ...parts] } });
    const { ci } = await ownFigure(db, 'a');
    const half = { 0.6: 0.0531, 0.55: 0.048 }[value];
    expect(ci).toEqual(half ? [expect.closeTo(value - half, 3), expect.closeTo(value + half, 3)] : null);
  });

  test('a count is no evidence for a metric that is no share, or for a run that was cut down', async () => {
    const db = await testStore();
    await define(db, { datasets: { news: { items: 500 } } });
    await stating(db, 'bleu', { metric: 'bleu', value: 0.4, n: 500 });
    await stating(db, 'smoke', { value: 0.4 }, { limited: true });
    expect([(await ownFigure(db, 'bleu')).ci, (await ownFigure(db, 'smoke')).ci]).toEqual([null, null]);
  });

  test('a subset without samples leaves the changed items of the others, though no n is stated', async () => {
    const db = await testStore();
    for (const [id, right] of [
      ['a', 1],
      ['b', 3],
    ]) {
      const reported = [
        [undefined, 0.8],
        ['kept', right / 4],
        ['lost', 0.9],
      ].map(([subset, value]) => ({ metric: 'correct', subset, value }));
      await addTask(db, {
        id,
        run: { reported },
        samples: rightOn(4, right).map((correct) => ({ subset: 'kept', scores: { correct } })),
      });
    }
    expect((await changedItems(db, { a: 'a', b: 'b' })).total).toBe(2);
    expect((await ownFigure(db, 'a')).note).toContain('Only 1 of the 2 subsets');
  });

  test('samples of part of a run give its changed items, and say what they cover', async () => {
    const db = await testStore();
    const whole = (value) => ({ run: { reported: [{ metric: 'correct', value, n: 1000 }] } });
    await addArm(db, 'a', { correct: rightOn(40, 20) }, whole(0.6));
    await addArm(db, 'b', { correct: rightOn(40, 23) }, whole(0.5));
    const comparison = await compare(db, { a: 'a', b: 'b' });
    expect(comparison).toMatchObject({ evidence: 'unpaired', difference: near(-0.1) });
    expect(comparison.reasons[0]).toContain('only the 40 of 1,000 items');
    expect((await changedItems(db, { a: 'a', b: 'b' })).items.map(({ item }) => item)).toEqual(['20', '21', '22']);
  });
});

test.each(['source', 'definitions'])('clusters named in the %s widen intervals and tests', async (where) => {
  const db = await testStore();
  const [, { values, clusters, ci, p }] = reference.clustered;
  const samplesOf = (scores) =>
    scores.map((correct, at) => ({ item: `q${at}`, scores: { correct }, tags: { passage: `p${clusters[at]}` } }));
  const run = where === 'source' ? { cluster: 'passage' } : {};
  await addTask(db, { id: 'a', system: 'a', run, samples: samplesOf(values.map(() => 0)) });
  await addTask(db, { id: 'b', system: 'b', run, samples: samplesOf(values).reverse() });
  if (where === 'definitions') await define(db, { datasets: { news: { cluster: 'passage' } } });
  const [group] = await groupsOf(db);
  expect(group.arms).toMatchObject([{ ci: [0, near(ci[1])] }, { status: 'undecided', p: near(p) }]);
  expect(group.reasons.join(' ')).toContain('10 clusters');
  expect((await ownFigure(db, 'b')).ci).toEqual(group.arms[0].ci);
  expect(await compare(db, { a: 'a', b: 'b' })).toMatchObject({ evidence: 'paired', p: near(p), ci: ci.map(near) });
});

test('a cluster that no sample has is pointed out', async () => {
  const db = await testStore();
  await addTask(db, { samples: [{ scores: { correct: 1 }, tags: { passage: 'p' } }] });
  const { notes } = await define(db, { datasets: { news: { cluster: 'pasage' } } });
  expect(notes).toEqual([expect.stringMatching(/no sample has the tag "pasage".*passage/)]);
});

test("no interval passes a metric's range", async () => {
  const db = await testStore();
  await define(db, { metrics: { stars: { better: 'higher', range: [1, 10] } } });
  await addArm(db, 'a', { stars: [10, 10, 10, 8] });
  const { ci } = await ownFigure(db, 'a');
  expect(ci).toEqual([expect.closeTo(7.909, 3), 10]);
  expect((await groupsOf(db, { decides: 'stars' }))[0].arms[0].ci).toEqual(ci);
});

describe('the verdict', () => {
  test('is open on ten items, in the list and the downloads too', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: rightOn(10, 8) });
    await addArm(db, 'b', { correct: rightOn(10, 7) });
    const [group] = await groupsOf(db);
    const verdict = { recommended: null, front_runner: 'a', open: { not_ruled_out: ['b'] } };
    expect(group).toMatchObject(verdict);
    expect(group.open.at_stake).toBeGreaterThan(group.margin);
    expect(group.open.items_needed).toBeGreaterThan(10);
    expect((await listGoals(db)).goals[0].groups).toMatchObject([verdict]);
    const view = await goalView(db, 'g');
    expect(exportRanking(view, 'md')).toContain('the verdict is open: b is not ruled out');
    expect(exportRanking(view, 'csv')).toContain(',open,true,');
  });

  test('never goes to an arm that passed nothing or has no rival, unless its rivals broke a limit', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: rightOn(500, 0), f1: 0.5, cost_usd: 1 });
    expect((await groupsOf(db, { decides: 'f1' }))[0].reasons[0]).toContain('no measured rival');
    await addArm(db, 'b', { correct: rightOn(500, 0), f1: 0.9, cost_usd: 3 });
    expect((await groupsOf(db, { margin: 0.1 }))[0]).toMatchObject({ recommended: null, front_runner: 'a' });
    expect((await groupsOf(db, { decides: 'f1', weighs: { cost_usd: { limit: 2 } } }))[0].recommended).toBe('a');
  });

  test('waits for a rival that cannot be tested only if it is within the margin', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: rightOn(100, 80) });
    await stating(db, 'b', { value: 0.7 });
    expect((await groupsOf(db, { margin: 0.05 }))[0].recommended).toBe('a');
    expect((await groupsOf(db, { margin: 0.15 }))[0].open).toMatchObject({ not_ruled_out: ['b'], at_stake: null });
  });
});

test('a baseline limit on a percentile tests that percentile, not the mean', async () => {
  const db = await testStore();
  const timed = (system, latency) =>
    addArm(db, system, { correct: rightOn(200, 150), latency_ms: Array.from({ length: 200 }, (_, at) => latency(at)) });
  await timed('old', (at) => (at < 30 ? 1000 : 500));
  await timed('slow tail', (at) => (at < 20 ? 3000 : 100));
  await timed('slow middle', () => 900);
  const [group] = await groupsOf(db, { baseline: 'old', weighs: { latency_ms: { stat: 'p95', limit: 'baseline' } } });
  expect(byLabel(group, 'rank')).toEqual({ old: 1, 'slow middle': 1, 'slow tail': null });
});
