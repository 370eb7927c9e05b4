import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { appRoutes } from '../support/app-routes';
import { hasNginx, startNginx } from '../support/nginx';
import { freePort } from '../support/postgres';
import { cliJson, startServer, tempFolder } from '../support/processes';
import { expect, test, visit } from './fixtures';
import { threeArmsFile } from './three-arms';

test.skip(!hasNginx(), 'nginx is not installed');
test.use({ ignoreHTTPSErrors: true });
test.describe.configure({ mode: 'parallel' });

/** Servers of their own behind one nginx. `home` is a server's public address, and `remote` runs a command against it. */
async function behindNginx(...mounts) {
  const port = await freePort();
  const servers = await Promise.all(
    mounts.map(async (mount) => {
      const home = `https://127.0.0.1:${port}${mount.base}`;
      const server = await startServer({ args: ['--public-url', home.slice(0, -1)] });
      const [token] = await server.printed(/sy_\S+/);
      await server.printed(new RegExp(`for ${home}\n`));
      const remote = (...words) =>
        cliJson([...words, '--to', home, '--token', token], { env: { NODE_EXTRA_CA_CERTS: nginx.certificate } });
      return { ...server, ...mount, home, token, remote };
    }),
  );
  const nginx = await startNginx(port, servers);
  return { servers, stop: () => Promise.all([nginx, ...servers].map(({ stop }) => stop())) };
}

async function signIn(page, address, token) {
  await visit(page, address);
  await page.getByLabel('Access token').fill(token);
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  await expect(page).toHaveURL(address);
}

/** A proxy decodes these, and the last is how the server escapes a slash. */
const AWKWARD = 'org/a?b#c %2F ~2F';
const LIKE_MARKUP = '<script src="/_next/static/x.js"> href="/tasks"';

for (const mount of [
  { base: '/evals/' },
  { base: '/user/ana@lab.example/proxy/3000/', strips: true },
  { base: '/tasks/' },
  { base: '/tasks/', strips: true },
]) {
  test(`under ${mount.base}, which nginx ${mount.strips ? 'strips' : 'keeps'}`, async ({ page, allowConsoleError }) => {
    const { servers, stop } = await behindNginx(mount);
    const [{ home, token, remote }] = servers;
    const api = async (method, path, data?) =>
      (await page.request.fetch(`${home}api/v1/${path}`, { method, data, failOnStatusCode: true })).json();
    const link = (name) => page.getByRole('link', { name, exact: true });
    const current = page.getByRole('navigation', { name: 'Main' }).locator('[aria-current]');
    const heading = page.getByRole('heading', { level: 1 });

    await signIn(page, `${home}import?period=30d`, token);

    await test.step('an upload, a chart, a form, a download and Back, with no page loaded anew', async () => {
      await visit(page, `${home}import`);
      await page.evaluate(() => Object.assign(window, { isFirstLoad: true }));
      await page.locator('input[type=file]').first().setInputFiles(threeArmsFile());
      await page.getByRole('button', { name: /^Import/ }).click();
      await link('Ranking on news').click();
      await expect(page).toHaveURL(`${home}datasets/news`);
      await expect(current).toHaveText('Datasets');
      await page.locator('div[role=img]').first().scrollIntoViewIfNeeded();
      await expect(page.locator('div[role=img] svg').first()).toBeVisible();
      await page.getByLabel('p95 latency ≤').fill('100');
      await page.getByRole('button', { name: 'Save as goal' }).click();
      await page.getByRole('button', { name: 'Save', exact: true }).click();
      await expect(page).toHaveURL(`${home}goals/news`);
      await expect(page.getByRole('region', { name: 'The answer' })).toContainText('free is recommended');
      await link('Tasks').click();
      const [download] = await Promise.all([page.waitForEvent('download'), link('CSV').click()]);
      expect(readFileSync(await download.path(), 'utf8')).toContain('small');
      await link('Overview').click();
      await expect(page).toHaveURL(home);
      await page.goBack();
      await expect(heading).toHaveText('Tasks');
      expect(await page.evaluate(() => 'isFirstLoad' in window)).toBe(true);
    });

    await test.step("a running task that has a page's name, and a system that has an awkward one", async () => {
      const push = (item) =>
        api('POST', 'tasks/goals/samples', { dataset: 'quiz', item, output: LIKE_MARKUP, scores: { correct: 0 } });
      await api('PUT', 'tasks/goals', { system: AWKWARD, datasets: [{ name: 'quiz' }] });
      await push('first');
      await visit(page, `${home}tasks`);
      await page.locator('main a[href$="tasks/goals"]').first().click();
      await page.getByRole('link', { name: /^Samples/ }).click();
      await page.waitForURL(/tab=samples/);
      await visit(page, page.url());
      await expect(current).toHaveText('Tasks');
      await expect(page.getByRole('table', { name: 'Samples' })).toContainText(LIKE_MARKUP);
      await push('second');
      await expect(page.getByRole('table', { name: 'Samples' })).toContainText('second');
      await api('POST', 'tasks/goals/finish', {});
      await link('Systems').click();
      await link(AWKWARD).click();
      await expect(heading).toHaveText(AWKWARD);
    });

    await test.step('every page leads only to addresses under the base path', async () => {
      for (const { path } of appRoutes().filter(({ kind, dynamic }) => kind === 'page' && !dynamic)) {
        const response = await page.request.get(home + path.slice(1), { failOnStatusCode: true });
        const addresses = [...(await response.text()).matchAll(/ (?:href|src|action)="([^"]*)"/g)];
        const outside = addresses.filter(([, address]) => !new URL(address, response.url()).href.startsWith(home));
        expect(outside.map(String), path).toEqual([]);
      }
      const icon = await page.request.get(await page.locator('link[rel=icon]').evaluate(({ href }) => href));
      expect(icon.headers()['content-type']).toBe('image/svg+xml');
      expect((await api('GET', 'openapi.json')).servers).toEqual([{ url: `${mount.base}api/v1` }]);
    });

    await test.step('commands', async () => {
      const file = join(tempFolder(), 'more.csv');
      writeFileSync(file, 'system,dataset,item,correct\nm,quiz,1,1');
      expect((await remote('import', file)).added).toHaveLength(1);
      await api('PUT', 'definitions/gates/a~2Fb', { require: [{ dataset: 'quiz', metric: 'correct', at_most: 0 }] });
      expect(await remote('gate', 'a/b', '--report', 'goals')).toMatchObject({ passed: true });
    });

    await test.step('redirects, a missing page and signing out', async () => {
      await visit(page, `${home}items`);
      await expect(page).toHaveURL(`${home}datasets`);
      await visit(page, `${home}goals/news/`);
      await expect(page).toHaveURL(`${home}goals/news`);
      allowConsoleError(/status of 404.*\/nowhere/);
      await visit(page, `${home}goals/nowhere`);
      await link('See all goals').click();
      await expect(page).toHaveURL(`${home}goals`);
      await page.getByRole('button', { name: 'Sign out' }).click();
      await expect(page).toHaveURL(`${home}login`);
    });
    await page.close();
    await stop();
  });
}

test('servers on one host, at other paths or ports, keep their own sign-ins', async ({ page, context }) => {
  const hosts = await Promise.all([behindNginx({ base: '/a/' }, { base: '/a/b/' }), behindNginx({ base: '/a/' })]);
  const [first, ...others] = hosts.flatMap(({ servers }) => servers);
  for (const { home, token } of [first, ...others]) await signIn(page, home, token);
  const cookies = await context.cookies();
  expect(cookies.map(({ path, secure }) => `${path} ${secure}`).sort()).toEqual(['/a/ true', '/a/ true', '/a/b/ true']);

  const status = async ({ home }) => (await page.request.get(`${home}api/v1/tasks`)).status();
  await page.request.post(`${first.home}logout`);
  expect(await Promise.all([first, ...others].map(status))).toEqual([401, 200, 200]);
  await page.close();
  for (const { stop } of hosts) await stop();
});
