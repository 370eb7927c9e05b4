import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { isShared } from '@/lib/http/server/origin';
import { appRoutes } from '../../support/app-routes';
import { bearer, send, signIn } from '../../support/http';
import { cliJson, runCli, startServer, tempFolder } from '../../support/processes';
import { signInAs, startProvider } from '../../support/provider';

const PUBLIC_URL = 'https://steelyard.test';
const SHARE = ['--public-url', PUBLIC_URL];
const TOKEN = /sy_\w+/g;
const WRITES = ['POST', 'PUT', 'PATCH', 'DELETE'];
const CLOSED = appRoutes().filter(({ path }) => path !== '/api/v1/health' && path !== '/login');
const TASK = JSON.stringify({ system: 'private-model', datasets: [{ name: 'quiz' }] });

let servers;
let url;
let provider;
/** A third server on the store, with sign-in by name. */
let named;
let db;
let writer;
let reader;
const newToken = (name, role) => cliJson(['token', 'create', name, '--role', role, '--db', db]);
const printedTokens = ({ output }) => (output.stdout + output.stderr).match(TOKEN) ?? [];

beforeAll(async () => {
  db = join(tempFolder(), 'team.db');
  servers = await Promise.all([1, 2].map(() => startServer({ db, args: SHARE })));
  url = servers[0].url;
  provider = await startProvider([`${PUBLIC_URL}/`]);
  named = await startServer({ db, ...provider.serving(PUBLIC_URL) });
  [writer] = servers.flatMap(printedTokens);
  reader = (await newToken('reader', 'read')).token;
  expect(
    (await send(url, '/api/v1/tasks/x', { method: 'PUT', headers: bearer(writer), body: TASK })).status,
  ).toBeLessThan(300);
});
afterAll(() => Promise.all([...servers, named, provider].map((server) => server.stop())));

test('any host beyond loopback makes a server shared', () => {
  for (const host of ['0.0.0.0', '::', '', '192.0.2.7', '127.0.0.1.example', 'evals'])
    expect(isShared({ host })).toBe(true);
  for (const host of ['127.0.0.1', '127.0.0.2', '::1', 'localhost']) expect(isShared({ host })).toBe(false);
});

test('the first token is shown once, though two servers start together and one starts later', async () => {
  const later = await startServer({ db, args: SHARE });
  await later.stop();
  expect([...servers, later].flatMap(printedTokens)).toHaveLength(1);
});

const FORGED = { 'x-steelyard-role': 'write', 'x-steelyard-name': 'other', 'x-steelyard-via': 'sign-in' };

/** The cookie of someone who signs in by name, as `ACCOUNT@lab.example`. With no role, no rule lets them in. */
async function signedInAs(role, account = role) {
  provider.accounts.set(account, { email: `${account}@lab.example`, email_verified: true });
  if (role) await cliJson(['access', 'allow', `${account}@lab.example`, '--role', role, '--db', db]);
  return (await signInAs(named.url, account)).cookie();
}

/** The three ways to come with a role: a bearer token, a pasted one, and a sign-in by name. */
async function waysIn(role, tokenName) {
  const { token } = await newToken(tokenName, role);
  return [
    { name: tokenName, headers: bearer(token) },
    { name: tokenName, headers: { ...FORGED, cookie: (await signIn(url, token)).cookie } },
    { name: `${role}@lab.example`, headers: { ...FORGED, cookie: await signedInAs(role) } },
  ];
}

test('no page or route answers without access', async () => {
  expect(CLOSED.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['/', '/tasks', '/audit', '/api/v1/tasks', '/api/v1/audit']),
  );
  const withdrawn = await signedInAs('write', 'withdrawn');
  await cliJson(['access', 'remove', 'withdrawn@lab.example', '--db', db]);
  const strangers = [
    ['no token', url, {}],
    ['not signed in', named.url, FORGED],
    ['turned away', named.url, { cookie: await signedInAs(null, 'guest') }],
    ['withdrawn', named.url, { cookie: withdrawn }],
    ['at a server without sign-in', url, { cookie: await signedInAs('write') }],
  ];
  for (const [who, server, headers] of strangers) {
    for (const { example } of CLOSED) {
      for (const method of ['GET', 'HEAD', 'OPTIONS', ...WRITES]) {
        expect((await send(server, example, { method, headers })).status, `${who}: ${method} ${example}`).toBe(401);
      }
      expect((await send(server, example, { headers: { ...headers, rsc: '1' } })).status, example).toBe(401);
      const browser = await send(server, example, { headers: { ...headers, accept: 'text/html' } });
      expect(browser).toMatchObject({ status: 303, body: '' });
      expect(browser.headers.location).toBe(`/login?next=${encodeURIComponent(example)}`);
    }
  }
});

test('the way to the provider takes only GET, and is closed where there is none', async () => {
  for (const path of ['/login/start', '/login/callback']) {
    expect((await send(url, path)).status).toBe(401);
    for (const method of WRITES) expect((await send(named.url, path, { method })).status).toBe(401);
    expect((await send(named.url, `${path}/x`)).status).toBe(401);
  }
});

test('the role read reads, and writes nowhere', async () => {
  for (const { headers } of await waysIn('read', 'looker')) {
    expect((await send(named.url, '/tasks', { headers })).body).toContain('private-model');
    for (const { example } of CLOSED) {
      for (const method of WRITES) {
        expect((await send(named.url, example, { method, headers })).status, `${method} ${example}`).toBe(403);
      }
    }
  }
});

test('the role review reads and reviews under its own name, and writes nowhere else', async () => {
  const sample = { dataset: 'quiz', item: '1' };
  const body = JSON.stringify({ ...sample, scores: { correct: 0 } });
  await send(url, '/api/v1/tasks/x/samples', { method: 'POST', headers: bearer(writer), body });
  for (const [way, { name, headers }] of (await waysIn('review', 'Prüfung 1')).entries()) {
    const note = `way ${way}`;
    for (const { example } of CLOSED) {
      for (const method of WRITES) {
        const isReview = method === 'POST' && example === '/api/v1/reports/x/reviews';
        const line = isReview ? JSON.stringify({ ...sample, note }) : undefined;
        const { status } = await send(named.url, `${example}?author=other`, { method, headers, body: line });
        expect(status, `${method} ${example}`).toBe(isReview ? 200 : 403);
      }
    }
    const { reviews } = JSON.parse((await send(named.url, '/api/v1/reports/x/reviews', { headers })).body);
    expect(reviews.filter((review) => review.note === note)).toMatchObject([{ author: name }]);
  }
});

test('the health check and the login page are open, and show nothing that is stored', async () => {
  expect(await send(url, '/api/v1/health')).toMatchObject({ status: 200, body: '{"status":"ok"}' });
  const login = await send(url, '/login');
  expect(login.status).toBe(200);
  expect(login.body).not.toContain('private-model');
  for (const [asset] of login.body.matchAll(/\/_next\/static\/[^"\\]+/g))
    expect((await send(url, asset)).status, asset).toBe(200);
});

test.each([
  '/login/../api/v1/tasks',
  '/api/v1/health/../tasks',
  '/api/v1/health/%2e%2e/tasks',
  '/_next/static/../../api/v1/tasks',
  '/_next/data/x/tasks.json',
  '//api/v1/tasks',
  '/tasks?/login',
  '/login#/../api/v1/tasks',
  '/login%2f..%2fapi/v1/tasks',
  '/login\\..\\api/v1/tasks',
  '/api/v1/health/',
])('an open path does not open %s', async (path) => {
  expect([401, 404]).toContain((await send(url, path)).status);
});

test('the cookie is safe, works on another server, and dies on sign-out', async () => {
  const { status, headers, cookie } = await signIn(url, ` ${writer}\n`, {
    next: '/tasks?q=a',
    headers: { origin: PUBLIC_URL },
  });
  expect([status, headers.location]).toEqual([303, '/tasks?q=a']);
  expect(headers['set-cookie'][0]).toMatch(
    /^__Host-steelyard_session=\w+; Path=\/; Max-Age=\d+; HttpOnly; SameSite=Lax; Secure$/,
  );
  expect(cookie).not.toContain(writer);
  expect((await send(servers[1].url, '/api/v1/tasks', { headers: { cookie } })).status).toBe(200);

  const put = (origin) => send(url, '/api/v1/tasks/x', { method: 'PUT', headers: { cookie, origin }, body: TASK });
  expect((await put('https://other.test')).status).toBe(403);
  expect((await put(PUBLIC_URL)).status).toBeLessThan(300);

  await send(servers[1].url, '/logout', { method: 'POST', headers: { cookie } });
  expect((await send(url, '/api/v1/tasks', { headers: { cookie } })).status).toBe(401);
});

test.each(['https://other.test/', '//other.test', '/\\other.test', '/.//other.test', 'javascript:1', 'http://'])(
  'signing in does not lead on to %s',
  async (next) => {
    expect((await signIn(url, reader, { next })).headers.location).toBe('/');
  },
);

test('revoking a token shuts out it and its sessions at once', async () => {
  const { id, token } = await newToken('leaver', 'write');
  const { cookie } = await signIn(url, token);
  await cliJson(['token', 'revoke', id, '--db', db]);
  for (const headers of [bearer(token), { cookie }])
    expect((await send(url, '/api/v1/tasks', { headers })).status).toBe(401);
});

test('neither the store nor the list holds a token or a cookie', async () => {
  const { cookie } = await signIn(url, reader);
  const files = readdirSync(dirname(db)).map((name) => readFileSync(join(dirname(db), name), 'latin1'));
  const { stdout } = await runCli(['token', 'list', '--db', db]);
  expect(stdout).toContain('reader');
  for (const secret of [writer, reader, cookie.split('=')[1]]) expect(files.join() + stdout).not.toContain(secret);
});

test('failed attempts are limited across servers, by form and header alike, and a right token still passes', async () => {
  const store = join(tempFolder(), 'limited.db');
  const pair = await Promise.all([1, 2].map(() => startServer({ db: store, args: SHARE })));
  onTestFinished(() => Promise.all(pair.map((server) => server.stop())));
  for (let attempt = 0; attempt < 5; attempt++) {
    expect(await signIn(pair[0].url, 'wrong')).toMatchObject({
      cookie: undefined,
      headers: { location: '/login?failed=1&next=%2F' },
    });
    expect((await send(pair[1].url, '/api/v1/tasks', { headers: bearer('wrong') })).status).toBe(401);
  }
  expect(await signIn(pair[1].url, 'wrong')).toMatchObject({ status: 429, headers: { 'retry-after': '300' } });
  expect((await send(pair[0].url, '/api/v1/tasks', { headers: bearer('wrong') })).status).toBe(429);
  expect((await signIn(pair[0].url, pair.flatMap(printedTokens)[0])).cookie).toBeDefined();
});

test('an oversized login form is refused', async () => {
  expect((await signIn(url, 'x'.repeat(70_000))).status).toBe(413);
});
