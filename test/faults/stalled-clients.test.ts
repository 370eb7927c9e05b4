import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '@/lib/domain/limits';
import { listen } from '@/lib/http/server/listener';
import { onPostgres } from '../support/postgres';
import { cliJson, spawnCli, startServer, tempFolder } from '../support/processes';
import { api, longTable } from '../support/pushing';
import { testLocation } from '../support/store';

const begin = (url, options = {}) => request(url, { agent: false, ...options }).on('error', () => {});
const answerTo = async (sent) => (await once(sent, 'response'))[0];

describe('time-outs', () => {
  const PATIENCE_MS = 1000;
  const LARGE = Buffer.alloc(2 ** 26);

  async function serving(handle) {
    const seconds = PATIENCE_MS / 1000;
    const listener = await listen('127.0.0.1', 0, handle, { sendingSeconds: seconds, readingSeconds: seconds });
    onTestFinished(listener.abort);
    return listener.url;
  }
  const echo = (request, response) => text(request).then(response.end.bind(response), () => {});

  test('a body that stops gets 408', async () => {
    const sent = begin(await serving(echo), { method: 'POST' });
    sent.write('half');
    const answer = await answerTo(sent);
    expect([answer.statusCode, JSON.parse(await text(answer)).code]).toEqual([408, 'timed_out']);
  });

  test('a body that trickles arrives', async () => {
    const sent = begin(await serving(echo), { method: 'POST' });
    for (let piece = 0; piece < 20; piece++, await sleep(PATIENCE_MS / 10)) sent.write('x');
    expect(await text(await answerTo(sent.end()))).toHaveLength(20);
  });

  test('a client is not blamed for a server that is slow to read or to answer', async () => {
    const url = await serving(async (request, response) => {
      const { length } = await sleep(1.5 * PATIENCE_MS).then(() => buffer(request));
      response.end(await sleep(1.5 * PATIENCE_MS, String(length)));
    });
    expect(await text(await answerTo(begin(url, { method: 'POST' }).end(LARGE)))).toBe(String(LARGE.length));
  });

  test('a reader that stops is dropped, and a slow one gets everything', async () => {
    const closed = [];
    const url = await serving((request, response) => response.end(LARGE).on('close', () => closed.push(request.url)));
    const [stopped, slow] = await Promise.all(['/stopped', '/slow'].map((path) => answerTo(begin(url + path).end())));
    let bytes = 0;
    for await (const piece of slow) {
      if ((bytes + piece.length) >> 20 > bytes >> 20) await sleep(PATIENCE_MS / 25);
      bytes += piece.length;
    }
    expect(bytes).toBe(LARGE.length);
    await vi.waitFor(() => expect(closed).toContain('/stopped'), 20_000);
    await expect(buffer(stopped)).rejects.toThrow('aborted');
  });
});

describe('on a store that is larger than the buffers on the way', () => {
  const SAMPLES = 6000;
  let server;
  beforeAll(async () => {
    const [file, db] = [join(tempFolder(), 'scores.jsonl'), await testLocation()];
    writeFileSync(file, longTable(SAMPLES));
    await cliJson(['import', file, '--system', 'arm', '--db', db]);
    server = await startServer({ db });
  });
  afterAll(() => server.stop('SIGKILL'));

  async function exporting() {
    const answer = await answerTo(begin(`${server.url}/api/v1/export`).end());
    onTestFinished(() => answer.destroy());
    return answer;
  }
  const samplesIn = (exported) => exported.match(/^\{"type":"sample"/gm).length;

  test('a paused export does not keep the log in use, and is whole when it goes on', async () => {
    const paused = await exporting();
    // Deleting empties the log, unless a reader still needs it.
    async function logAfterDeleting() {
      await api(server.url).start('passing');
      await fetch(`${server.url}/api/v1/tasks/passing`, { method: 'DELETE' });
      return statSync(`${server.db}-wal`).size;
    }
    if (!onPostgres) await expect.poll(logAfterDeleting, { timeout: 60_000 }).toBe(0);
    const exported = await text(paused);
    expect(samplesIn(exported)).toBe(SAMPLES);
    expect(exported).toMatch(/\{"type":"end",.*\n$/);
  });

  test('at the limit, a paused export gives way to a new one, and does not look whole', async () => {
    const paused = Promise.all(Array.from({ length: LIMITS.concurrentExports }, exporting));
    const status = async () => (await fetch(`${server.url}/api/v1/export`, { method: 'HEAD' })).status;
    await expect.poll(status, { timeout: 30_000 }).toBe(429);
    await expect.poll(status, { timeout: 60_000, interval: 500 }).toBe(200);
    const ends = await Promise.allSettled((await paused).map((answer) => finished(answer.resume())));
    expect(ends.filter(({ status }) => status === 'rejected')).toHaveLength(1);
  });

  test('half-sent uploads keep no other out', async () => {
    const headers = { 'content-type': 'multipart/form-data; boundary=b', expect: '100-continue' };
    const opening =
      '--b\r\nContent-Disposition: form-data; name="files"; filename="a.csv"\r\n\r\nsystem,dataset,item,correct\n';
    const uploads = [];
    while (uploads.length <= LIMITS.concurrentUploads) {
      const sent = begin(`${server.url}/api/v1/imports`, { method: 'POST', headers });
      onTestFinished(() => sent.destroy());
      await once(sent, 'continue');
      sent.write(opening);
      uploads.push(sent);
    }
    const last = await answerTo(uploads.at(-1).end('late,news,1,1\n\r\n--b--\r\n'));
    expect(await text(last)).toContain('"system":"late"');
  });

  test.each(['backup', 'export'])('a killed %s leaves no file', async (command) => {
    const folder = tempFolder();
    const running = spawnCli([command, join(folder, 'copy'), '--db', server.db]);
    await vi.waitFor(() => expect(readdirSync(folder)).not.toEqual([]), { timeout: 60_000, interval: 1 });
    await running.stop('SIGKILL');
    // The command may have been the quicker, and then its file is whole.
    await vi.waitFor(() => expect(readdirSync(folder).filter((name) => name !== 'copy')).toEqual([]), 20_000);
  });

  test('a backup removes the drafts that a stopped machine left, and no other file', async () => {
    const folder = tempFolder();
    const ended = spawnSync('true').pid;
    const [old, own, recent, foreign] = ['a.steelyard-1', `copy.steelyard-${ended}`, 'b.steelyard-3', 'c.4'].map(
      (name) => join(folder, `${name}.partial`),
    );
    for (const file of [old, own, `${own}-journal`, recent, foreign]) writeFileSync(file, '');
    for (const file of [old, foreign]) utimesSync(file, 0, 0);
    await cliJson(['backup', join(folder, 'copy'), '--db', server.db]);
    expect([old, own, `${own}-journal`, recent, foreign].filter(existsSync)).toEqual([recent, foreign]);
  });
});
