import { expect, expectAccessible, test, visit } from './fixtures';

test('the matrix filters, expands to subsets and leads to a dataset', async ({ page }) => {
  await visit(page, '/datasets');
  const matrix = page.getByRole('table', { name: 'Systems by datasets' });
  await page.getByLabel('Filter systems').fill('tagger');
  await expect(matrix.getByRole('rowheader')).toHaveCount(4);
  await page.getByLabel('Filter datasets').fill('nerd');
  await expect(page).toHaveURL(/systems=tagger&datasets=nerd/);
  await expect(matrix.getByRole('columnheader')).toHaveCount(2);

  await matrix.getByRole('link', { name: /Show subsets/ }).click();
  await expect(matrix.getByRole('columnheader')).toContainText([
    'System',
    'few_nerd_280',
    'arts',
    'culture',
    'trade',
    'transport',
  ]);
  await expectAccessible(page);

  await matrix.getByRole('link', { name: 'few_nerd_280', exact: true }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('few_nerd_280');
});

test('a system that was not run on a dataset has a dash there', async ({ page }) => {
  await visit(page, '/datasets?datasets=_280');
  await expect(page.getByRole('row', { name: /^tagger-base/ }).getByRole('cell')).toHaveText(['—', /^0\.\d+$/]);
});

test('every dataset is listed', async ({ page }) => {
  await visit(page, '/datasets');
  await page.getByRole('link', { name: 'All datasets' }).click();
  await expect(page.getByRole('table', { name: 'Datasets', exact: true }).locator('tbody tr')).toHaveCount(13);
  await expectAccessible(page);
});
