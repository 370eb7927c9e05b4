import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { eachTask } from '@/db/queries/tasks';
import { isProblem } from '@/lib/domain/errors';
import { getReport } from '@/lib/services/reading/report/report';
import { applyDefinitions, exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import { damagedJson, FUZZ_TIMEOUT, fuzzing } from '../../support/fuzz';
import { collect, jsonLines, readPaths, writeTree } from '../../support/importing';
import { cliJson, runCli, startServer, tempFolder } from '../../support/processes';
import { addTask, importTree, pushedTask, scored, testStore } from '../../support/store';

const table = (correct: number) => ({
  'a.csv': `system,dataset,item,correct,__proto__,topic\na,news,007,${correct},2,x\n`,
});

async function exported(db, ids: string[] = [], meanwhile = async () => {}) {
  let written = '';
  await exportStore(db, ids, async (pieces) => {
    for await (const piece of pieces) {
      written += piece;
      if (piece.includes('"type":"task"')) await meanwhile();
    }
  });
  return written;
}

async function reports(db) {
  const all = await Promise.all((await collect(eachTask(db))).map(({ id }) => getReport(db, id)));
  return all.map(({ last_heard_at, origin, ...report }) => report);
}

async function filledStore() {
  const db = await testStore();
  await importTree(db, table(0));
  await importTree(db, table(1));
  await addTask(db, {
    id: 'judged',
    framework: 'inspect',
    started_at: Date.UTC(2026, 9, 1),
    snapshot: { model: 'm', engine_args: { api_key: 'secret', temperature: 0 } },
    judges: [{ model: 'judge', metrics: ['grade'] }],
    run: { total: 9, reported: [{ metric: 'grade', value: 50, n: 2 }] },
    samples: [
      { subset: 'x', repeat: 1, scores: { grade: 1 }, input: [{ role: 'user', content: '答\r\n\u2028' }], output: '' },
      { subset: 'y', scores: { grade: 0 }, expected: 0 },
      { subset: 'y', error: 'token=secret refused' },
    ],
  });
  await archiveTask(db, 'judged', true);
  for (const id of ['sealed', 'running']) {
    const task = await pushedTask(db, id);
    await task.push([{ item: 1, scores: { correct: true } }]);
    if (id === 'sealed') await task.finish('failed');
  }
  await applyDefinitions(db, {
    metrics: { grade: { better: 'higher' } },
    goals: { g: { datasets: ['news'], decides: 'correct' } },
  });
  return db;
}

test('an export gives an empty store the same reports, standing and definitions', async () => {
  const [from, to] = [await filledStore(), await testStore()];
  const tree = { 'any name': await exported(from) };
  expect(await importTree(to, tree)).toMatchObject({ ok: true, superseded: [] });
  expect(await reports(to)).toEqual(await reports(from));
  expect((await reports(to)).map((report) => [report.archived, report.superseded_by !== null])).toEqual([
    [false, true],
    [false, false],
    [true, false],
    [false, false],
    [false, false],
  ]);
  expect(await exportDefinitions(to)).toEqual(await exportDefinitions(from));

  for (const db of [from, to]) expect(await importTree(db, tree)).toMatchObject({ ok: true, added: [] });
  expect((await importTree(to, table(1))).added).toEqual([]);
  expect((await importTree(to, table(0.5))).superseded).toHaveLength(1);
});

test('any samples keep their digest', { timeout: FUZZ_TIMEOUT }, async () => {
  const [from, to] = [await testStore(), await testStore()];
  const anyText = fc.string({ unit: 'binary' });
  const sample = fc.record({
    scores: fc.record({ x: fc.double() }),
    output: fc.jsonValue(),
    error: anyText,
    tags: fc.dictionary(anyText, anyText),
  });
  const property = fc.asyncProperty(fc.array(sample, { maxLength: 5 }), async (samples) => {
    const { id } = await addTask(from, { samples });
    await importTree(to, { 'a.jsonl': await exported(from, [id]) });
    expect((await getReport(to, id)).digest).toBe((await getReport(from, id)).digest);
  });
  await fc.assert(property, fuzzing(25));
});

test('it shows the store at one moment, whatever is written meanwhile', async () => {
  const [from, to] = [await testStore(), await testStore()];
  const growing = (...correct: number[]) =>
    addTask(from, { sourceKey: 'run', status: 'running', samples: scored({ correct }) });
  await growing(1);
  const file = await exported(from, [], async () => void (await growing(1, 0)));
  expect((await importTree(to, { 'a.jsonl': file })).added).toMatchObject([{ samples: 1 }]);
});

test('one that is cut off or changed is refused whole', async () => {
  const file = await exported(await filledStore());
  const lines = file.split(/(?<=\n)/);
  const db = await testStore();
  for (const [content, cause] of [
    [lines.slice(0, -1).join(''), 'cut off'],
    [lines[0], 'cut off'],
    [file.slice(0, file.length >> 1), 'cut off'],
    [lines.toSpliced(-2, 1).join(''), 'changed or damaged'],
    [file.replace('"correct":0', '"correct":1'), 'does not match its digest'],
    [file + file, 'follows the end'],
    [file.replace('"steelyard_export":2', '"steelyard_export":3'), 'a newer Steelyard'],
  ]) {
    expect((await importTree(db, { 'a.jsonl': content })).skipped[0].reason).toContain(cause);
  }
  expect(await reports(db)).toEqual([]);
  expect((await exportDefinitions(db)).goals).toEqual({});
});

test('a damaged one never crashes the reader', { timeout: FUZZ_TIMEOUT }, async () => {
  const lines = (await exported(await filledStore())).trimEnd().split('\n');
  const folder = writeTree({});
  const property = fc.asyncProperty(damagedJson(lines.map((line) => JSON.parse(line))), async (damaged) => {
    const outcome = await readPaths([writeTree({ 'a.jsonl': jsonLines(damaged) }, folder)]).catch((error) => error);
    if (outcome instanceof Error) expect(isProblem(outcome), outcome.stack).toBe(true);
  });
  await fc.assert(property, fuzzing(100));
});

test('the command and the route write the same file', async () => {
  const db = await filledStore();
  const file = join(tempFolder(), 'all.jsonl');
  expect(await cliJson(['export', file, '--db', db.location])).toEqual({ file, tasks: 5, samples: 7 });
  expect(readFileSync(file, 'utf8')).toBe(await exported(db));
  expect(await runCli(['export', file, '--db', db.location])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exists already'),
  });
  const one = await exported(db, ['judged']);
  expect((await runCli(['export', '--task', 'judged', '--db', db.location])).stdout).toBe(one);

  const server = await startServer({ db: db.location });
  onTestFinished(() => server.stop());
  expect(await (await fetch(`${server.url}/api/v1/export?task=judged`)).text()).toBe(one);
  expect((await fetch(`${server.url}/api/v1/export?task=absent`)).status).toBe(404);
});
