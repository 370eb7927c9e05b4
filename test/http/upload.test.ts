import { once } from 'node:events';
import { readdirSync, utimesSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { writeTree } from '../support/importing';
import { cliJson, runCli, startDemo, startServer, tempFolder } from '../support/processes';
import { importTree, testStore } from '../support/store';
import { zipOf } from '../support/zip';

const table = (system: string) => `system,dataset,item,correct\n${system},news,1,1\n${system},news,2,0\n`;
const MARCH = Date.UTC(2026, 2, 1, 12, 0, 0, 7);

/** A server over a new store, with a temporary folder of its own. */
async function serving(args: string[] = []) {
  const db = await testStore();
  const temp = tempFolder();
  const server = await startServer({ db: db.location, args, env: { TMPDIR: temp } });
  onTestFinished(() => server.stop());
  const uploads = () => readdirSync(temp).filter((name) => name.startsWith('steelyard-upload'));
  return { db, url: server.url, uploads };
}

function post(url: string, files: [string, string | Uint8Array][], options = {}, query = '') {
  const body = new FormData();
  body.append('options', JSON.stringify(options));
  for (const [path, content] of files) {
    body.append('path', path);
    body.append('modified', String(MARCH));
    body.append('files', new Blob([content]), 'file');
  }
  return fetch(`${url}/api/v1/imports${query}`, { method: 'POST', body });
}

const eventsOf = async (response: Response) =>
  (await response.text())
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const tasksAt = async (url: string) => (await (await fetch(`${url}/api/v1/tasks`)).json()).tasks;

test('an upload imports files and zips as the command would, with progress, and leaves no file behind', async () => {
  const { db, url, uploads } = await serving();
  const zip = zipSync({ 'inner/b.csv': strToU8(table('zipped')), 'notes.md': strToU8('Hello') });
  const events = await eventsOf(
    await post(url, [
      ['结果/a "1".csv', table('plain')],
      ['runs.zip', zip],
      ['bad.zip', 'no zip'],
    ]),
  );
  expect(events[0]).toMatchObject({ type: 'progress', name: '结果/a "1".csv', index: 1, sources: 3 });
  const { result } = events.at(-1);
  expect(result).toMatchObject({
    ok: false,
    added: [{ system: 'plain' }, { system: 'zipped' }],
    skipped: [
      { name: 'bad.zip', failed: true },
      { name: 'runs/notes.md', failed: false },
    ],
  });
  expect((await getReport(db, result.added[0].id)).started_at).toBe(new Date(MARCH).toISOString());
  expect((await importTree(db, { 'a.csv': table('plain') })).added).toEqual([]);
  expect(uploads()).toEqual([]);
});

test('a preview says how columns are read and stores nothing; choices apply to one table', async () => {
  const { url, uploads } = await serving();
  const files = [
    ['odd.csv', 'Engine;Q;Grade;api_key\nfast;1;0,5;MARKER\n'],
    ['text.csv', `${table('a')}a,news,3,maybe\n`],
  ];
  const preview = async (options) => (await post(url, files, options, '?preview=1')).json();
  const first = await preview({});
  expect(first.sources).toMatchObject([{ name: 'text.csv', problem: expect.stringContaining('row 4') }]);
  expect(first.skipped[0].table).toMatchObject({
    columns: [{ label: 'Engine', use: 'setting' }, { use: 'metric' }, { name: 'grade', use: 'metric' }, { use: 'tag' }],
    rows: [['fast', '1', '0,5', '[redacted]']],
  });
  const second = await preview({ tables: { 'odd.csv': { dataset: 'd', map: { system: 'Engine', item: 'Q' } } } });
  expect(second.sources[0].contents).toEqual({ tasks: 1, samples: 1, systems: ['fast'], datasets: ['d'] });
  expect(await tasksAt(url)).toEqual([]);
  expect(uploads()).toEqual([]);
});

test('a name cannot lead outside the upload, and bad requests get their cause', async () => {
  const { url, uploads } = await serving();
  const outside = writeTree({ 'a.csv': table('outside') });
  const refusal = async (sent: Promise<Response>) => {
    const response = await sent;
    expect(response.status).toBe(400);
    return (await response.json()).error;
  };
  for (const name of ['../a.csv', 'x/../../a.csv', '..\\a.csv', join(outside, 'a.csv')]) {
    expect(await refusal(post(url, [[name, table('a')]]))).toContain('leads outside the upload');
  }
  expect(await refusal(post(url, [['a\0.csv', 'x']]))).toContain('control character');
  expect(
    await refusal(
      post(url, [
        ['a.csv', 'x'],
        ['a.csv/b.csv', 'x'],
      ]),
    ),
  ).toContain('Two files');
  expect(await refusal(post(url, []))).toContain('no file');
  expect(await refusal(post(url, [['a.csv', 'x']], { paths: [outside] }))).toContain('paths');
  expect(await refusal(post(url, [['a.csv', 'x']], { tz: 'Mars' }))).toContain('not a time zone');
  expect(await refusal(fetch(`${url}/api/v1/imports`, { method: 'POST', body: outside }))).toContain('multipart');

  const escaping = zipOf([{ name: '../a.csv', content: table('a') }]);
  const swelling = zipOf([{ name: 'a.csv', content: table('a'), statedSize: 2 ** 35 }], 'deflate', true);
  const { result } = (
    await eventsOf(
      await post(url, [
        ['a.zip', escaping],
        ['b.zip', swelling],
      ]),
    )
  ).at(-1);
  expect(result.skipped.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('relative path'),
    expect.stringContaining('limit of 16 GiB'),
  ]);
  expect(await tasksAt(url)).toEqual([]);
  expect(readdirSync(outside)).toEqual(['a.csv']);
  expect(uploads()).toEqual([]);
});

test('an upload that breaks off, or is too large, leaves nothing', async () => {
  const { url, uploads } = await serving();
  const begin = (headers = {}) => {
    const sending = request(`${url}/api/v1/imports`, {
      method: 'POST',
      headers: { 'content-type': 'multipart/form-data; boundary=b', ...headers },
    });
    sending.on('error', () => {});
    sending.write(`--b\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\n${table('a')}`);
    return sending;
  };
  const broken = begin();
  await vi.waitFor(() => expect(uploads()).toHaveLength(1), 20_000);
  broken.destroy();
  await vi.waitFor(() => expect(uploads()).toEqual([]), 20_000);

  const huge = begin({ 'content-length': 2 ** 35 });
  expect((await once(huge, 'response'))[0].statusCode).toBe(413);
  huge.destroy();
  expect(await tasksAt(url)).toEqual([]);
});

test('import --to sends only results, with their times and flags, and needs a write token', async () => {
  const { db, url } = await serving(['--public-url', 'http://steelyard.test']);
  const tokenFor = async (role) =>
    (await cliJson(['token', 'create', role, '--role', role, '--db', db.location])).token;
  const rows = Array.from({ length: 50_000 }, (_, at) => `a,${at},1,${'text '.repeat(20)}\n`).join('');
  const folder = writeTree({ 'deep/a.csv': `engine,item,correct,output\n${rows}`, '.env': 'KEY=1' });
  utimesSync(join(folder, 'deep/a.csv'), 0, new Date('2026-03-01T12:00Z'));
  const args = ['import', folder, '--to', url, '--dataset', 'news', '--map', 'system=engine'];

  expect(await runCli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('STEELYARD_TOKEN') });
  expect(await runCli([...args, '--token', await tokenFor('read')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('403'),
  });
  const env = { STEELYARD_TOKEN: await tokenFor('write') };
  const cwd = tempFolder();
  const result = await cliJson(args, { env, cwd });
  expect(result).toMatchObject({
    added: [{ system: 'a', samples: 50_000 }],
    skipped: [{ name: join(folder, '.env') }],
  });
  expect((await getReport(db, result.added[0].id)).started_at).toBe('2026-03-01T12:00:00.000Z');
  expect(await cliJson(args, { env, cwd })).toMatchObject({ added: [], unchanged: result.added });
  expect(readdirSync(cwd)).toEqual([]);

  const bad = writeTree({ 'a.csv': `${table('a')}a,news,3,maybe\n` });
  expect(await runCli(['import', bad, '--to', url], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('row 4'),
  });
});

test('the demo takes no upload', async () => {
  const demo = await startDemo();
  onTestFinished(() => demo.stop());
  const response = await post(demo.url, [['a.csv', table('a')]]);
  expect([response.status, (await response.json()).error]).toEqual([403, expect.stringContaining('steelyard serve')]);
});
