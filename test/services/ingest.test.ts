import { sql } from 'drizzle-orm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markDemoStore } from '@/db/queries/state';
import { LIMITS } from '@/lib/domain/limits';
import { getReport } from '@/lib/services/reading/report/report';
import { verify } from '@/lib/services/upkeep/store/verify';
import { listTasks } from '@/lib/services/views/tasks/list';
import { importSource } from '@/lib/services/writing/import/import-source';
import { archiveTask, deleteTask } from '@/lib/services/writing/standing/standing';
import { addTask, failuresOf, importTree, pushedTask, scored, storedText, testStore } from '../support/store';

const TABLE = 'system,dataset,item,correct\narm,news,1,1\narm,news,2,0\n';
const rowsIn = async (db, table) => (await db.get(sql`select count(*) as count from ${sql.identifier(table)}`)).count;
const countedTasks = async (db) =>
  (await db.all(sql`select task_id from runs where counted = 1`)).map((run) => run.task_id);

describe('identity', () => {
  test('the same content under another name is unchanged', async () => {
    const db = await testStore();
    const first = await importTree(db, { 'a.csv': TABLE });
    const second = await importTree(db, { 'moved/b.csv': TABLE });
    expect(second).toMatchObject({ ok: true, added: [], unchanged: [{ id: first.added[0].id }] });
  });

  test('a correction supersedes, and the old report stays as it was', async () => {
    const db = await testStore();
    const old = await addTask(db, { sourceKey: 'run', samples: scored({ correct: [1, 0] }) });
    const { digest } = await getReport(db, old.id);
    const corrected = await addTask(db, { sourceKey: 'run', samples: scored({ correct: [1, 1] }) });
    expect(corrected.superseded).toEqual([{ id: old.id, by: corrected.id }]);
    expect(await getReport(db, old.id)).toMatchObject({
      digest,
      superseded_by: corrected.id,
      metrics: [{ value: 0.5 }],
    });

    const again = await addTask(db, { sourceKey: 'run', samples: scored({ correct: [1, 0] }) });
    expect(again.notes[0]).toContain('stays superseded');
    expect(await countedTasks(db)).toEqual([corrected.id]);
    await deleteTask(db, corrected.id);
    expect(await countedTasks(db)).toEqual([old.id]);
  });

  test('a retry is seen while it runs, and supersedes the failed attempt whichever is imported first', async () => {
    const attempt = (db, status, started_at) => addTask(db, { sourceKey: 'run', status, started_at });
    const [inOrder, reversed] = [await testStore(), await testStore()];
    await attempt(inOrder, 'failed', 1000);
    expect((await attempt(inOrder, 'running', 2000)).added).toHaveLength(1);
    const { id } = await attempt(inOrder, 'completed', 2000);
    await attempt(reversed, 'completed', 2000);
    await attempt(reversed, 'failed', 1000);
    expect([await countedTasks(inOrder), await countedTasks(reversed)]).toEqual([[id], [id]]);
  });

  test('other content under a chosen id is refused', async () => {
    const db = await testStore();
    await addTask(db, { id: 'mine', samples: scored({ correct: [1] }) });
    await expect(addTask(db, { id: 'mine', samples: scored({ correct: [0] }) })).rejects.toMatchObject({ status: 409 });
    expect((await getReport(db, 'mine')).metrics[0].value).toBe(1);
  });

  test('a running source grows in place, seals, and is not undone by an earlier copy', async () => {
    const db = await testStore();
    const state = (status, correct) => addTask(db, { sourceKey: 'run', status, samples: scored({ correct }) });
    const { id } = await state('running', [1]);
    await state('running', [1, 0]);
    expect(await getReport(db, id)).toMatchObject({ status: 'running', digest: null, coverage: [{ recorded: 2 }] });
    const sealed = await state('completed', [1, 0, 1]);
    await state('running', [1]);
    expect((await listTasks(db)).tasks).toMatchObject([{ id: sealed.id, status: 'completed' }]);
    expect((await getReport(db, id)).report_id).toBe(sealed.id);
  });
});

describe('the digest', () => {
  const sample = fc.record({
    item: fc.string({ minLength: 1, maxLength: 3 }),
    subset: fc.constantFrom(undefined, 'a', 'b'),
    repeat: fc.nat(2),
    output: fc.string({ unit: 'binary' }),
    error: fc.constantFrom(undefined, undefined, 'failed'),
    scores: fc.dictionary(
      fc.constantFrom('correct', 'score', 'constructor'),
      fc.oneof(fc.nat(1), fc.double({ min: -1e6, max: 1e6, noNaN: true }), fc.constant(null)),
    ),
  });
  const samples = fc.uniqueArray(sample, {
    selector: ({ item, subset, repeat }) => `${subset}/${repeat}/${item}`,
    maxLength: 30,
  });

  test('is the same for any order and batching, imported or pushed, and the samples come back whole', async () => {
    const db = await testStore();
    let serial = 0;
    const property = fc.asyncProperty(samples, fc.integer({ min: 1, max: 9 }), async (all, size) => {
      const imported = await getReport(db, (await addTask(db, { samples: all })).id);
      const id = `pushed-${serial++}`;
      const task = await pushedTask(db, id);
      for (let end = all.length; end > 0; end -= size) await task.push(all.slice(Math.max(0, end - size), end));
      expect((await task.finish()).digest).toBe(imported.digest);

      const stored = await failuresOf(db, imported.task_id, { show: 'all' });
      const present = (scores) =>
        Object.fromEntries(
          Object.entries(scores).flatMap(([metric, score]) => (score === null ? [] : [[metric, score + 0]])),
        );
      expect(stored.map(({ item, output, scores }) => [item, output, scores])).toEqual(
        all.map(({ item, output, scores }) => [item, output, present(scores)]),
      );
    });
    await fc.assert(property, { seed: 7, numRuns: 30 });
    expect(await verify(db)).toMatchObject({ ok: true, verified: 60 });
  });

  test('changes with anything that was recorded', async () => {
    const db = await testStore();
    const base = { item: 'a', input: 'q', expected: 'x', output: 'y', scores: { correct: 1 } };
    const samplesChanged = [
      {},
      { item: 'b' },
      { subset: 's' },
      { repeat: 1 },
      { input: 'r' },
      { expected: 'z' },
      { output: 'z' },
      { error: 'e' },
      { tags: { a: 'b' } },
      { scores: { correct: 0 } },
      { scores: { acc: 1 } },
    ];
    const recordChanged = [
      { system: 'other' },
      { dataset: 'other' },
      { status: 'failed' },
      { started_at: 1 },
      { snapshot: { prompt: 'p' } },
      { run: { planned: 2 } },
      { run: { reported: [{ metric: 'correct', value: 1 }] } },
    ];
    const tasks = [
      ...samplesChanged.map((change) => ({ samples: [{ ...base, ...change }] })),
      ...recordChanged.map((change) => ({ samples: [base], ...change })),
    ];
    const digests = new Set();
    for (const task of tasks) digests.add((await getReport(db, (await addTask(db, task)).id)).digest);
    expect(digests.size).toBe(tasks.length);
  });

  test.each([
    ['a score', sql`update chunks set scores = (select scores from chunks order by run_key desc limit 1)`],
    ['a text', sql`update chunks set texts = (select texts from chunks order by run_key desc limit 1)`],
    ['a shown value', sql`update run_metrics set value = 1`],
    ['the samples', sql`delete from chunks where run_key = (select min(run_key) from chunks)`],
  ])('verification finds a change to %s', async (_, tampering) => {
    const db = await testStore();
    await addTask(db, { id: 'first', samples: [{ output: 'no', scores: { correct: 0 } }] });
    await addTask(db, { id: 'second', samples: [{ output: 'yes', scores: { correct: 1 } }] });
    await db.write((tx) => tx.run(tampering));
    expect(await verify(db)).toMatchObject({ ok: false, faults: [{ id: 'first' }] });
  });
});

describe('a source too large for memory', () => {
  function largeSource(ending, idPrefix = '') {
    async function* read() {
      for (let batch = 0; batch < 30; batch++) {
        const samples = Array.from({ length: 200 }, (_, at) => ({
          item: `${idPrefix}${batch}-${at}`,
          output: 'word '.repeat(1000),
          scores: { correct: at % 2 },
        }));
        yield { type: 'samples', task: 'only', dataset: 'news', samples };
      }
      await ending();
      yield {
        type: 'task',
        task: 'only',
        identity: { sourceKey: 'large' },
        record: { system: 'arm', framework: null, status: 'completed', runs: [] },
      };
    }
    return { name: 'large', files: [], read };
  }

  test('is written as it is read, and seen only when it is whole', async () => {
    const db = await testStore();
    let midway;
    const look = async () => (midway = [await rowsIn(db, 'chunks'), (await listTasks(db)).total]);
    const { added } = await importSource(db, largeSource(look), { tz: 'UTC' });
    expect(midway[0]).toBeGreaterThan(0);
    expect(midway[1]).toBe(0);
    expect((await getReport(db, added[0].id)).metrics).toMatchObject([{ value: 0.5, n: 6000 }]);

    const chunks = await rowsIn(db, 'chunks');
    await importSource(
      db,
      largeSource(() => {}),
      { tz: 'UTC' },
    );
    expect([await rowsIn(db, 'chunks'), await rowsIn(db, 'staged_runs')]).toEqual([chunks, 0]);
    expect((await verify(db)).ok).toBe(true);
  });

  test('is read back from the store where even its ids are too much to keep', async () => {
    const db = await testStore();
    const source = largeSource(() => {}, 'i'.repeat(4000));
    const { added } = await importSource(db, source, { tz: 'UTC' });
    expect((await getReport(db, added[0].id)).metrics).toMatchObject([{ value: 0.5, n: 6000 }]);
    expect((await verify(db)).ok).toBe(true);
  });

  test('leaves nothing if it fails at its end', async () => {
    const db = await testStore();
    await expect(
      importSource(
        db,
        largeSource(() => Promise.reject(new Error('torn'))),
        { tz: 'UTC' },
      ),
    ).rejects.toThrow('torn');
    expect([await rowsIn(db, 'chunks'), await rowsIn(db, 'staged_runs'), await rowsIn(db, 'tasks')]).toEqual([0, 0, 0]);
  });

  test('is swept away an hour after its import died, and that import cannot then publish', async () => {
    const db = await testStore();
    async function standStill() {
      await db.write((tx) => tx.run(sql`update staged_runs set heard_at = 0`));
      await addTask(db, { id: 'later', samples: scored({ correct: [1] }) });
    }
    await expect(importSource(db, largeSource(standStill), { tz: 'UTC' })).rejects.toThrow('stood still');
    expect([await rowsIn(db, 'chunks'), await rowsIn(db, 'tasks')]).toEqual([1, 1]);
  });
});

describe('bad input', () => {
  test('one bad file stops no other, and its error names the file and both rows', async () => {
    const db = await testStore();
    const result = await importTree(db, {
      'bad.csv': 'system,dataset,item,correct\nb,news,1,1\nc,news,1,1\nb,news,1,0\n',
      'good.csv': TABLE,
    });
    expect(result).toMatchObject({ ok: false, added: [{ system: 'arm' }] });
    expect(result.skipped[0].reason).toMatch(/bad\.csv, rows 2 and 4: item "1" is given twice/);
    expect((await listTasks(db)).total).toBe(1);
  });

  test.each([
    ['a long name', { system: 'x'.repeat(LIMITS.nameLength + 1) }],
    ['a long item id', { samples: [{ item: 'x'.repeat(LIMITS.itemIdLength + 1) }] }],
    [
      'too many metrics',
      { samples: Array.from({ length: LIMITS.metricsPerTask + 1 }, (_, at) => ({ scores: { [`m${at}`]: 1 } })) },
    ],
  ])('%s is refused', async (_, task) => {
    await expect(addTask(await testStore(), task)).rejects.toThrow(/limit of/);
  });

  test('the demo store takes no data', async () => {
    const db = await testStore();
    await db.write(markDemoStore);
    await expect(importTree(db, { 'a.csv': TABLE })).rejects.toThrow('This is the demo');
  });
});

test('archiving hides a task and keeps its report; deleting leaves nothing of it', async () => {
  const db = await testStore();
  const { id } = await addTask(db, {
    samples: [{ item: 'private-item', output: 'private-output', scores: { correct: 1 } }],
  });
  await archiveTask(db, id, true);
  expect([
    (await listTasks(db)).total,
    (await listTasks(db, { archived: true })).total,
    await countedTasks(db),
  ]).toEqual([0, 1, []]);
  expect((await getReport(db, id)).archived).toBe(true);
  await archiveTask(db, id, false);
  expect(await countedTasks(db)).toEqual([id]);
  expect(await storedText(db)).toContain('private-');
  await deleteTask(db, id);
  expect(await storedText(db)).not.toContain('private-');
});
