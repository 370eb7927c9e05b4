import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { send } from '../support/http';
import { writeTree } from '../support/importing';
import { cliJson, runCli, startDemo, startServer, tempFolder } from '../support/processes';

const table = (system) => `system,dataset,item,correct\n${system},quiz,1,1\n${system},quiz,2,0\n`;
const json = async (url) => (await fetch(url)).json();
const systems = async ({ url }) => (await json(`${url}/api/v1/tasks`)).tasks.map((task) => task.system).sort();
const startTask = ({ url }) =>
  send(url, '/api/v1/tasks/t', { method: 'PUT', body: '{"system":"m","datasets":[{"name":"quiz"}]}' });

async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

/** A batch whose request has reached the server, and whose body has not. */
async function unfinishedBatch(server) {
  await startTask(server);
  const batch = request(`${server.url}/api/v1/tasks/t/samples`, {
    method: 'POST',
    headers: { expect: '100-continue' },
  });
  await once(batch, 'continue');
  return batch;
}

test('paths are imported before serving, and a bad file among good ones is only reported', async () => {
  const folder = writeTree({ 'good.csv': table('good'), 'bad.csv': `${table('bad')}bad,quiz,2,1\n` });
  const server = await started(startServer({ args: [folder] }));
  expect(await systems(server)).toEqual(['good']);
  expect(server.output.stderr).toMatch(/Not imported: .*bad\.csv/);
});

test('the flags that an import error advises work when serving', async () => {
  const folder = writeTree({ 'mine.csv': 'engine,item,correct\nfast,1,1\nfast,2,0\n' });
  const server = await started(startServer({ args: [folder, '--dataset', 'quiz', '--map', 'system=engine'] }));
  expect(await systems(server)).toEqual(['fast']);
});

test('--watch imports what is there and what comes later', async () => {
  const folder = writeTree({ 'a.csv': table('early') });
  const server = await started(startServer({ args: [folder, '--watch'] }));
  expect(await systems(server)).toEqual(['early']);
  writeFileSync(join(folder, 'b.csv'), table('late'));
  await expect.poll(() => systems(server), { timeout: 40_000 }).toEqual(['early', 'late']);
  expect(await server.stop()).toMatchObject({ code: 0 });
});

test('an upload lands in a store that was named by a relative path', async () => {
  const server = await started(startServer({ db: './mine.db', cwd: tempFolder() }));
  await cliJson(['import', writeTree({ 'a.csv': table('uploaded') }), '--to', server.url]);
  expect(await systems(server)).toEqual(['uploaded']);
});

test('--tz is the zone of the pages', async () => {
  const server = await started(startServer({ args: [writeTree({ 'a.csv': table('m') }), '--tz', 'Pacific/Chatham'] }));
  expect((await send(server.url, '/tasks')).body).toContain('Pacific/Chatham');
});

test.each([
  [['--port', '70000'], 'A port is a number'],
  [['--host', ''], 'Name an address'],
  [['--public-url', 'steelyard.test'], 'as in the browser'],
  [['--public-url', 'https://steelyard.test/evals/?tab=list'], 'with no query'],
  [['--public-url', 'https://steelyard.test/evals;v=2/'], 'may not hold a semicolon'],
  [['--tz', 'Mars/Olympus'], 'is not a time zone'],
  [['--watch'], 'needs a file or folder'],
  [['missing-folder'], 'missing-folder'],
  [['missing-folder', '--watch'], 'missing-folder'],
  [['.'], 'Nothing could be imported'],
  [['--db', 'no/such/folder.db'], 'its folder does not exist'],
])('serve %j exits 2 and says why', async (args, cause) => {
  const { code, stderr } = await runCli(['serve', '--port', '0', ...args], { cwd: tempFolder() });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(code).toBe(2);
});

test('a port in use gets a clear message, before any store is made', async () => {
  const { port } = new URL((await started(startServer())).url);
  const cwd = tempFolder();
  const { code, stderr } = await runCli(['serve', '--port', port], { cwd });
  expect(stderr).toContain(`Port ${port} is already in use`);
  expect([code, readdirSync(cwd)]).toEqual([2, []]);
});

test('SIGTERM finishes the request in flight, and leaves the whole store in one file', async () => {
  const server = await started(startServer());
  const batch = await unfinishedBatch(server);
  const ended = server.stop();
  await server.printed(/Stopping/);
  const [response] = await once(batch.end('{"dataset":"quiz","item":"1","scores":{"correct":1}}\n'), 'response');
  expect(response.statusCode).toBe(200);
  expect(await ended).toMatchObject({ code: 0 });
  expect(readdirSync(dirname(server.db))).toEqual(['steelyard.db']);
  expect((await cliJson(['report', 't', '--db', server.db])).coverage).toMatchObject([{ recorded: 1 }]);
});

test('a second signal does not wait', async () => {
  const server = await started(startServer());
  (await unfinishedBatch(server)).on('error', () => {});
  const signals = setInterval(() => server.stop(), 200);
  expect(await server.ended.finally(() => clearInterval(signals))).toMatchObject({ code: 130 });
});

test("the demo takes no one's data, never opens the user's store and leaves nothing behind", async () => {
  const [cwd, temp] = [tempFolder(), tempFolder()];
  const demo = await started(startDemo([], { cwd, env: { TMPDIR: temp, STEELYARD_DB: 'mine.db' } }));
  expect((await systems(demo)).length).toBeGreaterThan(10);
  expect((await startTask(demo)).body).toMatch(/demo/i);
  const [folder] = readdirSync(temp).filter((name) => name.startsWith('steelyard-demo-'));
  expect(await demo.stop()).toMatchObject({ code: 0 });
  expect([readdirSync(cwd), existsSync(join(temp, folder))]).toEqual([[], false]);
});
