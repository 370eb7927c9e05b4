import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { errorResponse } from '@/lib/http/responses';
import { getReport } from '@/lib/services/reading/report/report';
import { verify } from '@/lib/services/upkeep/store/verify';
import { parseBatch } from '@/lib/services/writing/push/batch';
import { finishTask } from '@/lib/services/writing/push/finish';
import { addTask, downloadText, pushedTask, scored, storedText, testStore } from '../support/store';

const sample = (item, correct) => ({ item, output: `answer ${item}`, scores: { correct } });

test('a running task has its snapshot at once, then provisional values and partial failures', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'live', {
    datasets: [{ name: 'news', planned: 4 }],
    snapshot: { prompt: 'Label it.' },
  });
  expect(await getReport(db, 'live')).toMatchObject({
    status: 'running',
    digest: null,
    snapshot: { prompt: 'Label it.' },
    metrics: [],
  });
  await task.push([sample(1, true), sample(2, false)]);
  const midway = await getReport(db, 'live');
  expect(midway).toMatchObject({ coverage: [{ recorded: 2, missing: 2 }], metrics: [{ value: 0.5, n: 2 }] });
  expect(JSON.parse(await downloadText(db, 'live', 'jsonl'))).toMatchObject({
    item: '2',
    outcome: 'failed',
    partial: true,
  });
  await task.finish();
  expect((await getReport(db, 'live')).metrics).toEqual(midway.metrics);
});

test('provisional figures follow every batch of a large task, and equal the sealed ones', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'large');
  for (const batch of [0, 1, 2]) {
    await task.push(
      Array.from({ length: 3000 }, (_, at) => ({
        ...sample(`${3000 - at}-${batch}`, batch === 0),
        subset: `s${at % 2}`,
      })),
    );
    for (const report of await Promise.all([getReport(db, 'large'), getReport(db, 'large')])) {
      expect(report.metrics[0]).toMatchObject({ value: 1 / (batch + 1), n: 3000 * (batch + 1) });
    }
  }
  const { metrics } = await getReport(db, 'large');
  await task.finish();
  expect((await getReport(db, 'large')).metrics).toEqual(metrics);
});

test('everything may be sent twice, also after the end', async () => {
  const db = await testStore();
  const batch = [
    sample('a', 1),
    { ...sample('x'.repeat(5000), 0), input: { b: 1, a: [null] }, tags: { topic: 'sport' } },
  ];
  const task = await pushedTask(db, 'twice');
  await task.push(batch);
  expect(await task.push([...batch, sample('c', 1), sample('c', 1)])).toMatchObject({ added: 1, unchanged: 3 });
  const sealed = await task.finish();
  await pushedTask(db, 'twice');
  expect(await task.push(batch)).toMatchObject({ added: 0, unchanged: 2 });
  expect(await task.finish()).toEqual(sealed);
});

test('a batch with one changed sample is refused whole', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'changed');
  await task.push([sample('a', 1)]);
  await expect(task.push([sample('b', 1), sample('a', 0)])).rejects.toMatchObject({ status: 409, place: { line: 2 } });
  await expect(task.push([sample('b', 1), { ...sample('c', 1), dataset: 'other' }])).rejects.toMatchObject({
    status: 400,
    place: { line: 2, field: 'dataset' },
  });
  expect((await getReport(db, 'changed')).coverage[0].recorded).toBe(1);
});

test('nothing changes a sealed report', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'sealed');
  await task.push([sample('a', 1)]);
  await task.finish();
  const report = await getReport(db, 'sealed');
  for (const attempt of [
    () => task.push([sample('a', 0)]),
    () => task.push([sample('b', 1)]),
    () => task.finish('failed'),
    () => pushedTask(db, 'sealed', { system: 'other' }),
    () => addTask(db, { id: 'sealed', samples: scored({ correct: [0] }) }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ status: 409 });
  }
  expect(await getReport(db, 'sealed')).toEqual(report);
});

test('a finish that races batches seals exactly those that were acknowledged', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'race');
  const send = (at) =>
    task.push([sample(at, 1)]).then(
      () => 1,
      (error) => (error.status === 409 ? 0 : Promise.reject(error)),
    );
  const sent = await Promise.all([...[0, 1, 2, 3].map(send), task.finish().then(() => 0), ...[4, 5, 6, 7].map(send)]);
  expect((await getReport(db, 'race')).coverage[0].recorded).toBe(sent.reduce((sum, one) => sum + one));
  expect((await verify(db)).ok).toBe(true);
});

test.each([
  ['{"dataset":"news","item":"a","scores":{"correct":"yes"}}', 'scores.correct'],
  ['{"dataset":"news","scores":{}}', 'item'],
  ['{"dataset":"news","item":"a"}', 'scores'],
  ['{"dataset":"news","item":"a","scores":{},"repeat":-1}', 'repeat'],
  ['{"dataset":"news","item":"a","scores":{},"ouput":"x"}', 'ouput'],
  ['{"dataset":"news",', 'not valid JSON'],
])('%s names its line and field', (text, field) => {
  const parse = () => parseBatch(`{"dataset":"news","item":"ok","scores":{"correct":NaN}}\n\n${text}\n`);
  expect(parse).toThrow(/^line 3\b/);
  expect(parse).toThrow(field);
});

test('an unknown field is named, also after the answer is redacted', async () => {
  const parse = async () => parseBatch('{"dataset":"news","item":"a","scores":{},"latency_ms":3}');
  expect(await (await parse().catch(errorResponse)).json()).toEqual({
    error: 'line 1: "latency_ms" is not a known field',
    code: 'invalid',
    field: 'latency_ms',
    line: 1,
  });
});

test('what scripts hold as numbers, nulls or a command line is taken as they mean it', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'loose', {
    datasets: [{ name: 'news', revision: 3 }],
    started_at: '2026-10-01T16:30Z',
    snapshot: { engine_args: 'model=m,api_key=MARKER' },
    judge: { model: 'j', metrics: ['grade'], validated: null },
  });
  await task.push([{ item: 7, subset: 2, scores: { grade: 0 }, tags: { language: null, level: 1 } }]);
  expect(await getReport(db, 'loose')).toMatchObject({
    started_at: '2026-10-01T16:30:00.000Z',
    snapshot: { datasets: [{ revision: '3' }], engine_args: 'model=m,api_key=[redacted]' },
    judge: { validated: false },
  });
  const { item, subset, tags } = JSON.parse(await downloadText(db, 'loose', 'jsonl', { show: 'all' }));
  expect([item, subset, tags]).toEqual(['7', '2', { level: '1' }]);
  await expect(pushedTask(db, 'early', { started_at: '0001-01-01T00:00:00Z' })).rejects.toThrow('before 1970');
});

test('a quiet task is stalled until it is heard from or closed', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'quiet');
  const { id } = await addTask(db, { sourceKey: 'crashed', status: 'running', samples: scored({ correct: [1] }) });
  await db.write((tx) => tx.run(sql`update tasks set heard_at = 0`));
  expect((await getReport(db, 'quiet')).stalled).toBe(true);
  await task.push([]);
  expect((await getReport(db, 'quiet')).stalled).toBe(false);

  await expect(finishTask(db, id, { status: 'completed' })).rejects.toThrow('Only its files');
  await finishTask(db, id, { status: 'cancelled' });
  expect(await getReport(db, id)).toMatchObject({ status: 'cancelled', stalled: false, metrics: [{ value: 1 }] });
  expect(await verify(db)).toMatchObject({ ok: true, verified: 1 });
});

test('a rescore is a new task that links to its source', async () => {
  const db = await testStore();
  await expect(pushedTask(db, 'again', { rescore_of: 'first' })).rejects.toThrow('there is no task first');
  await pushedTask(db, 'first');
  await pushedTask(db, 'again', { rescore_of: 'first' });
  expect(await getReport(db, 'again')).toMatchObject({ rescore_of: 'first', scoring: 'rescore' });
});

test('no pushed secret is stored', async () => {
  const db = await testStore();
  const task = await pushedTask(db, 'secrets', {
    snapshot: {
      model: 'https://user:MARKER1@models.example/v1?key=MARKER2',
      engine_args: {
        model_args: 'model=m,api_key=MARKER3',
        client: { headers: { 'X-Anything': 'MARKER4' } },
        max_tokens: 64,
        tokenizer: 'bpe',
      },
    },
    judge: { model: 'grader,token=MARKER5', metrics: ['grade'] },
  });
  await task.push([
    {
      item: 'a',
      error: '401 for Authorization: Bearer MARKER6',
      tags: { api_key: 'MARKER7', note: 'password=MARKER8' },
    },
  ]);
  await task.finish('failed');
  expect(await storedText(db)).not.toContain('MARKER');
  expect((await getReport(db, 'secrets')).snapshot.engine_args).toMatchObject({
    model_args: 'model=m,api_key=[redacted]',
    max_tokens: 64,
    tokenizer: 'bpe',
  });
});

test('a score past 2^53 may be written as an integer, and an id keeps its digits', () => {
  const line = '{"dataset":"news","item":9007199254740993,"scores":{"flops":12345678901234567891}}';
  expect(parseBatch(line)[0].sample).toMatchObject({
    item: '9007199254740993',
    scores: { flops: Number('12345678901234567891') },
  });
});
