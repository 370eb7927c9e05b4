import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { findTask } from '@/lib/services/reading/task/find';
import { applyDefinitions, deleteDefinition } from '@/lib/services/upkeep/definitions/apply';
import { checkGate } from '@/lib/services/views/gates/check';
import { checkJunit, checkMarkdown } from '@/lib/services/views/gates/documents';
import { gateHistory, gatesOfReport, gatesPage, listGates, reportsToCheck } from '@/lib/services/views/gates/history';
import { archiveTask, deleteTask } from '@/lib/services/writing/standing/standing';
import { addTask, importTree, pushedTask, scored, testStore } from '../support/store';

const times = (count, value) => Array(count).fill(value);
const verdicts = (right, size) => [...times(right, 1), ...times(size - right, 0)];
const correct = (right, size = 200) => scored({ correct: verdicts(right, size) });
const on = (condition) => ({ dataset: 'news', metric: 'correct', ...condition });
const FLOOR = on({ at_least: 0.85 });
const NO_WORSE = on({ no_worse_than: 'base', margin: 0.05 });
const history = (db) => gateHistory(db, 'release', { page: 1, per_page: 50 });

async function check(db, id, require, rest = {}) {
  await applyDefinitions(db, { gates: { release: { require, ...rest } } });
  return checkGate(db, 'release', id);
}

async function checked(task, require = [FLOOR], rest = {}) {
  const db = await testStore();
  return check(db, (await addTask(db, task)).id, require, rest);
}

function expectStopped(result, reason) {
  expect(result.passed).toBe(false);
  const unmet = result.checks.filter(({ passed }) => !passed);
  expect(unmet.map((check) => check.reason).join('\n')).toMatch(reason);
}

describe('thresholds', () => {
  test('a pass binds the report, its digest and the text of the gate', async () => {
    const db = await testStore();
    await addTask(db, { id: 'new', samples: correct(180) });
    expect(await check(db, 'new', [FLOOR])).toMatchObject({
      passed: true,
      report_id: 'new',
      digest: (await getReport(db, 'new')).digest,
      gate: { require: [FLOOR] },
      checks: [
        {
          passed: true,
          requirement: 'correct on news is at least 0.85',
          reason: '0.900 is at least 0.85. Its coverage is 200 of 200 items (100%).',
          value: 0.9,
          reading: { better: 'higher' },
        },
      ],
    });
  });

  test.each([
    [[0.7, 0.1], { at_least: 0.4 }, true],
    [[0.1, 0.2], { at_most: 0.15 }, true],
    [[0, 0], { at_most: 0 }, true],
    [[-1, -1], { at_least: 0 }, false],
    [[0.5, 0.5], { at_least: 0.2, at_most: 0.4 }, false],
  ])('%j against %j', async (scores, threshold, passed) => {
    const result = await checked({ samples: scored({ own: scores }) }, [on({ metric: 'own', ...threshold })]);
    expect(result.passed).toBe(passed);
  });

  test.each([
    ['own', 0.8496, 0.8496, '0.850 is at most 0.850.'],
    ['cost_usd', 0.000013, 0.00002, '$0.013 per 1,000 items is at most $0.020 per 1,000 items.'],
  ])('a %s of %d and its threshold are written alike', async (metric, value, at_most, sentence) => {
    const { checks } = await checked({ samples: scored({ [metric]: [value] }) }, [on({ metric, at_most })]);
    expect(checks.map(({ reason }) => reason).join(' ')).toContain(sentence);
  });

  test('a value that rounds to the threshold fails, and shows its digits', async () => {
    expectStopped(await checked({ samples: scored({ correct: [0.8499] }) }), /0\.8499 is not at least 0\.85/);
  });

  test('one unmet condition stops the gate, and the others are still told', async () => {
    const result = await checked({ samples: correct(180) }, [on({ at_most: 0.5 }), FLOOR]);
    expect([result.passed, ...result.checks.map(({ passed }) => passed)]).toEqual([false, false, true]);
  });

  test('the value is the one in the report', async () => {
    const samples = [...correct(6, 8), { error: 'timeout' }, { error: 'timeout' }];
    const result = await checked({ samples }, [on({ at_least: 0.75 })], { min_coverage: 0.8 });
    expect(result).toMatchObject({ passed: true, checks: [{ value: 0.75, n: 8, coverage: 0.8 }] });
  });
});

describe('what never passes', () => {
  test('a running task, however good so far', async () => {
    const db = await testStore();
    const task = await pushedTask(db, 'live');
    await task.push(correct(50, 50).map((sample, item) => ({ item, ...sample })));
    const result = await check(db, 'live', [FLOOR]);
    expectStopped(result, /still running/);
    expect(result.digest).toBeNull();
    await task.finish();
    expect((await checkGate(db, 'release', 'live')).passed).toBe(true);
  });

  test.each(['failed', 'cancelled'])('a %s task, even on a dataset that it finished', async (status) => {
    expectStopped(await checked({ status, samples: correct(200), run: { finished: true } }), status);
  });

  test('an unfinished run of a completed task', async () => {
    expectStopped(await checked({ samples: correct(200), run: { finished: false } }), /unfinished/);
  });

  test('a superseded report', async () => {
    const db = await testStore();
    const first = await addTask(db, { sourceKey: 'run', samples: correct(200) });
    const second = await addTask(db, { sourceKey: 'run', samples: correct(10) });
    expectStopped(await check(db, first.id, [FLOOR]), `superseded by ${second.id}`);
  });

  test('an archived task', async () => {
    const db = await testStore();
    await addTask(db, { id: 'old', samples: correct(200) });
    await archiveTask(db, 'old', true);
    expectStopped(await check(db, 'old', [FLOOR]), /archived/);
  });

  test.each([
    ['dataset', { dataset: 'newz' }, /no dataset newz\. It has news/],
    ['metric', { metric: 'constructor' }, /no metric constructor/],
    ['value', { metric: 'refusal' }, /missing/],
  ])('a missing %s, which is not a 0', async (_, where, reason) => {
    const samples = scored({ correct: [1, 1], refusal: [null, Number.NaN] });
    expectStopped(await checked({ samples }, [on({ ...where, at_most: 1 })], { min_coverage: 0 }), reason);
  });

  test('a metric that few items have', async () => {
    const samples = scored({ correct: times(20, 1), refusal: [0, 0, 0, ...times(17, null)] });
    expectStopped(await checked({ samples }, [on({ metric: 'refusal', at_most: 0.1 })]), /3 of 20 items/);
  });

  const reported = (n) => [{ metric: 'correct', value: 0.9, n }];
  test.each([
    ['errors', { samples: [...correct(40, 40), ...times(10, { error: 'timeout' })] }, /40 of 50 items/],
    ['fewer items than planned', { samples: correct(40, 40), run: { planned: 50 } }, /40 of 50 items/],
    ['a smoke run', { samples: correct(10, 10), run: { planned: 10, total: 1319 } }, /10 of 1,319 items/],
    ['a limited run of unknown size', { samples: correct(10, 10), run: { planned: 10, limited: true } }, /limited/],
    ['a summary value over few items', { run: { total: 200, reported: reported(20) } }, /20 of 200 items/],
    ['a summary value with no count', { run: { total: 200, reported: reported(null) } }, /not recorded/],
  ])('low coverage: %s', async (_, task, reason) => {
    expectStopped(await checked(task), reason);
    expect((await checked(task, [FLOOR], { min_coverage: 0 })).passed).toBe(true);
  });

  test('a smoke run that states no full size, where the store has seen the dataset whole', async () => {
    const db = await testStore();
    await addTask(db, { id: 'smoke', samples: correct(10, 10) });
    await addTask(db, { samples: correct(200), run: { revision: 'v2' } });
    await addTask(db, { samples: correct(200), framework: 'evalscope' });
    expect((await check(db, 'smoke', [FLOOR])).passed).toBe(true);

    await addTask(db, { id: 'full', system: 'other', samples: correct(100) });
    const result = await check(db, 'smoke', [FLOOR]);
    expectStopped(result, /10 of 200 items.*task full/);
    expect(result.checks[0].coverage).toBe(0.05);

    await addTask(db, { id: 'shrunk', samples: correct(150, 150), run: { total: 150 } });
    expect((await check(db, 'shrunk', [FLOOR])).passed).toBe(true);
  });

  test('a smoke run, where only a superseded run had the dataset whole', async () => {
    const db = await testStore();
    const whole = await addTask(db, { sourceKey: 'run', samples: correct(200) });
    const later = await addTask(db, { sourceKey: 'run', samples: correct(200), run: { revision: 'v2' } });
    expect(later.superseded).toHaveLength(1);
    await addTask(db, { id: 'smoke', samples: correct(10, 10) });
    expectStopped(await check(db, 'smoke', [FLOOR]), new RegExp(`10 of 200 items.*task ${whole.id}`));
  });

  test('a run is held to its own plan until some run states the full size', async () => {
    const db = await testStore();
    await addTask(db, { id: 'planned', samples: correct(50, 50), run: { planned: 50 } });
    await addTask(db, { system: 'other', samples: correct(100) });
    expect((await check(db, 'planned', [FLOOR])).passed).toBe(true);
    await addTask(db, { system: 'third', samples: correct(100), run: { total: 200 } });
    expectStopped(await check(db, 'planned', [FLOOR]), /50 of 200 items/);
  });

  test('repeats do not make up for missing items', async () => {
    const samples = times(50, 0).map((_, repeat) => ({ item: 'a', repeat, scores: { correct: 1 } }));
    expectStopped(await checked({ samples, run: { planned: 50 } }), /1 of 50 items/);
  });

  test('coverage of exactly the minimum is enough', async () => {
    expect((await checked({ samples: correct(49, 49), run: { planned: 50 } })).passed).toBe(true);
  });
});

describe('scales', () => {
  const percent = { samples: correct(142), run: { reported: [{ metric: 'correct', value: 71 }] } };
  test.each([
    [percent, { at_least: 0.85 }, /0 to 100.*mean 85\?/],
    [{ samples: correct(142) }, { at_most: 5 }, /0 to 1,.*mean 0\.05\?/],
    [{ id: 'base', samples: correct(142) }, { no_worse_than: 'base', margin: 3 }, /margin.*mean 0\.03\?/],
  ])('a bound on the other scale passes nothing (%#)', async (task, bound, reason) => {
    expectStopped(await checked(task, [on(bound)]), reason);
  });

  test('a percentage, and a count that happens to be 0 or 1, meet bounds of their own', async () => {
    expect((await checked(percent, [on({ at_least: 70 })])).passed).toBe(true);
    const retries = { samples: scored({ retries: [0, 1] }) };
    expect((await checked(retries, [on({ metric: 'retries', at_most: 2 })])).passed).toBe(true);
  });
});

test('a plain table and a push that state no sizes pass a floor and a baseline', async () => {
  const db = await testStore();
  const rows = verdicts(180, 200).map((score, item) => `base,old,news,${item},${score}`);
  await importTree(db, { 'a.csv': ['task,system,dataset,item,correct', ...rows].join('\n') });
  const task = await pushedTask(db, 'new');
  await task.push(correct(184).map((sample, item) => ({ ...sample, item })));
  await task.finish();
  for (const id of ['base', 'new']) expect((await check(db, id, [FLOOR, NO_WORSE])).passed).toBe(true);
});

describe('judges', () => {
  const grade = on({ metric: 'grade', at_least: 3 });
  const samples = scored({
    grade: [4, 5],
    correct: [1, 1],
    cost_usd: [0.1, 0.1],
    latency_ms: [5, 5],
    words: [9, 9],
    duration_s: [2, 3],
    token_overlap: [0.2, 0.4],
  });
  const judges = [{ model: 'critic', metrics: ['grade'], validated: true }];
  const ceiling = (metric) => on({ metric, at_most: 100 });

  test.each([
    ['alone', [grade], false],
    ['with cost and latency', [grade, ceiling('cost_usd'), ceiling('latency_ms')], false],
    ['with a time by another name', [grade, ceiling('duration_s')], false],
    ["with a project's own metric", [grade, on({ metric: 'token_overlap', at_least: 0.2 })], true],
    ['with a neutral metric', [grade, ceiling('words')], false],
    ['with a rule', [grade, FLOOR], true],
    ['unused', [ceiling('cost_usd')], true],
  ])('a validated judge %s', async (_, require, passed) => {
    const db = await testStore();
    await applyDefinitions(db, { metrics: { words: { better: 'neutral' }, grade: { kind: 'rule' } } });
    await addTask(db, { id: 'new', samples, judges });
    const result = await check(db, 'new', require);
    if (passed) expect(result.passed).toBe(true);
    else expectStopped(result, /judge's opinion alone/);
  });

  test('a metric that only its description calls a judge', async () => {
    const db = await testStore();
    await applyDefinitions(db, { metrics: { grade: { kind: 'llm_judge' } } });
    await addTask(db, { id: 'new', samples });
    expectStopped(await check(db, 'new', [grade]), /judge's opinion alone/);
  });
});

describe('no worse than a baseline', () => {
  async function against(base, task, condition = NO_WORSE, rest = {}) {
    const db = await testStore();
    await addTask(db, { id: 'base', samples: correct(180), ...base });
    await addTask(db, { id: 'new', samples: correct(181), ...task });
    return check(db, 'new', [condition], rest);
  }

  test('passes when the paired test shows it, and keeps the figures', async () => {
    const { passed, checks } = await against({}, { samples: correct(179) });
    expect(passed).toBe(true);
    expect(checks[0].baseline).toMatchObject({ report_id: 'base', shared: 200, difference: -0.005 });
    expect(checks[0].baseline.p_noninferior).toBeLessThan(0.025);
  });

  test('pairs by item, whatever their order and number', async () => {
    const samples = correct(180, 201).map((sample, at) => ({ item: String(at), ...sample }));
    const { passed, checks } = await against({}, { samples: samples.reverse() });
    expect([passed, checks[0].baseline.shared, checks[0].baseline.difference]).toEqual([true, 200, 0]);
  });

  test('follows the direction of the metric', async () => {
    const alarms = (count) => ({ samples: scored({ false_alarm: verdicts(count, 200) }) });
    const condition = { ...NO_WORSE, metric: 'false_alarm' };
    expect((await against(alarms(60), alarms(10), condition)).passed).toBe(true);
    expectStopped(await against(alarms(10), alarms(60), condition), /not shown/);
  });

  test('identical scores pass at a margin of 0, but not on a handful of items', async () => {
    const exactly = { ...NO_WORSE, margin: 0 };
    expect((await against({}, { samples: correct(180) }, exactly)).passed).toBe(true);
    expectStopped(await against({ samples: correct(3, 3) }, { samples: correct(3, 3) }, exactly), /too few items/);
  });

  const judged = (model) => ({ judges: [{ model, metrics: ['correct'] }] });
  const summary = (n?) => ({ samples: [], run: { reported: [{ metric: 'correct', value: 0.9, n }] } });
  const graded = (score) => ({ samples: scored({ correct: times(20, score) }) });
  const otherItems = correct(180).map((sample, at) => ({ item: `other-${at}`, ...sample }));
  test.each([
    ['a loss past the margin', {}, { samples: correct(150) }, /not shown/],
    ['a small loss on few items', { samples: correct(32, 32) }, { samples: correct(31, 32) }, /not shown/],
    ['graded scores on under 30 items', graded(0.5), graded(0.6), /too few items/],
    ['no such baseline', { id: 'other' }, {}, /no baseline report base/],
    ['a running baseline', { status: 'running' }, {}, /is running/],
    ['a failed baseline', { status: 'failed', run: { finished: true } }, {}, /is failed/],
    ['an unfinished baseline', { run: { finished: false } }, {}, /did not finish/],
    ['a baseline on another dataset', { dataset: 'maths' }, {}, /no run on news/],
    ['a baseline without the metric', { samples: scored({ f1: [1] }) }, {}, /no value for correct/],
    ['another framework', { framework: 'evalscope' }, {}, /frameworks differ/],
    ['another revision', { run: { revision: 'v1' } }, { run: { revision: 'v2' } }, /revisions differ/],
    ['another scoring', { scoring: 'lenient' }, {}, /scorings differ/],
    ['another judge', judged('one'), judged('two'), /judges differ/],
    ['another scale', {}, { run: { reported: [{ metric: 'correct', value: 90.5 }] } }, /percentage/],
    ['a baseline that is a value alone', summary(), {}, /baseline has no usable per-item/],
    ['a much smaller baseline without samples', summary(40), {}, /only 40 items against its 200/],
    ['a report whose n is too small for an unpaired test', {}, summary(200), /unpaired.*not shown/],
    ['a smoke run as the baseline', { samples: correct(0, 40) }, {}, /only 40 of 200/],
    ['a smoke run that states no size', {}, { samples: correct(100, 100) }, /only 100 of 200/],
    ['no shared item, and too few for an unpaired test', { samples: otherItems }, {}, /unpaired.*not shown/],
  ])('never passes with %s', async (_, base, task, reason) => {
    expectStopped(await against(base, task), reason);
  });

  test('never passes on a metric with no direction', async () => {
    const task = { samples: scored({ zork: verdicts(180, 200) }) };
    expectStopped(await against(task, task, { ...NO_WORSE, metric: 'zork' }), /no direction/);
  });

  test('never passes against a superseded baseline', async () => {
    const db = await testStore();
    const first = await addTask(db, { sourceKey: 'run', samples: correct(10) });
    await addTask(db, { sourceKey: 'run', samples: correct(200) });
    await addTask(db, { id: 'new', samples: correct(100) });
    expectStopped(await check(db, 'new', [{ ...NO_WORSE, no_worse_than: first.id }]), /superseded/);
  });
});

describe('the record', () => {
  async function passedCheck() {
    const db = await testStore();
    await addTask(db, { id: 'base', samples: correct(150) });
    await addTask(db, { id: 'new', samples: correct(180) });
    return { db, first: await check(db, 'new', [FLOOR, NO_WORSE]) };
  }

  test('later edits leave a check as it was, and are told beside it', async () => {
    const { db, first } = await passedCheck();
    expect((await history(db)).checks).toEqual([{ ...first, since: [] }]);
    await applyDefinitions(db, { metrics: { correct: { better: 'lower' } } });
    const second = await check(db, 'new', [NO_WORSE]);
    expect([first.passed, second.passed]).toEqual([true, false]);
    expect((await gatesOfReport(db, 'new', ['news'])).checks).toEqual([{ ...second, since: [] }]);
    await archiveTask(db, 'new', true);
    expect((await history(db)).checks[1]).toEqual({ ...first, since: ['gate edited', 'report archived'] });
  });

  test('checks outlive their gate', async () => {
    const { db } = await passedCheck();
    await deleteDefinition(db, 'gates', 'release');
    const { gates } = await listGates(db);
    expect(gates).toMatchObject([{ definition: null, checks: 1, passed: 1, latest: { since: ['gate removed'] } }]);
    await expect(checkGate(db, 'release', 'new')).rejects.toMatchObject({ code: 'not_found' });
  });

  test('the pages of gates hold each gate once', async () => {
    const { db } = await passedCheck();
    const more = Array.from({ length: 14 }, (_, at) => [`gate-${at}`, { require: [NO_WORSE] }]);
    await applyDefinitions(db, { gates: Object.fromEntries(more) });
    const [first, second] = [await gatesPage(db, {}), await gatesPage(db, {}, '2')];
    expect(second.pager).toEqual({ page: 2, pageSize: 10, total: 15 });
    expect([...first.rows, ...second.rows]).toEqual((await listGates(db)).gates);
  });

  test('neither the report nor its baseline can be deleted', async () => {
    const { db } = await passedCheck();
    for (const id of ['new', 'base']) await expect(deleteTask(db, id)).rejects.toMatchObject({ code: 'conflict' });
  });

  test('an unknown gate or report is an error, and records nothing', async () => {
    const { db } = await passedCheck();
    await expect(checkGate(db, 'releas', 'new')).rejects.toThrow('The nearest is "release"');
    await expect(checkGate(db, 'release', 'nope')).rejects.toMatchObject({ code: 'not_found' });
    expect((await history(db)).total).toBe(1);
  });

  test('of a check and a delete at once, exactly one happens', async () => {
    const { db } = await passedCheck();
    const other = await testStore(db.location);
    for (let round = 0; round < 6; round++) {
      const { id } = await addTask(db, { samples: correct(190) });
      const steps = [() => checkGate(db, 'release', id), () => deleteTask(other, id)];
      const outcomes = await Promise.allSettled((round % 2 ? steps : steps.toReversed()).map((step) => step()));
      expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
      const recorded = (await history(db)).checks.some(({ report_id }) => report_id === id);
      expect(recorded).toBe((await findTask(db, id)) !== undefined);
    }
  });

  test('a check beside a correction never stands as a plain pass', async () => {
    const { db } = await passedCheck();
    const other = await testStore(db.location);
    const { id } = await addTask(db, { sourceKey: 'run', samples: correct(190) });
    await Promise.all([addTask(other, { sourceKey: 'run', samples: correct(10) }), checkGate(db, 'release', id)]);
    const [{ passed, since }] = (await history(db)).checks;
    expect(since).toEqual(passed ? ['report superseded'] : []);
    expectStopped(await checkGate(db, 'release', id), /superseded/);
  });

  test('offers a report only the gates that name its datasets', async () => {
    const db = await testStore();
    const maths = { ...FLOOR, dataset: 'maths' };
    await applyDefinitions(db, {
      gates: { a: { require: [maths] }, b: { require: [maths, FLOOR] }, c: { require: [FLOOR] } },
    });
    expect((await gatesOfReport(db, 'new', ['news'])).gates).toEqual(['c', 'b']);
  });

  test('offers the completed reports that have every dataset of the gate', async () => {
    const { db } = await passedCheck();
    await addTask(db, { status: 'failed' });
    await addTask(db, { id: 'both', runs: [{ dataset: 'news' }, { dataset: 'maths' }] });
    const offered = async (require) => (await reportsToCheck(db, { require })).map(({ id }) => id).sort();
    expect(await offered([FLOOR, NO_WORSE])).toEqual(['base', 'both', 'new']);
    expect(await offered([FLOOR, { ...FLOOR, dataset: 'maths' }])).toEqual(['both']);
  });
});

test('names stay text in JUnit XML and in Markdown', async () => {
  const metric = '<b>"a|b" & ]]>';
  const result = await checked({ samples: scored({ [metric]: [0], correct: [1] }) }, [
    on({ metric, at_least: 1 }),
    FLOOR,
  ]);
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(checkJunit(result)).close();
  const named = (name) => tags.filter((tag) => tag.name === name).map((tag) => tag.attributes);
  expect(named('testsuite')).toMatchObject([{ tests: '2', failures: '1' }]);
  expect(named('testcase')[0].name).toBe(`${metric} on news is at least 1`);
  expect(named('failure')).toMatchObject([{ message: result.checks[0].reason }]);
  expect(checkMarkdown(result)).toContain(
    '| not passed | \\<b\\>"a\\|b" \\& \\]\\]\\> on news is at least 1 | 0.000 |',
  );
});
