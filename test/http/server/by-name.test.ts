import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { listAccess, removeRule, setRule } from '@/lib/services/upkeep/access/rules';
import { createToken } from '@/lib/services/upkeep/access/tokens';
import { openStore } from '@/lib/services/upkeep/store/open';
import { bearer, send } from '../../support/http';
import { cliJson, runCli, startServer, tempFolder } from '../../support/processes';
import { authorize, CLIENT_SECRET, signInAs, startProvider, visitor } from '../../support/provider';
import { addTask, scored, storedText, testLocation } from '../../support/store';

const HOME = 'https://steelyard.test/';
const MINUTE = 60_000;
const verified = (email, more = {}) => ({ email, email_verified: true, ...more });

let provider;
let servers;
let url;
let location;
let db;

beforeAll(async () => {
  provider = await startProvider([HOME]);
  location = await testLocation();
  db = await openStore(location);
  await addTask(db, { id: 'nightly', samples: scored({ correct: [1, 0] }) });
  servers = await Promise.all([1, 2].map(() => startServer({ db: location, ...provider.serving(HOME) })));
  url = servers[0].url;
});
afterAll(() => Promise.all([...servers.map((server) => server.stop()), provider.stop(), db.close()]));

beforeEach(async () => {
  await db.write((tx) => tx.run(sql`delete from access_rules`));
  await db.write((tx) => tx.run(sql`delete from sign_ins`));
  provider.state.failing = undefined;
  provider.accounts.set('one', verified('one@lab.example', { groups: ['evals'] }));
});

const access = (...words) => cliJson(['access', ...words, '--db', location]);
const failureOf = ({ location }) => new URL(location, HOME).searchParams.get('failed');
const statusOf = async (browser, server = url) => (await browser.open(server, '/api/v1/tasks')).status;
const loginPage = async (browser) => (await browser.open(url, browser.location)).body;

/** The role that the server gives a browser, told from what it refuses. A request that is let in has an empty body. */
async function roleOf(browser, server = url) {
  if ((await statusOf(browser, server)) === 401) return null;
  const refuses = async (path) => (await browser.open(server, `/api/v1/${path}`, { method: 'POST' })).status === 403;
  return (await refuses('reports/nightly/reviews')) ? 'read' : (await refuses('sets')) ? 'review' : 'write';
}

/** Makes every sign-in this much older. */
function pass(minutes) {
  const ms = minutes * MINUTE;
  return db.write((tx) =>
    tx.run(
      sql`update sign_ins set confirmed_at = confirmed_at - ${ms}, due_at = due_at - ${ms}, expires_at = expires_at - ${ms}`,
    ),
  );
}

/** A browser that is about to come back from the provider. */
async function returning(account = 'one', browser = visitor()) {
  const { headers } = await browser.open(url, '/login/start?next=/goals');
  const callback = await authorize(headers.location, account);
  const finish = async (who = browser, path = callback, server = url) => (await who.open(server, path)).headers;
  return { browser, callback, finish, asked: new URL(headers.location).searchParams };
}

async function anotherServer(settings, ...args) {
  const other = await startProvider([HOME], settings);
  const server = await startServer({ db: location, ...other.serving(HOME, ...args) });
  onTestFinished(() => Promise.all([server.stop(), other.stop()]));
  return { ...other, server };
}

describe('who is let in', () => {
  test('nobody by default, and the page says who was turned away', async () => {
    const { stdout, stderr } = servers[0].output;
    expect(stderr).toContain('Nobody may sign in yet');
    expect(stderr).toContain(`${HOME}login/callback`);
    expect(stdout).not.toContain('sy_');
    const browser = await signInAs(url, 'one');
    expect([failureOf(browser), await statusOf(browser)]).toEqual(['no-rule', 401]);
    expect(await loginPage(browser)).toMatch(/You are not let in.*one@lab\.example/);
    await servers[0].printed(/Not let in \(no-rule\): one@lab\.example, with the groups \["evals"\]/);
    const stranger = await send(url, browser.location, { headers: { 'x-steelyard-refused': btoa('planted') } });
    expect(stranger.body).not.toMatch(/one@lab|planted/);
  });

  test.each([
    ['an address, in any case', verified('Chief@Other.Example'), 'write'],
    ['a domain, in any case', verified('a@LAB.example'), 'read'],
    ['a subdomain', verified('a@eu.lab.example'), null],
    ['a longer name', verified('a@notlab.example'), null],
    ['a domain that goes on', verified('a@lab.example.org'), null],
    ['two at signs', verified('a@lab.example@other.example'), null],
    ['a Kelvin sign for a k', verified('\u212Aeeper@other.example'), null],
    ['an unverified address', { email: 'chief@other.example', email_verified: false }, null],
    ['"false" as text', { email: 'a@lab.example', email_verified: 'false' }, null],
    ['"true" as text', { email: 'a@lab.example', email_verified: 'true' }, 'read'],
    ['no word on the address', { email: 'a@lab.example' }, null],
    ['a user name like an address', { preferred_username: 'chief@other.example' }, null],
    ['a group, with no address', { groups: ['other', 'Raters'] }, 'review'],
    ['a group in another case', { groups: ['raters'] }, null],
    ['one group as text', { groups: 'Raters' }, 'review'],
    ['a group named like an address', { groups: ['chief@other.example', '@lab.example'] }, null],
    ['the most of domain and group', verified('a@lab.example', { groups: ['Raters'] }), 'review'],
    ['an own rule before a group', verified('keeper@other.example', { groups: ['Raters'] }), 'read'],
    ['a block, verified or not', { email: 'Left@lab.example', groups: ['Raters'] }, null],
    [
      'claims in userinfo only',
      { email: 'a@lab.example', userinfo: { email_verified: true, groups: ['Raters'] } },
      'review',
    ],
    ["Entra ID's word in the ID token only", { email: 'a@lab.example', id_token: { xms_edov: true } }, 'read'],
    ['groups in the ID token only', { id_token: { groups: ['Raters'] } }, 'review'],
    [
      'another address than the verified one',
      { id_token: verified('a@b.example'), userinfo: { email: 'a@lab.example' } },
      null,
    ],
  ])('%s', async (_, claims, role) => {
    await setRule(db, 'CHIEF@other.example', 'write');
    await setRule(db, 'keeper@other.example', 'read');
    await setRule(db, '@Lab.Example', 'read');
    await setRule(db, 'group:Raters', 'review');
    await setRule(db, 'left@lab.example', 'none');
    provider.accounts.set('two', claims);
    expect(await roleOf(await signInAs(url, 'two'))).toBe(role);
  });

  test('someone with an unverified address is told so', async () => {
    await setRule(db, '@lab.example', 'read');
    provider.accounts.set('two', { email: 'two@lab.example', email_verified: false });
    expect(await loginPage(await signInAs(url, 'two'))).toContain('does not say that your address is verified');
  });

  test("groups may be in another claim, and one provider's sign-in is worth nothing at another's server", async () => {
    const { accounts, server } = await anotherServer({}, '--oidc-groups-claim', 'realm_access.roles');
    await setRule(db, 'group:evals', 'write');
    accounts.set('one', { realm_access: { roles: ['evals'] } });
    const browser = await signInAs(server.url, 'one');
    expect([await roleOf(browser, server.url), await roleOf(browser)]).toEqual(['write', null]);
  });
});

describe('the way to the provider and back', () => {
  beforeEach(() => setRule(db, '@lab.example', 'review'));

  test('it may begin on one server and end on another, and sign-out ends it on both', async () => {
    const { browser, finish, asked } = await returning();
    expect(Object.fromEntries(asked)).toMatchObject({
      code_challenge_method: 'S256',
      nonce: expect.any(String),
      scope: 'openid email profile groups offline_access',
    });
    const headers = await finish(browser, undefined, servers[1].url);
    expect(headers.location).toBe('/goals');
    expect(headers['set-cookie'].at(-1)).toMatch(/^__Host-steelyard_session=\w+;.* HttpOnly; SameSite=Lax; Secure$/);
    expect([...browser.cookies.keys()]).toEqual(['__Host-steelyard_session']);
    expect(await roleOf(browser)).toBe('review');

    const kept = browser.twin();
    expect((await browser.open(url, '/logout', { method: 'POST' })).headers.location).toBe('/login?out=1');
    expect(await statusOf(kept, servers[1].url)).toBe(401);
  });

  test('two tabs may sign in at once', async () => {
    const first = await returning();
    const second = await returning('one', first.browser);
    expect([(await first.finish()).location, (await second.finish()).location]).toEqual(['/goals', '/goals']);
    expect((await access('list')).signed_in).toMatchObject([{ name: 'one@lab.example', groups: ['evals'] }]);
  });

  test.each([
    ['/tasks/a?tab=samples#sample=news:3', '/tasks/a?tab=samples#sample=news:3'],
    ...['https://other.test/', '//other.test', '/\\other.test', '/.//other.test'].map((next) => [next, '/']),
    [`/tasks?q=${'x'.repeat(5000)}`, '/'],
  ])('it leads on to own pages only (%#)', async (next, reached) => {
    expect((await signInAs(url, 'one', next)).location).toBe(reached);
  });

  test("a wrong state, no state, and another browser's callback sign nobody in", async () => {
    const { browser, callback, finish } = await returning();
    const other = await returning();
    for (const [who, path] of [
      [browser, callback.replace('state=', 'state=x')],
      [browser, callback.replace(/state=[^&]*/, '')],
      [other.browser, callback],
      [visitor(), callback],
    ])
      expect([failureOf(await finish(who, path)), await statusOf(who)]).toEqual(['stale', 401]);
  });

  test("another attempt's code fails, under this attempt's own state", async () => {
    const [own, other] = [await returning(), await returning()];
    const swapped = own.callback.replace(/code=[^&]*/, /code=[^&]*/.exec(other.callback)[0]);
    expect(failureOf(await own.finish(own.browser, swapped))).toBe('declined');
    expect(await statusOf(own.browser)).toBe(401);
  });

  test('an ID token with another nonce fails', async () => {
    const browser = visitor();
    const { headers } = await browser.open(url, '/login/start');
    const callback = await authorize(headers.location.replace('nonce=', 'nonce=x'), 'one');
    expect(failureOf((await browser.open(url, callback)).headers)).toBe('provider');
    expect(await statusOf(browser)).toBe(401);
  });

  test('a code works once', async () => {
    const { browser, finish } = await returning();
    const twin = browser.twin();
    expect((await finish()).location).toBe('/goals');
    expect([failureOf(await finish(twin)), await statusOf(twin)]).toEqual(['declined', 401]);
  });

  test('an attempt that took too long fails', async () => {
    const { browser, finish } = await returning();
    const [[name, value]] = browser.cookies;
    const lapsed = `${Buffer.from(value, 'base64url')}`.replace(/until=\d+/, `until=${Date.now() - 1}`);
    browser.cookies.set(name, Buffer.from(lapsed).toString('base64url'));
    expect((await finish()).location).toBe('/login?failed=stale&next=%2Fgoals');
  });

  test('cancelling at the provider leads back to the login page', async () => {
    expect(await loginPage(await signInAs(url, 'unknown'))).toContain('or it was cancelled there');
  });

  test('a wrong client secret is blamed on the set-up, in the log', async () => {
    const file = join(tempFolder(), 'secret');
    writeFileSync(file, 'an-outdated-secret\n');
    const server = await startServer({ db: location, args: provider.serving(HOME, '--oidc-secret-file', file).args });
    expect(failureOf(await signInAs(server.url, 'one'))).toBe('provider');
    const { stderr } = await server.stop();
    expect(stderr).toContain('invalid_client');
    expect(stderr).not.toContain('an-outdated-secret');
  });
});

describe('a sign-in ends', () => {
  test('at once when the rules withdraw access, and a rule put back does not revive it', async () => {
    await access('allow', 'group:evals', '--role', 'write');
    await access('allow', '@lab.example');
    const browser = await signInAs(url, 'one');
    expect(await roleOf(browser, servers[1].url)).toBe('write');
    expect(await access('remove', 'group:evals')).toMatchObject({ sign_ins_ended: 0 });
    expect(await roleOf(browser, servers[1].url)).toBe('read');
    expect(await access('block', 'ONE@lab.example')).toMatchObject({ sign_ins_ended: 1 });
    expect(failureOf(await signInAs(url, 'one'))).toBe('no-rule');
    await removeRule(db, 'one@lab.example');
    expect(await roleOf(browser, servers[1].url)).toBeNull();
  });

  test('for someone without an address who is blocked by name, whatever they then call themselves', async () => {
    await setRule(db, 'group:evals', 'read');
    provider.accounts.set('two', { groups: ['evals'], preferred_username: 'Two' });
    await signInAs(url, 'two');
    const [{ name }] = (await listAccess(db)).signed_in;
    expect(await setRule(db, name, 'none')).toMatchObject({ sign_ins_ended: 1 });
    provider.accounts.set('two', { groups: ['evals'], preferred_username: 'three' });
    expect(await roleOf(await signInAs(url, 'two'))).toBeNull();
  });

  test.each([
    ['removes the account', undefined, null],
    ['takes the last group away', verified('one@lab.example'), 'read'],
    ['changes the address too', verified('one@other.example'), null],
    ['no longer vouches for the address', { email: 'one@lab.example', email_verified: false }, null],
  ])('or loses its role within five minutes when the provider %s', async (_, claims, role) => {
    await setRule(db, 'group:evals', 'write');
    await setRule(db, '@lab.example', 'read');
    const browser = await signInAs(url, 'one');
    if (claims) provider.accounts.set('one', claims);
    else provider.accounts.delete('one');
    await pass(5);
    const both = await Promise.all([0, 1, 0, 1].map((at) => roleOf(browser, servers[at].url)));
    expect(both).toEqual(Array(4).fill(role));
  });

  test('after thirty days, and until then many requests on two servers ask the provider once', async () => {
    await setRule(db, 'group:evals', 'read');
    const browser = await signInAs(url, 'one');
    for (const minutes of [5, 29 * 24 * 60]) {
      await pass(minutes);
      const before = provider.state.refreshes;
      const statuses = await Promise.all(Array.from({ length: 12 }, (_, at) => statusOf(browser, servers[at % 2].url)));
      expect([new Set(statuses), provider.state.refreshes - before]).toEqual([new Set([200]), 1]);
    }
    await pass(24 * 60);
    const { headers } = await browser.open(url, '/tasks', { headers: { accept: 'text/html' } });
    expect(headers.location).toBe('/login?next=%2Ftasks');
  });

  test('by userinfo where the provider gives no refresh token', async () => {
    const { accounts, server } = await anotherServer({ issueRefreshToken: () => false });
    await setRule(db, 'group:evals', 'read');
    for (const account of ['stays', 'moves', 'leaves']) accounts.set(account, { groups: ['evals'] });
    const browsers = await Promise.all([...accounts.keys()].map((account) => signInAs(server.url, account)));
    accounts.set('moves', {});
    accounts.delete('leaves');
    await pass(5);
    expect(await Promise.all(browsers.map((browser) => statusOf(browser, server.url)))).toEqual([200, 401, 401]);
  });
});

describe('while the provider is down', () => {
  beforeEach(() => setRule(db, '@lab.example', 'read'));

  test('nobody is sent to it, and a sign-in under way says why it failed', async () => {
    const { finish } = await returning();
    provider.state.failing = /./;
    expect(failureOf(await finish())).toBe('provider');
    const { headers } = await send(url, '/login/start?next=/goals');
    expect(headers.location).toBe('/login?failed=provider&next=%2Fgoals');
    expect((await send(url, headers.location)).body).toContain('could not be reached');
  });

  test.each([/./, /^\/me/])('sign-ins last an hour, and go on when it is back (%s)', async (failing) => {
    const browser = await signInAs(url, 'one');
    provider.state.failing = failing;
    await pass(50);
    expect(await statusOf(browser)).toBe(200);
    await pass(11);
    expect(await statusOf(browser)).toBe(401);
    provider.state.failing = undefined;
    await pass(1);
    expect(await statusOf(browser)).toBe(200);
  });

  test('a server starts closed, and takes tokens', async () => {
    const gone = await startProvider([HOME]);
    await gone.stop();
    const server = await startServer({ db: location, ...gone.serving(HOME) });
    onTestFinished(() => server.stop());
    await server.printed(/could not be used: .*ECONNREFUSED/);
    const { token } = await createToken(db, 'ci', 'read');
    expect((await send(server.url, '/api/v1/tasks')).status).toBe(401);
    expect((await send(server.url, '/api/v1/tasks', { headers: bearer(token) })).status).toBe(200);
  });
});

test('a review bears the signed-in name, which neither a header nor a profile can choose', async () => {
  await setRule(db, 'group:evals', 'review');
  provider.accounts.set('two', { groups: ['evals'], name: 'one@lab.example', preferred_username: 'one@lab.example' });
  for (const account of ['one', 'two']) {
    const { open } = await signInAs(url, account);
    const body = JSON.stringify({ dataset: 'news', item: '0', note: account });
    const headers = { 'x-steelyard-name': 'other' };
    await open(url, '/api/v1/reports/nightly/reviews?author=other', { method: 'POST', headers, body });
  }
  const { reviews } = await cliJson(['reviews', 'nightly', '--db', location]);
  expect(Object.fromEntries(reviews.map(({ note, author }) => [note, author]))).toEqual({
    one: 'one@lab.example',
    two: expect.stringMatching(/^one@lab\.example \(unverified, \w{12}\)$/),
  });
});

test("neither the store, an export, a page nor the log holds the client's secret or the provider's tokens", async () => {
  await setRule(db, '@lab.example', 'write');
  const { open, cookies } = await signInAs(url, 'one');
  const pages = await Promise.all(['/', '/login', '/api/v1/export'].map(async (path) => (await open(url, path)).body));
  const everything = [await storedText(db), ...pages, ...servers.flatMap(({ output }) => Object.values(output))].join();
  expect(everything).toContain('one@lab.example');
  const secrets = [CLIENT_SECRET, ...cookies.values(), ...provider.state.issued];
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
});

test('half a configuration starts no server, where it would otherwise be open on loopback', async () => {
  const serve = (args, env) => runCli(['serve', '--port', '0', '--db', location, ...args], { env });
  const refusal = (message) => ({ code: 2, stderr: expect.stringContaining(message) });
  expect(await serve(['--oidc-issuer', provider.issuer, '--oidc-client', 'steelyard'])).toMatchObject(
    refusal('needs --public-url'),
  );
  expect(await serve([], { STEELYARD_OIDC_SECRET: CLIENT_SECRET })).toMatchObject(refusal('needs both'));
});
