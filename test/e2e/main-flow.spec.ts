import { startPostgres } from '../support/postgres';
import { startServer } from '../support/processes';
import { expect, test, visit } from './fixtures';
import { threeArmsFile } from './three-arms';

/** The other specs use SQLite. This one also runs on PostgreSQL. */
test('from an upload to a goal, a comparison, a gate and a failing sample', async ({ page }, { project }) => {
  const postgres = project.name === 'elsewhere' ? await startPostgres() : undefined;
  const { url, stop } = await startServer({ db: postgres?.url, args: ['--tz', 'UTC'] });
  const answer = page.getByRole('region', { name: 'The answer' });
  const button = (name) => page.getByRole('button', { name, exact: true });
  try {
    await visit(page, `${url}/import`);
    await page.locator('input[type=file]').first().setInputFiles(threeArmsFile());
    await page.getByRole('button', { name: /^Import/ }).click();
    await page.getByRole('link', { name: 'Ranking on news' }).click();
    await expect(answer).toContainText('small is recommended');

    await page.getByLabel('p95 latency ≤').fill('100');
    await button('Save as goal').click();
    await button('Save').click();
    await expect(page).toHaveTitle(/news · Goals/);
    await expect(answer).toContainText('free is recommended');

    const arms = page.getByRole('table', { name: 'Arms' });
    for (const at of [0, 1]) await arms.locator('tbody').getByRole('checkbox').nth(at).check();
    await page
      .getByRole('main')
      .getByRole('link', { name: /^Compare/ })
      .last()
      .click();
    await expect(page).toHaveTitle(/Compare/);
    await expect(page.getByRole('main')).toContainText('story 1');

    const gate = { require: [{ dataset: 'news', metric: 'correct', at_least: 0.9 }] };
    await fetch(`${url}/api/v1/definitions/gates/release`, { method: 'PUT', body: JSON.stringify(gate) });
    await visit(page, `${url}/goals/news`);
    await arms.getByRole('link', { name: 'free', exact: true }).click();
    await button('Check').click();
    await expect(page.getByText('Passed 0 of 1 checked')).toBeVisible();
    await page.getByRole('link', { name: /^Samples/ }).click();
    await page.getByRole('link', { name: 'Failed 80' }).click();
    await button('120').click();
    await expect(page.getByRole('dialog')).toContainText('story 120');
  } finally {
    await page.close();
    await stop();
    postgres?.remove();
  }
});
