import { setImmediate as nextTurn } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readRevisions, scopeOf } from '@/db/queries/revisions';
import { keepingAnswers } from '@/lib/services/answers/keeping';
import { workOut } from '@/lib/services/answers/work-out';
import { keepPartsFor } from '@/lib/services/reading/parts';
import { createToken } from '@/lib/services/upkeep/access/tokens';
import { listGoals } from '@/lib/services/views/goals/list';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { addArm, define, rightOn } from '../support/arms';
import { addTask, pushedTask, scored, testStore } from '../support/store';

/** Answers in this process. `pause` runs after each answer is made, and before it is handed over. */
async function keeping(pause = async (_isWanted) => {}) {
  const db = await testStore();
  const made = vi.fn(async (question, isWanted) => {
    const bytes = await workOut(db, question);
    await pause(isWanted);
    return bytes;
  });
  const get = vi.fn(db.get);
  const answer = keepingAnswers({ ...db, get }, made);
  const ask = async (name, args = [], isWaiting = () => true) => deserialize(await answer({ name, args }, isWaiting));
  /** An asker joins the work only once the store has told it the standing. */
  const joined = () => Promise.all(get.mock.results.map(({ value }) => value)).then(nextTurn);
  return { db, made, ask, joined };
}

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

test('equal questions are worked out once, at once or in turn, and a write that no view shows changes nothing', async () => {
  const { db, made, ask } = await keeping();
  await addArm(db, 'a', { correct: [1, 0] });
  const [first, second] = await Promise.all([ask('listTasks'), ask('listTasks')]);
  first.tasks.pop();
  await createToken(db, 'script', 'read');
  expect(await ask('listTasks')).toEqual(second);
  expect(second.tasks).toHaveLength(1);
  expect(made).toHaveBeenCalledTimes(1);
});

test('a write that lands during the work is seen by all who ask after it, for whom the work is done once more', async () => {
  const [begun, written] = [gate(), gate()];
  const { db, made, ask } = await keeping(() => begun.open() ?? written.opened);
  const before = ask('listTasks');
  await begun.opened;
  await addArm(db, 'a', { correct: [1, 0] });
  const after = [ask('listTasks'), ask('listTasks')];
  written.open();
  expect((await Promise.all([before, ...after])).map(({ total }) => total)).toEqual([0, 1, 1]);
  expect((await ask('listTasks')).total).toBe(1);
  expect(made).toHaveBeenCalledTimes(2);
});

test('work is wanted for as long as one of its askers waits', async () => {
  const [begun, done] = [gate(), gate()];
  const { ask, joined } = await keeping((isWanted) => begun.open(isWanted) ?? done.opened);
  const waiting = [true, true];
  const asked = waiting.map((_, at) => ask('listTasks', [], () => waiting[at]));
  const isWanted = await begun.opened;
  await joined();
  waiting[0] = false;
  expect(isWanted()).toBe(true);
  waiting[1] = false;
  expect(isWanted()).toBe(false);
  done.open();
  await Promise.all(asked);
});

test('without any write, a task becomes stalled and a period moves on at midnight', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse('2026-03-01T18:01:00Z') });
  onTestFinished(() => vi.useRealTimers());
  const { db, ask } = await keeping();
  await pushedTask(db, 'live');
  const seen = async () => [
    (await ask('listTasks')).tasks[0].stalled,
    (await ask('listGoals', [{ period: '7d', tz: 'Asia/Kathmandu' }])).period.to,
  ];
  expect(await seen()).toEqual([false, '2026-03-01']);
  vi.setSystemTime(Date.parse('2026-03-01T18:14:59Z'));
  expect(await seen()).toEqual([true, '2026-03-01']);
  vi.setSystemTime(Date.parse('2026-03-01T18:15:00Z'));
  expect(await seen()).toEqual([true, '2026-03-02']);
});

test('the least used answers go when the kept ones reach their bound', async () => {
  const db = await testStore();
  const made = vi.fn(async () => Buffer.alloc(2 ** 20));
  const answer = keepingAnswers(db, made);
  const ask = (at) => answer({ name: 'setsOn', args: [at] }, () => true);
  for (let at = 0; at < 40; at++) await ask(at);
  await ask(39);
  expect(made).toHaveBeenCalledTimes(40);
  await ask(0);
  expect(made).toHaveBeenCalledTimes(41);
});

test('a write to one dataset has the list of goals decide only that one again', async () => {
  const db = await testStore();
  const add = (dataset, right) =>
    addTask(db, { dataset, system: `s${right}`, samples: scored({ correct: rightOn(20, right) }) });
  for (const dataset of ['news', 'quiz']) await add(dataset, 5);
  await define(db, {
    goals: { news: { datasets: ['news'], decides: 'correct' }, quiz: { datasets: ['quiz'], decides: 'correct' } },
  });
  const datasetsRead = new Set();
  async function all(query, how) {
    const rows = await db.all(query, how);
    for (const { dataset, arm_key } of rows) if (arm_key) datasetsRead.add(dataset);
    return rows;
  }
  const reader = { ...db, all };
  keepPartsFor(reader);
  await listGoals(reader);
  datasetsRead.clear();
  await add('quiz', 19);
  expect(await listGoals(reader)).toEqual(await listGoals(db));
  expect([...datasetsRead]).toEqual(['quiz']);
});

test('a write that is refused raises nothing', async () => {
  const db = await testStore();
  const live = await pushedTask(db, 'live');
  await live.push([{ item: '1', scores: { correct: 1 } }]);
  const before = await readRevisions(db, [scopeOf('news')]);
  expect(before.size).toBe(1);
  await expect(
    live.push([
      { item: '2', scores: { correct: 1 } },
      { item: '1', scores: { correct: 0 } },
    ]),
  ).rejects.toThrow();
  expect(await readRevisions(db, [scopeOf('news')])).toEqual(before);
});

test('labels on one dataset reach a kept decision on another that has the same judge', async () => {
  const db = await testStore();
  const judges = [{ model: 'critic', rubric: 'Is it right?', metrics: ['grade'] }];
  const grade = rightOn(60, 30);
  await define(db, {
    metrics: { grade: { better: 'higher', human_ratings: 'human' } },
    goals: { quiz: { datasets: ['quiz'], decides: 'grade' } },
  });
  await addTask(db, { dataset: 'quiz', judges, samples: scored({ grade, human: grade.map(() => null) }) });
  await addTask(db, { id: 'rated', judges, samples: scored({ grade, human: grade }) });
  const reader = { ...db };
  keepPartsFor(reader);
  const isValidated = async () => (await listGoals(reader)).goals[0].decides.validated;
  expect(await isValidated()).toBe(true);
  await archiveTask(db, 'rated', true);
  expect(await isValidated()).toBe(false);
});
