import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test, visit } from './fixtures';

const answer = (page) => page.getByRole('region', { name: 'The answer' });
const armRows = (page) => page.getByRole('table', { name: 'Arms' }).locator('tbody tr');
const armRow = (page, label) => armRows(page).filter({ has: page.getByRole('link', { name: label, exact: true }) });
const decided = async (page, query = '') =>
  (await (await page.request.get(`/api/v1/goals/ag-news${query}`)).json()).groups[0];

test('an analyst reads which arm to ship, and why another is not it', async ({ page }) => {
  const { recommended, leader, arms } = await decided(page);
  await page.setViewportSize({ width: 1440, height: 900 });
  await visit(page, '/goals');
  await page.getByRole('link', { name: 'Sort news stories by topic' }).click();

  await expect(answer(page)).toContainText(`${recommended} is recommended`);
  await expect(answer(page)).toContainText(`Against the leader, ${leader}`);
  await expect(armRows(page)).toHaveCount(arms.length);
  await expect(armRows(page).nth(2)).toBeInViewport();
  await expect(armRow(page, recommended)).toContainText('recommended');
  const costChart = page.getByRole('img', { name: /against its mean cost/ });
  await expect(costChart.locator('circle')).toHaveCount(arms.length);
  await expect(costChart.getByText('$0', { exact: true })).toBeVisible();

  const behind = arms.find(({ status }) => status === 'behind');
  await armRow(page, behind.label).getByRole('button').click();
  await expect(page).toHaveURL(new RegExp(`arm=${behind.label}`));
  await expect(page.getByRole('dialog')).toContainText(behind.reason);
  await expect(page.getByRole('dialog').getByRole('link', { name: behind.task_id })).toBeVisible();
  await expectAccessible(page);
});

test('what-if changes live in the address and reach the download', async ({ page }) => {
  const { recommended, leader } = await decided(page);
  await visit(page, '/goals/ag-news');
  await page.getByLabel('Strategy').selectOption('quality_first');
  await expect(page).toHaveURL(/strategy=quality_first/);
  await expect(answer(page)).toContainText(`open ${leader} is in front`);
  await expect(answer(page)).toContainText('could give up at most');

  await page.getByLabel('mean cost ≤').fill('0');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/limits=cost_usd:0/);
  const free = await decided(page, '?strategy=quality_first&limits=cost_usd:0');
  await visit(page, page.url());
  await expect(answer(page)).toContainText(`${free.recommended} is recommended`);
  await expect(armRow(page, leader)).toContainText('over the limit');

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'CSV' }).click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .split('\n')
      .find((line) => line.includes(`,${leader},`)),
  ).toContain(',out,');

  await page.getByRole('link', { name: 'Reset' }).click();
  await expect(answer(page)).toContainText(`${recommended} is recommended`);
  await expect(page.getByLabel('mean cost ≤')).toHaveValue('');
});

test("clearing the baseline removes the goal's own", async ({ page }) => {
  await visit(page, '/goals/ag-news');
  await expect(answer(page)).toContainText('Against the baseline');
  await page.getByLabel('Baseline').fill('');
  await page.keyboard.press('Enter');
  await expect(answer(page)).not.toContainText('Against the baseline');
  await visit(page, page.url());
  await expect(page.getByLabel('Baseline')).toHaveValue('');
});

test('a dataset breaks down by subset', async ({ page }) => {
  await visit(page, '/datasets/dbpedia_280');
  const { arms } = (await (await page.request.get('/api/v1/datasets/dbpedia_280')).json()).groups[0];
  await page.getByRole('link', { name: 'By subset' }).click();
  const breakdown = page.getByRole('table', { name: 'Breakdown by subset' });
  await expect(breakdown.getByRole('rowheader')).toHaveCount(arms.length);
  await expect(breakdown.getByRole('columnheader')).toHaveText(['Arm', 'institutions', 'nature', 'places', 'works']);
  await expectAccessible(page);
});

test("a judge's scores are ranked apart and marked as an opinion", async ({ page }) => {
  await visit(page, '/datasets/cnn_dailymail_200');
  await page
    .getByRole('navigation', { name: 'Separate rankings' })
    .getByRole('link', { name: /judge-trial/ })
    .click();
  await expect(answer(page)).toContainText('nothing is recommended');
  await expect(answer(page)).toContainText('judge, not validated');

  await page.getByLabel('Decide by').selectOption('judge_won');
  await expect(answer(page)).toContainText('Decided by judge_won');
});

test('arms of unknown cost are named beside the chart', async ({ page }) => {
  await visit(page, '/goals/triage');
  await expect(page.getByText(/^Unknown mean cost:/)).toContainText('larkspur-mini+runbook');
});
