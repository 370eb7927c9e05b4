import { afterAll, beforeAll, expect, test } from 'vitest';
import { send } from '../../support/http';
import { startServer } from '../../support/processes';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

const status = async (path, options) => (await send(server.url, path, options)).status;
const put = (id, headers) =>
  status(`/api/v1/tasks/${id}`, { method: 'PUT', headers, body: '{"system":"m","datasets":[{"name":"quiz"}]}' });

test('on loopback there is no login and no token', async () => {
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(server.output.stdout).not.toContain('sy_');
  for (const host of ['localhost', 'localhost:8080', '127.0.0.1:1', '[::1]:3000']) {
    expect(await status('/tasks', { headers: { host } }), host).toBe(200);
  }
  expect((await send(server.url, '/login')).headers.location).toBe('/');
});

test.each(['other.test', 'localhost.other.test', '127.0.0.1.other.test', 'other.test:80@localhost', '0.0.0.0'])(
  'the Host %s is refused',
  async (host) => {
    for (const path of ['/', '/api/v1/tasks']) expect(await status(path, { headers: { host } })).toBe(403);
  },
);

test.each([
  ['a proxy', { 'x-forwarded-for': '192.0.2.7' }],
  ["Jupyter's proxy at localhost", { host: 'localhost:8888', 'x-forwarded-prefix': '/proxy/3000' }],
])('a request through %s is refused, with the flag that shares the server', async (_, headers) => {
  const answer = await send(server.url, '/api/v1/tasks', { headers });
  expect(answer.status).toBe(403);
  expect(JSON.parse(answer.body).error).toContain('--public-url');
});

test('a write from a foreign origin is refused and stores nothing', async () => {
  for (const origin of ['http://other.test', 'http://127.0.0.1:1', 'null'])
    expect(await put('foreign', { origin })).toBe(403);
  expect(await put('foreign', { 'sec-fetch-site': 'cross-site' })).toBe(403);
  expect(await status('/api/v1/reports/foreign')).toBe(404);
  expect(await put('own', { origin: server.url })).toBeLessThan(300);
  expect(await put('script', {})).toBeLessThan(300);
});

test('a request to upgrade the connection meets the same guard', async () => {
  await status('/tasks');
  expect(await status('/tasks', { headers: { host: 'other.test', connection: 'upgrade', upgrade: 'websocket' } })).toBe(
    403,
  );
});

test.each(['/tasks', '/nowhere'])('%s runs only scripts that carry the nonce of its own response', async (path) => {
  const [first, second] = [await send(server.url, path), await send(server.url, path)];
  const nonceOf = ({ headers }) => /script-src 'self' 'nonce-([\w-]+)'$/.exec(headers['content-security-policy'])[1];
  expect(nonceOf(first)).not.toBe(nonceOf(second));
  const inline = first.body.match(/<script(?![^>]*src=)[^>]*>/g);
  expect(new Set(inline)).toEqual(new Set([`<script nonce="${nonceOf(first)}">`]));
  expect(first.headers).toMatchObject({ 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' });
  expect(first.headers['cache-control']).toContain('no-store');
});

test.each([
  '/_next/image?url=%2Ficon.svg&w=64&q=75',
  '/x/../_next/image?url=%2Ficon.svg&w=64&q=75',
  '/_next/static/../BUILD_ID',
  '/_next/static/..%2f..%2fpackage.json',
  '/_next/static/%',
  '/package.json',
  '/__nextjs_source-map?filename=package.json',
])('%s reads nothing from the disk', async (path) => {
  expect(await status(path)).toBe(404);
});

test.each(['keep.rsc', 'keep.json', 'keep.segments'])('deleting %s leaves the task "keep"', async (id) => {
  await put('keep', {});
  await put(id, {});
  expect((await send(server.url, `/tasks/${id}`)).body).toContain(`<title>${id}`);
  expect(await status(`/api/v1/tasks/${id}`, { method: 'DELETE' })).toBe(200);
  expect([await status(`/api/v1/tasks/${id}`), await status('/api/v1/tasks/keep')]).toEqual([404, 200]);
});

test('a small batch is answered alike whether or not it passes through Next', async () => {
  const line = (item, correct) => JSON.stringify({ dataset: 'quiz', item, scores: { correct } });
  const bodies = [line('a', 1), line('a', 1), line('a', 0), line('b', 'high'), '{', '', Buffer.of(0xff)];
  async function answers(id, query) {
    await put(id);
    const all = [];
    for (const [to, body] of [...bodies.map((body) => [id, body]), ['absent', line('a', 1)]]) {
      const answer = await send(server.url, `/api/v1/tasks/${to}/samples${query}`, { method: 'POST', body });
      all.push([answer.status, answer.headers['content-type'], answer.body.replace(decodeURIComponent(id), 'ID')]);
    }
    return all;
  }
  const direct = await answers('one%2F%E5%AD%97', '');
  expect(direct.map(([code]) => code)).toEqual([200, 200, 409, 400, 400, 200, 400, 404]);
  expect(direct).toEqual(await answers('two%2F%E5%AD%97', '?format=json'));
});
