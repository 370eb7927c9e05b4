import { appendFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eachTask } from '@/db/queries/tasks';
import { getReport } from '@/lib/services/reading/report/report';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { checkGate } from '@/lib/services/views/gates/check';
import { importPaths } from '@/lib/services/writing/import/import';
import { QUIET_MS } from '@/lib/services/writing/watch/growth';
import { Rescanner } from '@/lib/services/writing/watch/rescan';
import { collect, jsonLines, writeTree } from '../support/importing';
import { runCli, startServer } from '../support/processes';
import { testStore } from '../support/store';

const HEADER = 'system,dataset,item,correct\n';

/** A watched folder, on a clock that the test moves. */
async function watched() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const db = await testStore();
  const folder = writeTree({});
  const rescanner = new Rescanner(db, [folder], { tz: 'UTC' });
  function touched(name: string) {
    vi.setSystemTime(Date.now() + 5);
    utimesSync(join(folder, name), 0, new Date());
    return rescanner.rescan();
  }
  return {
    db,
    folder,
    append(name: string, text: string) {
      appendFileSync(join(folder, name), text);
      return touched(name);
    },
    save(name: string, text: string) {
      writeTree({ [name]: text }, folder);
      return touched(name);
    },
    wait(ms: number) {
      vi.setSystemTime(Date.now() + ms + 10);
      return rescanner.rescan();
    },
    async tasks() {
      const reports = await Promise.all((await collect(eachTask(db))).map(({ id }) => getReport(db, id)));
      return reports.map(
        (report) => `${report.superseded_by ? 'superseded' : report.status} ${report.coverage[0].recorded}`,
      );
    },
  };
}

const line = (item: number) => jsonLines([{ system: 'a', dataset: 'd', item, correct: 1 }]);

test.each([
  ['a.csv', HEADER, (item) => `a,d,${item},0.25\n`],
  ['a.jsonl', '', line],
])(
  'a growing %s is one running task, whose torn line is no error, and seals when it lies still',
  async (name, header, row) => {
    const folder = await watched();
    await folder.append(name, header + row(1));
    expect((await folder.append(name, row(2) + row(3).slice(0, -2))).result.skipped).toEqual([]);
    expect(await folder.tasks()).toEqual(['running 2']);
    await folder.wait(QUIET_MS.afterAppend / 2);
    await folder.append(name, row(3).slice(-2));
    const { due } = await folder.wait(QUIET_MS.afterAppend);
    expect(await folder.tasks()).toEqual(['running 3']);
    expect((await folder.wait(due - Date.now())).due).toBeNull();
    expect(await folder.tasks()).toEqual(['completed 3']);
  },
);

test("a framework's run is followed for as long as it takes, and seals when its log says so", async () => {
  const folder = await watched();
  const sample = (id: number) => ({ id, epoch: 1, input: 'Who?', target: 'A', scores: { match: { value: 'C' } } });
  const run = {
    run_id: 'r',
    task_id: 't',
    task: 'quiz',
    model: 'm',
    created: '2026-10-01T10:00:00Z',
    dataset: { samples: 2 },
    config: {},
  };
  const log = (status: string, ...ids: number[]) =>
    JSON.stringify({ version: 2, status, eval: run, samples: ids.map(sample) });
  await folder.save('log.json', log('started', 1));
  await folder.wait(QUIET_MS.longest);
  expect((await folder.save('log.json', log('started', 1, 2).slice(0, -30))).result.added).toEqual([]);
  expect(await folder.tasks()).toEqual(['running 1']);
  await folder.save('log.json', log('started', 1, 2));
  expect(await folder.tasks()).toEqual(['running 2']);
  await folder.save('log.json', log('success', 1, 2));
  expect(await folder.tasks()).toEqual(['completed 2']);
});

test('only what changed is read again, and a correction supersedes once', async () => {
  const folder = await watched();
  await folder.save('a.csv', `${HEADER}a,d,1,1\n`);
  await folder.save('b.csv', `${HEADER}b,d,1,1\n`);
  await folder.wait(QUIET_MS.afterSave);
  expect((await folder.wait(1)).result).toMatchObject({ added: [], unchanged: [] });
  await folder.save('a.csv', `${HEADER}a,d,x,0\na,d,y,0\n`);
  expect((await folder.wait(QUIET_MS.afterSave)).result).toMatchObject({ added: [{ system: 'a' }], unchanged: [] });
  expect(await folder.tasks()).toEqual(['superseded 1', 'completed 1', 'completed 2']);
});

test('a slow table that was sealed too early runs again, and then supersedes that report alone', async () => {
  const folder = await watched();
  await folder.append('a.jsonl', line(1));
  for (const item of [2, 3, 4]) {
    await folder.wait(2 * QUIET_MS.afterSave);
    await folder.append('a.jsonl', line(item));
  }
  expect(await folder.tasks()).toEqual(['completed 1', 'running 4']);
  await folder.wait(QUIET_MS.longest);
  expect(await folder.tasks()).toEqual(['superseded 1', 'completed 4']);
});

test('a table of named tasks may gain another after the first has sealed', async () => {
  const folder = await watched();
  await folder.append('a.csv', `task,${HEADER}monday,a,d,1,1\n`);
  await folder.wait(QUIET_MS.afterAppend);
  expect((await folder.append('a.csv', 'tuesday,a,d,1,0\n')).result.skipped).toEqual([]);
  expect(await folder.tasks()).toEqual(['completed 1', 'running 1']);
});

test('a named task loses no late row, and passes no gate while its table may grow', async () => {
  const folder = await watched();
  const { db } = folder;
  await applyDefinitions(db, { gates: { release: { require: [{ dataset: 'd', metric: 'correct', at_least: 0.5 }] } } });
  const passes = async (id) => (await checkGate(db, 'release', id)).passed;
  await folder.append('a.csv', `task,${HEADER}t,a,d,1,1\n`);
  await folder.wait(15_000);
  expect(await folder.tasks()).toEqual(['running 1']);
  await folder.wait(QUIET_MS.afterAppend);
  expect([await folder.tasks(), await passes('t')]).toEqual([['completed 1'], false]);
  await folder.append('a.csv', 't,a,d,2,1\n');
  const [{ id }] = (await folder.wait(QUIET_MS.longest / 2)).result.added;
  expect([await folder.tasks(), await passes(id)]).toEqual([['superseded 1', 'completed 2'], false]);
  expect((await importPaths(db, [folder.folder], { tz: 'UTC' })).unchanged).toMatchObject([{ id }]);
  expect(await passes(id)).toBe(true);
});

test('a shard that arrives later joins the others', async () => {
  const folder = await watched();
  await folder.save('a.jsonl', line(1));
  await folder.wait(QUIET_MS.afterSave);
  await folder.save('b.jsonl', line(2));
  await folder.wait(QUIET_MS.afterSave);
  expect(await folder.tasks()).toEqual(['superseded 1', 'completed 2']);
});

test('serve --watch imports what is there, follows what is written, and outlives a bad file', async () => {
  const folder = writeTree({ 'old.csv': `${HEADER}old,d,1,1\n` });
  utimesSync(join(folder, 'old.csv'), 0, new Date('2026-03-01'));
  const server = await startServer({ db: join(folder, 'steelyard.db'), args: [folder, '--watch'] });
  onTestFinished(() => server.stop());
  const get = async (path: string) => (await fetch(`${server.url}/api/v1${path}`)).json();
  const statuses = async () =>
    Object.fromEntries((await get('/tasks')).tasks.map(({ system, status }) => [system, status]));
  expect(await statuses()).toEqual({ old: 'completed' });

  writeTree({ 'bad.csv': `${HEADER}bad,d,1,1\nbad,d,2,maybe\n` }, folder);
  await server.printed(/Could not read .*bad.csv, row 3/);
  writeTree({ 'later/deep/new.jsonl': line(1) }, folder);
  await vi.waitFor(async () => expect(await statuses()).toEqual({ old: 'completed', a: 'completed' }), 40_000);

  appendFileSync(join(folder, 'later/deep/new.jsonl'), line(2));
  const running = async () => (await get('/tasks')).tasks.find(({ status }) => status === 'running').id;
  await vi.waitFor(async () => expect((await get(`/reports/${await running()}`)).coverage[0].recorded).toBe(2), 40_000);
  expect((await server.stop()).code).toBe(0);
}, 120_000);

test('a path that is not there stops the server from starting', async () => {
  const folder = writeTree({});
  const ended = await runCli(['serve', 'absent', '--watch', '--port', '0'], { cwd: folder });
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('absent: no such file') });
});
