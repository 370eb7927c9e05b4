import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliJson, tempFolder } from '../support/processes';
import { expect, expectAccessible, test, visit } from './fixtures';
import { importThreeArms } from './three-arms';

const news = { datasets: ['news'], decides: 'correct' };
const api = ({ url }, path) => `${url}/api/v1/definitions/${path}`;
const put = (page, server, path, data) => page.request.put(api(server, path), { data });
const stored = async (page, server, path) => (await (await page.request.get(api(server, path))).json()).definition;
const answer = (page) => page.getByRole('region', { name: 'The answer' });
const button = (page, name) => page.getByRole('button', { name, exact: true });

test.beforeEach(({ emptyServer }) => importThreeArms(emptyServer.db));

test('a limit typed without Enter reaches the next tab, download and save, and Back undoes it', async ({
  page,
  emptyServer,
}) => {
  await visit(page, `${emptyServer.url}/datasets/news`);
  const [cost, latency] = [page.getByLabel('mean cost ≤'), page.getByLabel('p95 latency ≤')];
  await cost.fill('$0.0005');
  await page.keyboard.press('Enter');
  await expect(answer(page)).toContainText('free is recommended');
  await page.goBack();
  await expect(answer(page)).toContainText('small is recommended');
  await expect(cost).toHaveValue('');

  await latency.fill('100');
  await page.getByRole('link', { name: 'Runs used' }).click();
  await expect(page).toHaveURL(/limits=latency_ms:100.*tab=runs/);
  await page.getByRole('link', { name: 'Ranking', exact: true }).click();

  await page.getByRole('table', { name: 'Arms' }).getByRole('button', { name: /^Arm/ }).click();
  await latency.fill('500');
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name: 'CSV' }).click()]);
  expect(readFileSync(await file.path(), 'utf8')).toMatch(
    /,free,.*,behind,.*\s+.*,large,.*,out,.*\s+.*,small,.*,leader,/,
  );

  await cost.fill('cheap');
  await button(page, 'Save as goal').click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('The limit "cheap" on cost_usd is not applied');
  await expect(page.getByRole('dialog')).toBeHidden();
  await cost.fill('0.002');
  await button(page, 'Save as goal').click();
  await button(page, 'Save').click();
  await expect(page).toHaveTitle(/news · Goals/);
  const { weighs } = await stored(page, emptyServer, 'goals/news');
  expect(weighs).toEqual({ cost_usd: { limit: 0.002 }, latency_ms: { limit: 500 } });
});

test("a form neither loses its draft nor replaces another person's edit unasked", async ({
  page,
  emptyServer,
  allowConsoleError,
}) => {
  allowConsoleError(/status of 412/);
  await put(page, emptyServer, 'goals/news', { ...news, margin: 0.1 });
  await visit(page, `${emptyServer.url}/goals/news`);
  const form = page.getByRole('dialog');
  await button(page, 'Edit goal').click();
  await form.getByLabel('Title').fill('Mine');
  await form.getByLabel('Strategy').selectOption('quality_first');
  await page.mouse.click(5, 5);
  await page.keyboard.press('Escape');
  await button(page, 'Delete goal').dblclick();
  await expect(button(page, 'Yes, delete it')).toBeVisible();

  await put(page, emptyServer, 'goals/news', { ...news, margin: 0.1, title: 'Theirs' });
  await button(page, 'Save').click();
  await expect(form.getByRole('alert')).toContainText(/Someone changed this goal.*Title is now "Theirs"/);
  await expectAccessible(page);
  expect((await stored(page, emptyServer, 'goals/news')).title).toBe('Theirs');
  await button(page, 'Replace it with mine').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Mine');
  expect(await stored(page, emptyServer, 'goals/news')).toEqual({ ...news, title: 'Mine', strategy: 'quality_first' });

  await button(page, 'Edit goal').click();
  await page.request.delete(api(emptyServer, 'goals/news'));
  await button(page, 'Save').click();
  await expect(form.getByRole('alert')).toContainText('Someone deleted this goal');
  expect(await stored(page, emptyServer, 'goals/news')).toBeNull();

  await visit(page, `${emptyServer.url}/metrics/oddness`);
  await button(page, 'Edit description').click();
  await form.getByLabel('What it measures').fill('Mine');
  await put(page, emptyServer, 'metrics/oddness', { better: 'lower' });
  await button(page, 'Save').click();
  await expect(form.getByRole('alert')).toContainText('Better is now "lower"');
});

test('a goal saved from a second ranking opens on it', async ({ page, emptyServer }) => {
  const file = join(tempFolder(), 'revised.csv');
  writeFileSync(file, 'system,scoring,item,correct\nrevised,v2,1,1\nrevised,v2,2,0\n');
  await cliJson(['import', file, '--dataset', 'news ', '--db', emptyServer.db]);
  await visit(page, `${emptyServer.url}/datasets/news`);
  const rankings = page.getByRole('navigation', { name: 'Separate rankings' }).getByRole('link');
  await visit(page, new URL(await rankings.nth(1).getAttribute('href'), page.url()).href);
  const firstArm = page.getByRole('table', { name: 'Arms' }).getByRole('link').first();
  const shown = await firstArm.textContent();
  await button(page, 'Save as goal').click();
  await page.getByLabel(/^Id/).fill('..');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('The id cannot be ".."');
  await page.getByLabel(/^Id/).fill('second ');
  await button(page, 'Save').click();
  await expect(page).toHaveTitle(/^second · Goals/);
  await expect(firstArm).toHaveText(shown);
});

test('a check made while a past period is selected shows its verdict', async ({ page, emptyServer }) => {
  await put(page, emptyServer, 'gates/release', { require: [{ dataset: 'news', metric: 'correct', at_least: 0.5 }] });
  const [{ id }] = (await (await page.request.get(`${emptyServer.url}/api/v1/tasks`)).json()).tasks;
  await visit(page, `${emptyServer.url}/gates/release?from=2020-01-01&to=2020-01-31`);
  await page.getByPlaceholder('A report id').fill(id);
  await button(page, 'Check').click();
  await expect(page.getByText(`${id} passed.`)).toBeVisible();
  await page.getByRole('link', { name: 'Show the latest checks' }).click();
  await expect(page.getByText('1 check, 1 passed')).toBeVisible();
});
