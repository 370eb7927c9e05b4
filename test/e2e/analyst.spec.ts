import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { cliJson, tempFolder } from '../support/processes';
import { expect, expectAccessible, test, visit } from './fixtures';

const rowOf = (page: Page, metric: string) =>
  page.getByRole('row').filter({ has: page.getByRole('link', { name: metric, exact: true }) });
const periodButton = (page: Page) => page.getByRole('button', { name: /^Period/ });
const json = async (page: Page, path: string) => (await page.request.get(`/api/v1/${path}`)).json();

test('an analyst narrows the catalogue by period, words and group, and sends the link', async ({ page }) => {
  await visit(page, '/metrics');
  await expect(page.getByRole('table', { name: 'Metrics' }).getByRole('row')).toHaveCount(98);
  await expect(rowOf(page, 'cost_usd').getByRole('cell').last()).toHaveText('281');
  await page.getByLabel('Count rescored and judged arms').check();
  await expect(rowOf(page, 'cost_usd').getByRole('cell').last()).toHaveText('674');
  await page.getByLabel('Count rescored and judged arms').uncheck();
  await expect(rowOf(page, 'cost_usd').getByRole('cell').last()).toHaveText('281');

  await periodButton(page).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Last 7 days' }).click();
  const { period, metrics } = await json(page, 'metrics?period=7d');
  const inWeek = metrics.find(({ id }) => id === 'cost_usd').arms_in_period;
  expect(inWeek).toBeLessThan(281);
  await expect(periodButton(page)).toContainText(`${period.from} to ${period.to} · UTC`);
  await expect(rowOf(page, 'cost_usd').getByRole('cell').last()).toHaveText(String(inWeek));

  await page.keyboard.press('/');
  await page.keyboard.type('weighed LOWER');
  await page.getByLabel('Group by').selectOption('role');
  await page.getByLabel('Filter by dataset').selectOption('ag_news_200');
  await expect(page).toHaveURL(/\/metrics\?period=7d&q=weighed\+LOWER&group=role&dataset=ag_news_200$/);

  await visit(page, page.url());
  await expect(page.getByText('2 shown')).toBeVisible();
  await expect(page.getByRole('rowheader')).toHaveText(['weighs 2']);
  const { total: onNews } = await json(page, 'arms?metric=cost_usd&dataset=ag_news_200&period=7d');
  expect(onNews).toBeLessThan(inWeek);
  await rowOf(page, 'cost_usd')
    .getByRole('cell')
    .last()
    .getByRole('link', { name: String(onNews), exact: true })
    .click();
  await expect(page.getByRole('table', { name: 'Arms' }).getByRole('row')).toHaveCount(onNews + 1);
  await expect(page.getByRole('link', { name: 'Goals', exact: true })).toHaveAttribute('href', '/goals?period=7d');
});

test('the overview follows its grouping, a custom range and a zone', async ({ page }) => {
  await visit(page, '/?period=14d');
  await page.getByRole('navigation', { name: 'Group by' }).getByRole('link', { name: 'Goal' }).click();
  const { series, period } = await json(page, 'overview?period=14d&group=goal');
  await expect(page.getByRole('table', { name: 'Arms by goal' }).getByRole('link', { name: /^\d+$/ })).toHaveText(
    series.map(({ arms }) => String(arms)),
  );

  await periodButton(page).click();
  await page.getByLabel('Last day').fill(period.from);
  await page.getByRole('button', { name: 'Apply range' }).click();
  await expect(page).toHaveURL(`/?group=goal&from=${period.from}&to=${period.from}`);
  await periodButton(page).click();
  await page.getByLabel('Time zone').selectOption('Asia/Shanghai');
  await page.getByRole('button', { name: 'Apply zone' }).click();
  await expect(periodButton(page)).toContainText(`Custom range ${period.from} · Asia/Shanghai`);

  const { arms } = await json(page, `overview?from=${period.from}&to=${period.from}&tz=Asia/Shanghai`);
  await page
    .getByRole('img', { name: /^Arms per day/ })
    .locator('.recharts-bar-rectangle path')
    .first()
    .click();
  await expect(page.getByRole('table', { name: 'Arms', exact: true }).getByRole('row')).toHaveCount(arms + 1);
});

test('an analyst finds two tasks and compares them', async ({ page }) => {
  await visit(page, '/tasks');
  const { tasks, total } = await json(page, 'tasks?q=dbpedia');
  await page.getByLabel('Filter tasks').pressSequentially('dbpedia', { delay: 60 });
  await expect(page.getByText(`${total} tasks`)).toBeVisible();
  for (const { id, system } of tasks.slice(0, 2))
    await page.getByLabel(`Select ${system}, task ${id}`, { exact: true }).check();
  await expect(page.getByRole('link', { name: 'Compare these two' })).toHaveAttribute(
    'href',
    `/compare?a=${tasks[0].id}&b=${tasks[1].id}`,
  );

  await page.getByLabel('Filter tasks').fill('no such words');
  await page.getByRole('link', { name: 'Reset filters' }).click();
  await expect(page.getByLabel('Filter tasks')).toHaveValue('');
});

test('Ctrl-K jumps to a metric and keeps the period', async ({ page }) => {
  await visit(page, '/tasks?period=30d');
  await page.keyboard.press('Control+k');
  await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused();
  await page.keyboard.type('ndcg');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText(['metric ndcg_10']);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/metrics/ndcg_10?period=30d');
  await expect(page).toHaveTitle('ndcg_10 · Metrics · Steelyard');
});

test('a mistyped address says what is wrong and offers a way on', async ({ page, allowConsoleError }) => {
  await visit(page, '/metrics?from=2026-02-30&role=decides');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('"2026-02-30" is not a day');
  await page.getByRole('link', { name: 'Show all time' }).click();
  await expect(page.getByText('6 shown')).toBeVisible();

  allowConsoleError(/status of 404/);
  expect((await visit(page, '/metrics/absent')).status()).toBe(404);
  await expect(page.getByRole('link', { name: 'See all metrics' })).toBeVisible();
});

test('a metric of any name has a page, which asks for its direction in one click', async ({ page, emptyServer }) => {
  const names = ['a/b:50%25 答案', '..', '100%'];
  const task = `${emptyServer.url}/api/v1/tasks/odd-names`;
  await page.request.put(task, { data: { system: 'small', datasets: [{ name: 'news' }] } });
  const scores = Object.fromEntries(names.map((name) => [name, 1]));
  await page.request.post(`${task}/samples`, { data: { dataset: 'news', item: '1', scores } });
  for (const name of names) {
    await visit(page, `${emptyServer.url}/metrics`);
    await page.getByRole('link', { name, exact: true }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
    await page.reload();
    await expect(page).toHaveTitle(`${name} · Metrics · Steelyard`);
  }
  await visit(page, page.url());
  await page.getByRole('button', { name: 'Lower is better' }).click();
  await expect(page.getByText('Which way is better?')).toBeHidden();
  await expect(page.getByTitle('Lower is better')).toBeVisible();
});

test('a long table holds a window of its rows, and sorts missing values last both ways', async ({
  page,
  emptyServer,
}) => {
  const names = [...Array.from({ length: 600 }, (_, index) => `m${index}`), 'wer', 'f1'];
  const file = join(tempFolder(), 'results.csv');
  writeFileSync(file, `system,dataset,item,${names}\nsmall,news,1,${names.map(() => 1)}`);
  await cliJson(['import', file, '--db', emptyServer.db]);
  await visit(page, `${emptyServer.url}/metrics`);
  const links = page.locator('tbody td:first-child');
  await expect(page.getByText('602 shown')).toBeVisible();
  expect(await links.count()).toBeLessThan(200);
  await expect(links.nth(11)).toHaveText('m10');
  await page.keyboard.press('End');
  await expect(links.last()).toHaveText('wer');
  await expect(page.getByRole('columnheader').first()).toBeInViewport();

  for (const order of [
    ['f1', 'wer'],
    ['wer', 'f1'],
  ]) {
    await page.getByRole('button', { name: 'Better', exact: true }).click();
    await expect.poll(async () => (await links.allTextContents()).slice(0, 2)).toEqual(order);
  }
});
