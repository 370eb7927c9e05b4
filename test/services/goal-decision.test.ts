import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { datasetView } from '@/lib/services/views/goals/view';
import { addArm, byLabel, define, groupsOf, rightOn } from '../support/arms';
import { addTask, pushedTask, testStore } from '../support/store';

const near = (value, digits = 9) => expect.closeTo(value, digits);

describe('ties and leads', () => {
  test('six wins to five are not separable, and identical arms share a rank', async () => {
    const db = await testStore();
    await addArm(db, 'A', { correct: rightOn(100, 66) });
    await addArm(db, 'B', { correct: rightOn(100, 71, 6) });
    await addArm(db, 'C', { correct: rightOn(100, 66) });
    const [group] = await groupsOf(db);
    expect(group.arms).toMatchObject([
      { label: 'A', rank: 1, status: 'leader', hits: 66 },
      { label: 'C', rank: 1, status: 'undecided' },
      { label: 'B', rank: 3, status: 'undecided', p: 1 },
    ]);
    expect(group.reasons[0]).toMatch(/shares the lead .* the verdict is open: C and B are not ruled out/);
  });

  test('eight wins to none are significant, because the test is paired', async () => {
    const db = await testStore();
    await addArm(db, 'A', { correct: rightOn(100, 60) });
    await addArm(db, 'B', { correct: rightOn(100, 68) });
    const [group] = await groupsOf(db);
    expect(byLabel(group).A).toMatchObject({ status: 'behind', difference: near(-0.08), p: near(0.0078125) });
    expect(group.reasons[0]).toBe('B is recommended: it leads on correct with 0.680, significantly ahead of A.');
  });

  test('a free arm at 28 of 32 is undecided, not a tie', async () => {
    const db = await testStore();
    await addArm(db, 'paid', { correct: rightOn(32, 32), cost_usd: 0.01 });
    await addArm(db, 'free', { correct: rightOn(32, 28), cost_usd: 0 });
    const [group] = await groupsOf(db, { strategy: 'frugal' });
    expect(group).toMatchObject({ leader: 'paid', recommended: 'paid', margin: 0.1, margin_band: [0.9, 1] });
    expect(byLabel(group).free).toMatchObject({
      status: 'undecided',
      p_noninferior: near(0.6813240558830315),
      items_needed: 63,
    });
    expect(group.reasons.at(-1)).toMatch(/^free is undecided, but its mean cost is 100% lower/);
  });

  test('a cheaper arm within the margin is recommended, with what it saves', async () => {
    const db = await testStore();
    await addArm(db, 'large', { correct: rightOn(400, 360), cost_usd: 0.01 });
    await addArm(db, 'small', { correct: rightOn(400, 358), cost_usd: 0.002 });
    await addArm(db, 'old', { correct: rightOn(400, 300), cost_usd: 0.004 });
    const [group] = await groupsOf(db, { baseline: 'old' });
    expect(group).toMatchObject({ leader: 'large', recommended: 'small', baseline: 'old' });
    expect(group.savings).toMatchObject([
      { against: 'leader', difference: near(-0.005), axes: [{ metric: 'cost_usd', change: near(-0.8) }] },
      { against: 'baseline', difference: near(0.145), axes: [{ change: near(-0.5) }] },
    ]);
    expect(group.reasons[0]).toBe(`${group.answer.subject} ${group.answer.claim}`);
    expect(group.answer).toMatchObject({ subject: 'small', claim: expect.stringContaining('80% lower mean cost') });
    expect(group.answer.grounds[0]).toContain('0.895 against 0.900 for large');
    expect(group.reasons[1]).toContain('mean cost is 80% lower ($0.0020 against $0.0100)');
    expect(group.axes).toMatchObject([{ label: 'mean cost', frontier: ['small', 'large'] }]);
    expect((await groupsOf(db, { strategy: 'quality_first' }))[0]).toMatchObject({
      front_runner: 'large',
      recommended: null,
    });
  });

  test('a tie-break axis that a contender lacks is skipped, with a note', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: rightOn(200, 160), cost_usd: 0.001, latency_ms: 900 });
    await addArm(db, 'b', { correct: rightOn(200, 160), latency_ms: 300 });
    const [group] = await groupsOf(db);
    expect(group.recommended).toBe('b');
    expect(group.reasons.join(' ')).toMatch(/lowest p95 latency.*skipped mean cost/);
    await addArm(db, 'c', { correct: rightOn(200, 160), tokens_out: 5, latency_ms: 100 });
    expect((await groupsOf(db, { weighs: { latency_ms: false } }))[0].recommended).toBe('a');
  });

  test('under 30 items, scores other than 0/1 cannot tie', async () => {
    const db = await testStore();
    const f1 = Array.from({ length: 29 }, (_, at) => 0.6 + at / 100);
    await addArm(db, 'a', { f1, cost_usd: 1 });
    await addArm(db, 'b', { f1: f1.map((score, at) => score + (at % 2 ? 0.001 : -0.001)), cost_usd: 0.5 });
    const [group] = await groupsOf(db, { decides: 'f1', margin: 0.3 });
    expect(byLabel(group).b).toMatchObject({ status: 'undecided', p_noninferior: null, items_needed: 30 });
    expect(byLabel(group).b.reason).toContain('too few items to call a tie');
  });

  test('arms are tested on the items that they share, and unpaired with none', async () => {
    const db = await testStore();
    const samples = (ids, right) => ids.map((id) => ({ item: `q${id}`, scores: { correct: Number(right(id)) } }));
    const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
    await addTask(db, { system: 'all', samples: samples(range(0, 100), () => true) });
    await addTask(db, { system: 'half', samples: samples(range(50, 150).reverse(), (id) => id >= 53) });
    await addTask(db, { system: 'none', samples: samples(range(200, 300), (id) => id > 200) });
    const arms = byLabel((await groupsOf(db))[0]);
    expect(arms.half).toMatchObject({ shared: 50, difference: near(-0.06), p: near(0.25) });
    expect(arms.half.reason).toContain('the 50 items that they share');
    expect(arms.none).toMatchObject({
      status: 'undecided',
      evidence: 'unpaired',
      shared: null,
      p: near(0.3160976220302648),
    });
  });

  test('margins, differences and intervals are on the reported scale', async () => {
    const db = await testStore();
    const percent = (value) => ({ run: { reported: [{ metric: 'correct', value, decimals: 2, scale: 100 }] } });
    await addArm(db, 'a', { correct: rightOn(280, 270) }, percent(96.43));
    await addArm(db, 'b', { correct: rightOn(280, 271, 3) }, percent(95.71));
    const [group] = await groupsOf(db, { margin: 5 });
    expect(group.arms[1]).toMatchObject({
      value: 95.71,
      status: 'contender',
      p_noninferior: near(0.0007725527317627138),
    });
    expect(group.arms[1].difference_ci).toEqual([near(-2.788497, 5), near(1.026635, 5)]);
  });
});

describe('values', () => {
  test('a perfect or a zero score still has an interval', async () => {
    const db = await testStore();
    await addArm(db, 'all', { correct: rightOn(20, 20) });
    await addArm(db, 'none', { correct: rightOn(10, 0) });
    expect(byLabel((await groupsOf(db))[0], 'ci')).toEqual({ all: [near(0.839, 3), 1], none: [0, near(0.278, 3)] });
  });

  test('the goal and the report agree where samples errored', async () => {
    const db = await testStore();
    const samples = rightOn(10, 6).map((correct, at) => ({
      scores: { correct },
      error: at >= 8 ? 'timeout' : undefined,
    }));
    const { id } = await addTask(db, { samples });
    const [{ value, n, ci }] = (await getReport(db, id)).metrics;
    expect(value).toBe(0.75);
    expect((await groupsOf(db))[0].arms).toMatchObject([{ value, n, ci }]);
  });

  test('lower is better for false alarms, and an arm without the metric is unranked', async () => {
    const db = await testStore();
    await addArm(db, 'A', { false_alarm: rightOn(100, 30) });
    await addArm(db, 'B', { false_alarm: rightOn(100, 5) });
    await addArm(db, 'C', { correct: rightOn(100, 5) });
    const [group] = await groupsOf(db, { decides: 'false_alarm' });
    expect(group.arms.map(({ label, rank, value }) => [label, rank, value])).toEqual([
      ['B', 1, 0.05],
      ['A', 2, 0.3],
      ['C', null, null],
    ]);
    expect((await datasetView(db, 'news', { metric: 'false_alarm' })).groups[0].arms).toEqual(group.arms);
  });

  test("the margin is a share of the leader's size, or of the range where that is 0", async () => {
    const db = await testStore();
    await define(db, { metrics: { logp: { better: 'higher' } } });
    await addArm(db, 'a', { logp: [-1, -3], false_alarm: [0, 0] });
    await addArm(db, 'b', { logp: [-4, -5], false_alarm: [0, 1] });
    expect((await groupsOf(db, { decides: 'logp' }))[0].margin).toBeCloseTo(0.1, 12);
    expect((await groupsOf(db, { decides: 'false_alarm' }))[0].margin).toBeCloseTo(0.025, 12);
  });

  test('repeats are pooled per item, and a smoke run or a crash does not dilute them', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: rightOn(40, 25) }, { id: 'first', started_at: 1000 });
    await addArm(db, 'a', { correct: rightOn(40, 35, 10) }, { id: 'second', started_at: 2000 });
    await addArm(db, 'a', { correct: rightOn(5, 0) }, { id: 'smoke', started_at: 3000 });
    await addArm(db, 'a', { correct: rightOn(40, 0) }, { id: 'crash', status: 'failed' });
    const [arm] = (await groupsOf(db))[0].arms;
    expect(arm).toMatchObject({ value: 0.625, n: 40, hits: null, runs: ['second', 'first'], runs_left_out: 2 });
    expect(arm.ci).toEqual([near(0.625 - 0.1071, 3), near(0.625 + 0.1071, 3)]);
  });

  test('repeats without usable scores give the mean of their reported values, no surer than one of them', async () => {
    const db = await testStore();
    const reported = (value) => ({ run: { reported: [{ metric: 'correct', value, n: 10 }] } });
    await addTask(db, { system: 'a', ...reported(0.9) });
    await addArm(db, 'a', { correct: rightOn(10, 7) }, reported(0.7));
    await addArm(db, 'b', { correct: rightOn(10, 5) });
    const [group] = await groupsOf(db);
    expect(group).toMatchObject({ leader: 'a', recommended: null });
    expect(group.arms).toMatchObject([
      { value: near(0.8), n: 10, ci: [near(0.496, 3), near(0.937, 3)] },
      { status: 'undecided', evidence: 'unpaired' },
    ]);
  });

  test('p95 is taken over attempts, not over their means', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: [1, 1], latency_ms: [100, 900] });
    await addArm(db, 'a', { correct: [1, 1], latency_ms: [900, 100] }, { id: 'again' });
    expect((await groupsOf(db))[0].arms[0].weighed).toEqual([900]);
  });
});

describe('arms that are out', () => {
  test('each has its reason, and a missing weighed value puts none out', async () => {
    const db = await testStore();
    await addArm(db, 'ok', { correct: rightOn(100, 50), latency_ms: 2000 });
    await addArm(db, 'untimed', { correct: rightOn(98, 60) });
    await addArm(db, 'slow', { correct: rightOn(100, 90), latency_ms: 2001 });
    await addArm(db, 'short', { correct: rightOn(97, 97) });
    await addArm(db, 'tiny', { correct: rightOn(9, 9) });
    await (await pushedTask(db, 'live', { system: 'live' })).push([{ item: '0', scores: { correct: 1 } }]);
    const [group] = await groupsOf(db, { min_items: 10, weighs: { latency_ms: { limit: 2000 } } });
    expect(group.leader).toBe('untimed');
    expect(group.reasons).toContain('The limit on p95 latency could not be checked for untimed.');
    expect(byLabel(group).ok.rank).toBe(2);
    expect(byLabel({ arms: group.arms.filter(({ status }) => status === 'out') }, 'reason')).toEqual({
      slow: 'Its p95 latency of 2,001 ms is over the limit of 2,000 ms.',
      short: 'Scored on 97 of 100 items, under the 98% coverage needed.',
      tiny: 'Scored on 9 items, and the goal needs 10.',
      live: 'Unfinished: none of its runs is complete.',
    });
  });

  test.each(['old', 'old-report'])(
    'a limit of baseline, given as %s, puts out only the significantly worse',
    async (baseline) => {
      const db = await testStore();
      await addArm(db, 'old', { correct: rightOn(100, 60), false_alarm: rightOn(100, 10) }, { id: 'old-report' });
      await addArm(db, 'noisy', { correct: rightOn(100, 95), false_alarm: rightOn(100, 25) });
      await addArm(db, 'similar', { correct: rightOn(100, 90), false_alarm: rightOn(100, 12) });
      await addArm(db, 'quiet', { correct: rightOn(100, 70), false_alarm: rightOn(100, 0) });
      const [group] = await groupsOf(db, { baseline, weighs: { false_alarm: { limit: 'baseline' } } });
      expect(byLabel(group, 'status')).toEqual({ similar: 'leader', quiet: 'behind', old: 'behind', noisy: 'out' });
      expect(group.axes).toMatchObject([{ limit: 'baseline', limit_value: 0.1 }]);
    },
  );

  test('a baseline that is not there is said to be missing', async () => {
    const db = await testStore();
    await addArm(db, 'a', { correct: [1, 0], false_alarm: [0, 1] });
    const [{ reasons }] = await groupsOf(db, { baseline: 'gone', weighs: { false_alarm: { limit: 'baseline' } } });
    expect(reasons.join(' ')).toMatch(/could not be checked.*The baseline, gone, has no finished run/);
  });
});

describe('no recommendation', () => {
  test.each([undefined, 'neutral'])('with direction %s nothing leads', async (better) => {
    const db = await testStore();
    await define(db, { metrics: { zing: { better } } });
    await addArm(db, 'a', { zing: [1, 2] });
    await addArm(db, 'b', { zing: [3, 4] });
    const [group] = await groupsOf(db, { decides: 'zing' });
    expect(group).toMatchObject({ leader: null, recommended: null, margin: null, best_over_time: [] });
    expect(byLabel(group, 'rank')).toEqual({ a: null, b: null });
  });

  test('a judge decides only once it is validated', async () => {
    const db = await testStore();
    await define(db, { metrics: { grade: { better: 'higher' } } });
    const judged = { judges: [{ model: 'j', metrics: ['grade'] }] };
    await addArm(db, 'a', { grade: rightOn(40, 20).map((more) => 4 + more) }, judged);
    await addArm(db, 'b', { grade: rightOn(40, 10).map((more) => 1 + more) }, judged);
    expect((await groupsOf(db, { decides: 'grade' }))[0]).toMatchObject({
      leader: 'a',
      recommended: null,
      judge: { model: 'j', validated: false },
    });
    await define(db, { metrics: { grade: { better: 'higher', validated: true } } });
    expect((await groupsOf(db, { decides: 'grade' }))[0].recommended).toBe('a');
  });
});
