import { expect, onTestFinished, test, vi } from 'vitest';
import { progressOf } from '@/lib/services/reading/report/progress';
import { sampleChoices } from '@/lib/services/reading/samples/choices';
import { samplePage } from '@/lib/services/reading/samples/page';
import { openTask } from '@/lib/services/reading/task/open-task';
import { reportPage } from '@/lib/services/views/report/page';
import { reportView } from '@/lib/services/views/report/view';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { addTask, pushedTask, scored, testStore } from '../support/store';

const view = async (db, id, dataset = undefined) => reportView(db, await openTask(db, id), dataset);

test('errors do not flatter the headline', async () => {
  const db = await testStore();
  const verdicts = scored({ correct: [...Array(36).fill(1), ...Array(4).fill(0)] });
  await addTask(db, { id: 'a', samples: [...verdicts, ...Array(10).fill({ error: 'timeout' })], run: { planned: 50 } });
  expect((await view(db, 'a')).datasets).toMatchObject([
    {
      size: 50,
      headline: { value: 0.9, n: 40, coverage: 0.8, fraction: [36, 40], value_errors_as_wrong: 0.72 },
      failures: { failed: 4, errored: 10, unscored: 0, needs: null },
    },
  ]);
});

test('a graded metric has no count of failures until it has a threshold', async () => {
  const db = await testStore();
  await addTask(db, { id: 'a', samples: scored({ f1: [0.2, 0.9] }) });
  expect((await view(db, 'a')).datasets[0].failures).toEqual({
    failed: null,
    errored: 0,
    unscored: 0,
    needs: 'threshold',
  });
});

test('subsets stay with their metric and dataset', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'a', { datasets: [{ name: 'news' }, { name: 'maths' }] });
  await task.push([
    { item: 1, subset: 'sport', scores: { correct: 1, f1: 0.5 } },
    { item: 1, subset: 'world', scores: { correct: 0 } },
    { dataset: 'maths', item: 1, subset: 'sums', scores: { correct: 1 } },
  ]);
  const subsetsOf = ({ datasets }) => datasets.map(({ metrics }) => metrics.map(({ subsets }) => subsets));
  expect(subsetsOf(await view(db, 'a'))).toEqual([[2, 1], [1]]);
  expect(subsetsOf(await view(db, 'a', 'maths'))).toEqual([[1]]);
  const opened = async (of, subsets) =>
    (await reportPage(db, await openTask(db, 'a'), { of, subsets })).subsets.rows.map(({ subset }) => subset);
  expect([await opened('news', 'correct'), await opened('news', 'f1'), await opened('maths', 'correct')]).toEqual([
    ['sport', 'world'],
    ['sport'],
    ['sums'],
  ]);
  expect(await sampleChoices(await openTask(db, 'a'), { dataset: 'maths' })).toMatchObject({
    datasets: ['news', 'maths'],
    metrics: ['correct'],
    subsets: ['sums'],
    metric: { id: 'correct' },
  });
});

test('the previous task is the latest earlier one of the same system, dataset and scoring', async () => {
  const db = await testStore();
  const tasks = {
    oldest: {},
    wanted: {},
    system: { system: 'other' },
    dataset: { dataset: 'maths' },
    scoring: { scoring: 'lenient' },
    archived: {},
    own: {},
    later: {},
  };
  for (const [at, [id, differs]] of [...Object.entries(tasks).entries()].reverse())
    await addTask(db, { id, started_at: 1000 * (at + 1), ...differs });
  await archiveTask(db, 'archived', true);
  expect((await view(db, 'own')).previous).toEqual({ id: 'wanted', dataset: 'news' });
  expect((await view(db, 'oldest')).previous).toBeNull();
});

const EXAMPLES = 'Question: One and one?\nAnswer: Two.\n'.repeat(20);
test.each([
  [
    'shared examples',
    [`${EXAMPLES}Question: Why?`, `${EXAMPLES}Question: How?`],
    ['…Question: Why?', '…Question: How?'],
  ],
  ['a short shared opening', ['Sum:\n1+1', 'Sum:\n2+2'], ['Sum:\n1+1', 'Sum:\n2+2']],
  ['equal inputs', [EXAMPLES, EXAMPLES], Array(2).fill(`${EXAMPLES.slice(0, 200)}…`)],
])('previews of inputs with %s', async (_, inputs, previews) => {
  const db = await testStore();
  await addTask(db, { id: 'a', samples: inputs.map((input) => ({ input })) });
  const { samples } = await samplePage(db, await openTask(db, 'a'), { page: 1, per_page: 50 });
  expect(samples.map(({ input }) => input)).toEqual(previews);
});

test('a correction names what it supersedes', async () => {
  const db = await testStore();
  const first = await addTask(db, { sourceKey: 'run', samples: scored({ correct: [0] }) });
  const second = await addTask(db, { sourceKey: 'run', samples: scored({ correct: [1] }) });
  expect((await view(db, second.id)).supersedes).toEqual([first.id]);
});

test.each([
  [{ planned: 40 }, { planned: 40, items_per_minute: 20, left_ms: 90_000 }],
  [{ planned: 5 }, { planned: 10, items_per_minute: 20, left_ms: 0 }],
  [{}, { planned: null, items_per_minute: 20, left_ms: null }],
])('ten items in half a minute, with %j', async (size, progress) => {
  const db = await testStore();
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const task = await pushedTask(db, 'a', { datasets: [{ name: 'news', ...size }] });
  expect(progressOf(await openTask(db, 'a'))).toMatchObject({ recorded: 0, items_per_minute: null, left_ms: null });
  vi.advanceTimersByTime(30_000);
  await task.push(Array.from({ length: 10 }, (_, item) => ({ item, scores: { correct: 1 } })));
  expect(progressOf(await openTask(db, 'a'))).toEqual({ recorded: 10, ...progress });
});
