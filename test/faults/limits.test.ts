import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '@/lib/domain/limits';
import { cliJson, runCli, startServer, tempFolder } from '../support/processes';
import { api } from '../support/pushing';
import { sqliteLocation } from '../support/store';

/** With the test's time limit, this caps what a refusal may cost. */
const env = { NODE_OPTIONS: '--max-old-space-size=256' };
const ROW = '{"system":"arm","dataset":"news","item":"0","correct":1}\n';
const row = (members) => `${ROW}{"system":"arm","dataset":"news","item":"1",${members}}\n`;
const manyMetrics = Array.from({ length: 20 * LIMITS.metricsPerTask }, (_, at) => `"m${at}":1`).join();
const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

test.each([
  ['a file', (file) => [writeFileSync(file, ROW.repeat(2000)), truncateSync(file, LIMITS.fileBytes + 1)]],
  [
    'a line',
    (file) => [writeFileSync(file, ROW.repeat(2000)), appendFileSync(file, Buffer.alloc(LIMITS.lineBytes + 1, 'x'))],
  ],
  ['nesting', (file) => writeFileSync(file, row(`"input":${deep}`))],
  ['metrics', (file) => writeFileSync(file, row(manyMetrics))],
  ['a name', (file) => writeFileSync(file, row(`"${'m'.repeat(LIMITS.nameLength + 1)}":1`))],
])('an import past the limit on %s is refused, and stores nothing', async (_, write) => {
  const [file, db] = [join(tempFolder(), 'scores.jsonl'), sqliteLocation()];
  write(file);
  const { code, stderr } = await runCli(['import', file, '--db', db], { env });
  expect(stderr).toMatch(/scores\.jsonl.*limit of/);
  expect(code).toBe(2);
  expect((await cliJson(['tasks', '--db', db])).tasks).toEqual([]);
});

let server;
beforeAll(async () => {
  server = await startServer({ env });
  await api(server.url).start('task');
});
afterAll(() => server.stop());

test.each([
  ['a request', 'PUT', 'other', () => Buffer.alloc(LIMITS.requestBytes + 1, ' ')],
  [
    'a batch of unstated size',
    'POST',
    'task/samples',
    () => new Blob([Buffer.alloc(LIMITS.batchBytes + 1, '\n')]).stream(),
  ],
  ['nesting', 'POST', 'task/samples', () => `{"dataset":"news","item":"1","scores":{},"input":${deep}}`],
  ['metrics', 'POST', 'task/samples', () => `{"dataset":"news","item":"1","scores":{${manyMetrics}}}`],
])('a push past the limit on %s is refused, and the server carries on', async (_, method, path, body) => {
  const response = await fetch(`${server.url}/api/v1/tasks/${path}`, { method, body: body(), duplex: 'half' });
  expect([response.status, (await response.json()).error]).toEqual([413, expect.stringContaining('limit of')]);
  expect((await api(server.url).get('reports/task')).coverage[0].recorded).toBe(0);
});

test('300 items with outputs of 2 MB go in and come out in bounded memory', { timeout: 180_000 }, async () => {
  const [file, db] = [join(tempFolder(), 'scores.jsonl'), sqliteLocation()];
  const output = 'word '.repeat(400_000);
  for (let item = 0; item < 300; item++)
    appendFileSync(file, `${JSON.stringify({ system: 'arm', dataset: 'news', item, output, correct: 0 })}\n`);
  const { added } = await cliJson(['import', file, '--db', db], { env });
  const command = ['bash', '-c', 'set -o pipefail; "$@" | wc -l', '-', process.execPath, 'dist/steelyard.js'];
  const { code, stdout } = await runCli(['failures', added[0].id, '--format', 'jsonl', '--db', db], { env, command });
  expect([code, stdout.trim()]).toEqual([0, '300']);
});
