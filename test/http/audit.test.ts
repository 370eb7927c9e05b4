import { readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { setRule } from '@/lib/services/upkeep/access/rules';
import { createToken } from '@/lib/services/upkeep/access/tokens';
import { openStore } from '@/lib/services/upkeep/store/open';
import { archiveTask, deleteTask } from '@/lib/services/writing/standing/standing';
import { bearer, send } from '../support/http';
import { cliJson, startServer, tempFolder } from '../support/processes';
import { signInAs, startProvider } from '../support/provider';
import { addTask, scored, storedText, testLocation, testStore } from '../support/store';

const HOME = 'https://steelyard.test/';
const GATE = { require: [{ dataset: 'news', metric: 'correct', at_least: 0.5 }] };
const PERSON = { name: 'one@lab.example', via: 'sign-in' };
const SCRIPT = { name: 'ci', via: 'token' };
const ACCOUNT = { name: userInfo().username, via: 'command' };

let provider;
let server;
let db;
let person;
let script;

beforeAll(async () => {
  provider = await startProvider([HOME]);
  provider.accounts.set('one', { email: PERSON.name, email_verified: true });
  const location = await testLocation();
  db = await openStore(location);
  await setRule(db, PERSON.name, 'write');
  server = await startServer({ db: location, ...provider.serving(HOME) });
  person = { cookie: (await signInAs(server.url, 'one')).cookie() };
  script = bearer((await createToken(db, SCRIPT.name, 'write')).token);
});
afterAll(() => Promise.all([server.stop(), provider.stop(), db.close()]));

const run = (...words) => cliJson([...words, '--db', server.db]);
const task = (id, store = db) => addTask(store, { id, system: `model-${id}`, samples: scored({ correct: [1, 0] }) });
const page = async (path) => (await send(server.url, path, { headers: person })).body.replaceAll('<!-- -->', '');

async function call(who, method, path, body?) {
  const headers = { ...who, 'x-steelyard-name': 'other', 'x-steelyard-via': 'command' };
  return JSON.parse((await send(server.url, `/api/v1/${path}`, { method, headers, body: JSON.stringify(body) })).body);
}

const done = async (filter) =>
  (await call(person, 'GET', `audit?${filter}`)).entries
    .map(({ by, action, detail }) => [by, action, detail])
    .reverse();

test('who archived, restored and deleted a task, and nothing for a request that changed nothing', async () => {
  await task('a');
  await call(person, 'PATCH', 'tasks/a', { archived: true });
  await call(script, 'PATCH', 'tasks/a', { archived: true });
  expect(await page('/tasks/a')).toContain('task archived by one@lab.example');
  await run('archive', 'a', '--undo');
  await call(script, 'DELETE', 'tasks/a');
  expect(await done('kind=tasks&id=a')).toEqual([
    [PERSON, 'archived', 'model-a'],
    [ACCOUNT, 'restored', 'model-a'],
    [SCRIPT, 'deleted', 'model-a'],
  ]);
  expect(await page('/audit?action=deleted')).toMatch(/model-a.*ci \(token\)/);
  expect(await page('/audit')).not.toContain('href="/tasks/a"');
  await task('a');
  expect(await page('/tasks/a')).not.toMatch(/(archived|restored|deleted) by/);
});

test('who defined, edited, checked and deleted a gate', async () => {
  await task('b');
  await call(script, 'POST', 'definitions', { gates: { release: GATE } });
  await call(person, 'POST', 'definitions', { gates: { release: GATE } });
  await call(person, 'PUT', 'definitions/gates/release', { ...GATE, title: 'Release' });
  expect(await call(script, 'POST', 'gates/release/checks', { report_id: 'b' })).toMatchObject({ checked_by: SCRIPT });
  expect(await run('gate', 'release', '--report', 'b')).toMatchObject({ checked_by: ACCOUNT });
  expect(await page('/gates/release')).toMatch(/gate edited by one@lab\.example.*by ci \(token\)/);
  expect(await call(person, 'DELETE', 'tasks/b')).toMatchObject({ code: 'conflict' });
  await call(person, 'DELETE', 'definitions/gates/release');
  expect(await done('id=b')).toEqual([]);
  expect(await done('kind=gates')).toEqual([
    [SCRIPT, 'added', null],
    [PERSON, 'edited', 'title'],
    [SCRIPT, 'checked', 'b passed'],
    [ACCOUNT, 'checked', 'b passed'],
    [PERSON, 'deleted', null],
  ]);
});

test('each kind of definition names its editor on its page, and a deleted set is listed', async () => {
  await task('c');
  await call(person, 'POST', 'definitions', {
    goals: { news: { datasets: 'news', decides: 'correct' } },
    metrics: { correct: { description: 'Right answers.' } },
    datasets: { news: { items: 2 } },
    systems: { 'model-c': { family: 'Models' } },
  });
  for (const path of ['/goals/news', '/metrics/correct', '/datasets/news', '/systems/model-c'])
    expect(await page(path), path).toContain('added by one@lab.example');
  await call(script, 'POST', 'sets', { name: 'misses', samples: { id: 'c' } });
  await call(person, 'DELETE', 'sets/misses');
  expect(await done('kind=sets')).toEqual([[PERSON, 'deleted', null]]);
});

test("an uploaded export is its uploader's doing, and cannot add a review under another's name", async () => {
  await task('d');
  await call(person, 'POST', 'reports/d/reviews', { dataset: 'news', item: '0', note: 'Said here.' });
  const file = join(tempFolder(), 'export.jsonl');
  await run('export', file, '--task', 'd');
  const upload = () => cliJson(['import', file, '--to', server.url, '--token', script.authorization.split(' ')[1]]);
  const said = async () => (await run('reviews', 'd')).reviews.map(({ author, note }) => [author, note]).sort();
  await upload();
  expect(await said()).toEqual([[PERSON.name, 'Said here.']]);

  const edited = readFileSync(file, 'utf8')
    .replace('Said here.', 'Never said.')
    .replace(/(?<="author":"one@lab.example","created_at":)\d+/, (time) => String(Number(time) + 1))
    .replace('"metrics":{', '"metrics":{"brought":{"description":"From a file."},')
    .replace(',}', '}');
  writeFileSync(file, edited);
  await upload();
  await upload();
  expect(await said()).toEqual([
    [`${PERSON.name} (uploaded by ci)`, 'Never said.'],
    [PERSON.name, 'Said here.'],
  ]);
  expect(await done('id=brought')).toEqual([[SCRIPT, 'added', null]]);
});

test('a backup and a copy keep every entry and every rule', async () => {
  await task('e');
  await call(person, 'DELETE', 'tasks/e');
  const [backup, copy] = [join(tempFolder(), 'backup.db'), await testLocation()];
  await run('backup', backup);
  await cliJson(['copy', '--from', backup, '--to', copy]);
  const audit = await cliJson(['audit', '--db', copy]);
  expect(audit.entries[0]).toMatchObject({ by: PERSON, action: 'deleted', id: 'e' });
  expect(audit).toEqual(await call(person, 'GET', 'audit'));
  expect((await cliJson(['access', 'list', '--db', copy])).rules).toEqual([{ who: PERSON.name, role: 'write' }]);
});

test('a change that cannot be recorded is not made', async () => {
  const store = await testStore();
  await task('f', store);
  await store.write((tx) => tx.run(sql`drop table audit_entries`));
  await expect(archiveTask(store, 'f', true)).rejects.toThrow();
  await expect(deleteTask(store, 'f')).rejects.toThrow();
  expect(await store.all(sql`select id, archived from tasks`)).toEqual([{ id: 'f', archived: 0 }]);
});

test("a secret in an old task's name goes with the task", async () => {
  const store = await testStore();
  await task('g', store);
  await store.write((tx) => tx.run(sql`update tasks set system = 'https://user:invented-word@models.test/7b'`));
  await archiveTask(store, 'g', true);
  await deleteTask(store, 'g');
  expect(await storedText(store)).toContain('models.test/7b');
  expect(await storedText(store)).not.toContain('invented-word');
});
