import { expect, expectAccessible, test, visit } from './fixtures';

test("a dataset's items lead to a suspect label, and a selection becomes a set", async ({ page }) => {
  await visit(page, '/datasets/dbpedia_280');
  await page.getByRole('navigation', { name: 'Views of the dataset' }).getByRole('link', { name: 'Items' }).click();
  await page.getByRole('link', { name: /Same wrong answer/ }).click();
  await expect(page.getByText('the label may be what is wrong')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('checkbox').first().check();
  await page.getByRole('button', { name: 'Save as a set' }).click();
  const name = `suspect / ${test.info().retry}`;
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  await expect(page.getByText(/^1 item, saved on .* picked one by one/)).toBeVisible();
  const address = page.url();

  await page.getByRole('table', { name: 'Items of the set' }).getByRole('link').click();
  await expect(page.getByText('Check whether the expected answer is right')).toBeVisible();
  await expectAccessible(page);

  await visit(page, address);
  await page.getByRole('link', { name: 'the ranking' }).click();
  await expect(page.getByText('improve by chance alone')).toBeVisible();

  await visit(page, address);
  await page.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('button', { name: 'Delete for good' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sets');
  await expect(page.getByRole('link', { name })).toHaveCount(0);
});

test("a task's samples become a set, which narrows another task", async ({ page }) => {
  await visit(page, '/tasks/news-quillon-3b?tab=samples&show=failed');
  await page.getByRole('button', { name: 'Save as a set' }).click();
  const name = `quillon-${test.info().retry}`;
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByRole('table', { name: 'Progress on the set' }).getByRole('link').first().click();
  await expect(page.getByText(/\d+ of \d+ failures now fixed/)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Metrics on the set' })).toBeVisible();
});
