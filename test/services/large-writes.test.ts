import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { verify } from '@/lib/services/upkeep/store/verify';
import { checkGate } from '@/lib/services/views/gates/check';
import { finishInSteps } from '@/lib/services/writing/push/finish';
import { pushInSteps } from '@/lib/services/writing/push/large-batch';
import { finishBody } from '@/lib/services/writing/push/schemas';
import { linesIn } from '@/lib/services/writing/sent-body';
import { archiveTask, deleteTask } from '@/lib/services/writing/standing/standing';
import { holding } from '@/lib/services/writing/steps/hold';
import { jsonLines } from '../support/importing';
import { addTask, pushedTask, scored, testStore } from '../support/store';

/** Long enough that 1,500 fill a step. */
const sample = (item, more = {}) => ({
  dataset: 'news',
  item,
  output: `${item} `.repeat(400),
  scores: { correct: item % 2, [`m${item % 3}`]: item / 7 },
  ...more,
});
const samples = (from, to) => Array.from({ length: to - from }, (_, at) => sample(from + at));

/** `midway` runs once the first 2,000 lines have been written. */
function pushLarge(db, id, lines, midway = async () => {}) {
  async function* texts() {
    const all = linesIn(jsonLines(lines));
    yield all.slice(0, 2000);
    await midway();
    yield all.slice(2000);
  }
  return pushInSteps(db, id, texts());
}

const finishLarge = (db, id, status = 'completed') => finishInSteps(db, id, finishBody.parse({ status }));
const recorded = async (db, id) => (await getReport(db, id)).coverage[0].recorded;
const rowsIn = async (db, table) => (await db.get(sql`select count(*) as n from ${sql.identifier(table)}`)).n;
const TABLES = ['chunks', 'pushed_samples', 'run_metrics', 'task_holds', 'staged_runs'];
const counts = (db) => Promise.all(TABLES.map((table) => rowsIn(db, table)));

/** A store whose writer dies when `isDue` first holds after a transaction. `mourn` lets the time pass in which its hold lapses. */
function dying(db, isDue) {
  let isDead = false;
  async function write(...call) {
    if (isDead) throw new Error('killed');
    const result = await db.write(...call);
    isDead = await isDue();
    return result;
  }
  return { ...db, write, mourn: () => db.write((tx) => tx.run(sql`update task_holds set lapses_at = 1`)) };
}

test('a batch and a finish in steps give the report that small ones give', async () => {
  const db = await testStore();
  const start = { started_at: '2026-01-01T00:00:00Z', datasets: [{ name: 'news' }, { name: 'other' }] };
  const all = samples(0, 3000).map((line) => (line.item % 5 ? line : { ...line, dataset: 'other', subset: 'x' }));
  const [small, large] = [await pushedTask(db, 'small', start), await pushedTask(db, 'large', start)];
  await small.push(all);
  await large.push(all.slice(0, 100));
  const again = [...all.toReversed(), ...all.slice(2900)];
  expect(await pushLarge(db, 'large', again)).toMatchObject({ added: 2900, unchanged: 200 });
  expect(await large.push(all.slice(1000, 1010))).toMatchObject({ added: 0, unchanged: 10 });

  const { digest } = await small.finish();
  expect(await finishLarge(db, 'large')).toMatchObject({ status: 'completed', digest });
  expect(await finishLarge(db, 'large')).toMatchObject({ digest });
  const values = async (id) => (await getReport(db, id)).metrics.map(({ dataset, id, value }) => [dataset, id, value]);
  expect(await values('large')).toEqual(expect.arrayContaining(await values('small')));
  expect(await verify(db)).toMatchObject({ ok: true, verified: 2 });
  expect(await pushLarge(db, 'large', all)).toMatchObject({ added: 0, unchanged: 3000 });
  await expect(pushLarge(db, 'large', [sample(-1)])).rejects.toThrow('its report is sealed');
});

test.each([
  ['is malformed', { scores: 'none' }, 'line 2501: scores'],
  ['changes a stored sample', { item: 0 }, 'line 2501: item: "0" was sent before with other content'],
  ['changes an earlier line', { item: 12 }, 'line 2501: item: "12" was sent on line 3 with other content'],
  ['names another dataset', { dataset: 'sport' }, 'line 2501: dataset: "sport"'],
])('a large batch whose last line %s leaves nothing', async (_, last, message) => {
  const db = await testStore();
  await (await pushedTask(db, 'task')).push(samples(0, 10));
  const before = await counts(db);
  await expect(pushLarge(db, 'task', [...samples(10, 2510), sample(9999, last)])).rejects.toThrow(message);
  expect(await counts(db)).toEqual(before);
});

test('midway through a large batch nobody sees it, other tasks are written, and its own task waits', async () => {
  const db = await testStore();
  const [task, other] = [await pushedTask(db, 'task'), await pushedTask(db, 'other')];
  await task.push(samples(0, 10));
  let waiting;
  await pushLarge(db, 'task', samples(10, 2510), async () => {
    expect(await rowsIn(db, 'chunks')).toBeGreaterThan(1);
    waiting = task.push(samples(2500, 2520));
    await other.push(samples(0, 5));
    await archiveTask(db, 'task', true);
    expect([await recorded(db, 'task'), await recorded(db, 'other')]).toEqual([10, 5]);
  });
  expect(await waiting).toMatchObject({ added: 10, unchanged: 10 });
  expect(await getReport(db, 'task')).toMatchObject({ archived: true, coverage: [{ recorded: 2520 }] });
});

test('a task that is deleted midway through a large batch leaves nothing', async () => {
  const db = await testStore();
  await pushedTask(db, 'task');
  const pushing = pushLarge(db, 'task', samples(0, 2500), () => deleteTask(db, 'task'));
  await expect(pushing).rejects.toMatchObject({ status: 404 });
  expect(await counts(db)).toEqual([0, 0, 0, 0, 0]);
});

test('the next writer clears away what a killed batch or finish left', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'task');
  await task.push(samples(0, 10));
  const pusher = dying(db, async () => (await rowsIn(db, 'pushed_samples')) > 10);
  await expect(pushLarge(pusher, 'task', samples(10, 2510))).rejects.toThrow('killed');
  expect(await recorded(db, 'task')).toBe(10);
  await pusher.mourn();
  expect(await task.push([sample(10, { output: 'another' })])).toMatchObject({ added: 1 });
  expect(await counts(db)).toEqual([2, 11, 0, 0, 0]);

  await task.push([sample(11, { scores: Object.fromEntries(Array.from({ length: 1500 }, (_, at) => [`w${at}`, 1])) })]);
  const finisher = dying(db, async () => (await rowsIn(db, 'run_metrics')) > 0);
  await expect(finishLarge(finisher, 'task')).rejects.toThrow('killed');
  await finisher.mourn();
  await task.push([sample(12)]);
  await task.finish();
  expect([await recorded(db, 'task'), (await verify(db)).ok]).toEqual([13, true]);
});

test('a stalled import is closed in steps with its figures', async () => {
  const db = await testStore();
  const { id } = await addTask(db, { status: 'running', samples: scored({ correct: [1, 0, 1, 1] }) });
  await finishLarge(db, id, 'cancelled');
  expect(await getReport(db, id)).toMatchObject({ status: 'cancelled', metrics: [{ value: 0.75 }] });
  expect(await verify(db)).toMatchObject({ ok: true, verified: 1 });
});

test('a large task is deleted whole, and no other with it', async () => {
  const db = await testStore();
  await (await pushedTask(db, 'kept')).push(samples(0, 5));
  const before = await counts(db);
  const task = await pushedTask(db, 'task');
  await pushLarge(db, 'task', samples(0, 2500));
  await task.finish();
  await deleteTask(db, 'task');
  expect(await counts(db)).toEqual(before);
});

test('deleting again finishes a deletion that was cut short', async () => {
  const db = await testStore();
  await pushedTask(db, 'task');
  await pushLarge(db, 'task', samples(0, 2500));
  const killed = dying(db, () => true);
  await expect(deleteTask(killed, 'task')).rejects.toThrow('killed');
  expect(await rowsIn(db, 'chunks')).toBeGreaterThan(0);
  const scrub = vi.fn();
  await expect(deleteTask({ ...db, scrub }, 'task')).rejects.toMatchObject({ status: 404 });
  expect(await counts(db)).toEqual([0, 0, 0, 0, 0]);
  expect(scrub).toHaveBeenCalled();
});

test('a step that outlasts its hold leaves a live one', async () => {
  const db = await testStore();
  await pushedTask(db, 'task');
  onTestFinished(() => vi.useRealTimers());
  await holding(db, 'task', async ({ step }) => {
    await step(async () => vi.setSystemTime(Date.now() + 60_000));
    expect(Number((await db.get(sql`select lapses_at from task_holds`)).lapses_at)).toBeGreaterThan(Date.now());
  });
});

test.each([
  ['datasets', 1001, '', 'limit of 1000 datasets'],
  ['settings', 1000, 'x'.repeat(40_000), 'counted once for each dataset, is larger than the limit'],
])('a task past the limit on %s is not started', async (_, count, prompt, message) => {
  const datasets = Array.from({ length: count }, (_, at) => ({ name: `d${at}` }));
  await expect(pushedTask(await testStore(), 'task', { datasets, snapshot: { prompt } })).rejects.toThrow(message);
});

/** A store on which `between` happens just before the first transaction, after whatever was worked out ahead of it. */
function interrupted(db, between) {
  let happening;
  const write = async (...call) => {
    happening ??= between();
    await happening;
    return db.write(...call);
  };
  return { ...db, write };
}

test('a gate check sees what changed while it was being worked out', async () => {
  const db = await testStore();
  await addTask(db, { id: 'task', samples: scored({ correct: [1, 1, 1, 0] }) });
  const gateAt = (at_least) =>
    applyDefinitions(db, { gates: { release: { require: [{ dataset: 'news', metric: 'correct', at_least }] } } });
  const checkAcross = (change) => checkGate(interrupted(db, change), 'release', 'task');
  await gateAt(0.9);
  expect(await checkAcross(() => gateAt(0.5))).toMatchObject({ passed: true });
  expect(await checkAcross(() => archiveTask(db, 'task', true))).toMatchObject({ passed: false });
  expect(await rowsIn(db, 'gate_checks')).toBe(2);
});

test('regrouping takes in the tasks that came, grew or went while it was being worked out', async () => {
  const db = await testStore();
  const add = (id, top_k) => addTask(db, { id, snapshot: { top_k }, samples: scored({ correct: [1, 0] }) });
  for (const [top_k, id] of ['kept', 'archived', 'deleted'].entries()) await add(id, top_k);
  const running = await pushedTask(db, 'running', { snapshot: { top_k: 8 } });
  const meanwhile = () =>
    Promise.all([
      add('new', 9),
      archiveTask(db, 'archived', true),
      deleteTask(db, 'deleted'),
      running.push(samples(0, 3)),
    ]);
  await applyDefinitions(interrupted(db, meanwhile), { settings: { ignore: ['top_k'] } });
  expect(await db.all(sql`select task_id, counted, samples, settings from runs order by task_id`)).toEqual([
    { task_id: 'archived', counted: 0, samples: 2, settings: '{}' },
    { task_id: 'kept', counted: 1, samples: 2, settings: '{}' },
    { task_id: 'new', counted: 1, samples: 2, settings: '{}' },
    { task_id: 'running', counted: 1, samples: 3, settings: '{}' },
  ]);
  expect((await verify(db)).faults).toEqual([]);
});
