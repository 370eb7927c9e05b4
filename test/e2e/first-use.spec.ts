import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliJson, tempFolder } from '../support/processes';
import { expect, test, visit } from './fixtures';
import { importThreeArms } from './three-arms';

const answer = (page) => page.getByRole('region', { name: 'The answer' });
const armRows = (page) => page.getByRole('table', { name: 'Arms' }).locator('tbody tr');

test('an analyst goes from what ran to the cheapest arm that is as good as the best, and sends the link', async ({
  page,
}) => {
  await visit(page, '/');
  await page.getByRole('button', { name: /^Period/ }).click();
  await page.getByRole('button', { name: 'Last 90 days' }).click();
  await expect(page).toHaveURL('/?period=90d');
  await expect(page.getByRole('button', { name: /^Period/ })).toContainText('Last 90 days');
  await page.getByRole('table', { name: 'Arms by dataset' }).getByRole('link', { name: 'dbpedia_280' }).click();
  await expect(answer(page)).toContainText(/sorrel-swift is recommended: .* lower mean cost/);
  await expect(answer(page)).toContainText('Whether the answer matched the expected label.');

  const contenders = answer(page).getByRole('link', { name: /^\d+ contenders$/ });
  const count = Number.parseInt(await contenders.textContent(), 10);
  await contenders.click();
  await expect(armRows(page)).toHaveCount(count);
  await expect(page).toHaveURL('/datasets/dbpedia_280?period=90d&status=contender#evidence');
  await page.reload();
  await expect(armRows(page)).toHaveCount(count);
});

test('a reviewer checks a running task against the last, reads ten failures by keyboard and exports them', async ({
  page,
}) => {
  await visit(page, '/');
  await page
    .getByRole('row', { name: /running/ })
    .getByRole('link')
    .click();
  await expect(page.locator('#gates')).toBeInViewport();
  await expect(page.locator('#gates')).toContainText('A task passes none until it has completed.');
  await page.getByRole('link', { name: 'Compare with the previous task' }).click();
  await expect(page.getByRole('table', { name: 'Configuration differences' }).getByRole('rowheader')).toHaveText([
    'engine_args.concurrency',
  ]);

  await page.goBack();
  await page.getByRole('link', { name: /^\d+ failed$/ }).click();
  await expect(page.getByRole('table', { name: 'Samples' })).toBeVisible();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  for (let place = 1; place <= 10; place++) {
    await expect(page.getByRole('dialog')).toContainText(`Sample ${place} of`);
    await expect(page.getByRole('dialog').getByText('failed', { exact: true })).toBeVisible();
    await page.keyboard.press('ArrowRight');
  }
  await page.keyboard.press('Escape');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: /JSONL/ }).click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n').length,
  ).toBeGreaterThan(10);
});

test("a newcomer's table is one click from its ranking", async ({ page, emptyServer }) => {
  await importThreeArms(emptyServer.db);
  await visit(page, emptyServer.url);
  await page.getByRole('link', { name: 'Ranking on news' }).click();
  await expect(answer(page)).toContainText(
    'small is recommended: it is as good as the leader to within the margin, with 90% lower mean cost.',
  );
});

test('a filter reaches the arms that a long ranking leaves out at first', async ({ page, emptyServer }) => {
  const file = join(tempFolder(), 'sweep.csv');
  const rows = Array.from({ length: 420 }, (_, arm) => `arm-${arm}x,sweep,${1 - arm / 1000}`);
  writeFileSync(file, ['system,dataset,accuracy', ...rows].join('\n'));
  await cliJson(['import', file, '--db', emptyServer.db]);
  await visit(page, `${emptyServer.url}/datasets/sweep`);
  await expect(page.getByText('400 shown')).toBeVisible();
  await page.getByLabel('Filter arms').pressSequentially('arm-419x');
  await expect(armRows(page)).toHaveText([/arm-419x/]);
  await expect(page.getByLabel('Filter arms')).toBeFocused();
});

for (const hash of ['', '#evidence']) {
  test(`a write after sorting keeps the scroll position and the sort${hash && ', under an anchor'}`, async ({
    page,
    emptyServer,
  }) => {
    await importThreeArms(emptyServer.db);
    await page.setViewportSize({ width: 1440, height: 360 });
    await visit(page, `${emptyServer.url}/datasets/news?metric=oddness${hash}`);
    await page.getByRole('button', { name: 'mean cost' }).click();
    await expect(page).toHaveURL(/sort=mean_cost_usd/);
    await page.evaluate(() => scrollTo(0, 150));
    await page.getByRole('button', { name: 'Lower is better' }).click();
    await expect(answer(page)).toContainText('free is recommended');
    await page.waitForLoadState('networkidle');
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(60);
    await expect(page).toHaveURL(/sort=mean_cost_usd/);
  });
}
