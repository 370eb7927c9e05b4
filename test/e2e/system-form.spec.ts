import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliJson, tempFolder } from '../support/processes';
import { expect, expectAccessible, test, visit } from './fixtures';

const rows = ['/models/big', '/models/small'].flatMap((system) =>
  Array.from({ length: 200 }, (_, item) => [system, 'news', item, Number(item < 160), 1000, 100].join()),
);

test('a ranking with tokens offers the form, whose names, family and prices apply at once', async ({
  page,
  emptyServer,
}) => {
  const file = join(tempFolder(), 'news.csv');
  writeFileSync(file, ['system,dataset,item,correct,tokens_in,tokens_out', ...rows].join('\n'));
  await cliJson(['import', file, '--db', emptyServer.db]);
  await visit(page, `${emptyServer.url}/datasets/news`);
  const form = page.getByRole('dialog');
  for (const [name, family, input, output] of [
    ['big', 'Oak', '10', '50'],
    ['small', 'Elm', '2', '10'],
  ]) {
    await page.getByRole('button', { name: new RegExp(`^Price of .*${name}`) }).click();
    await form.getByLabel('Short name').fill(name);
    await form.getByLabel('Family').fill(family);
    await form.getByLabel('Input price').fill(input);
    await form.getByRole('button', { name: 'Save' }).click();
    await expect(form).toContainText('give both prices');
    await form.getByLabel('Output price').fill(output);
    await expectAccessible(page);
    await form.getByRole('button', { name: 'Save' }).click();
    await expect(form).toBeHidden();
  }
  await expect(page.getByRole('region', { name: 'The answer' })).toContainText('small is recommended');
  await expect(page.getByRole('row', { name: /small/ })).toContainText('≈$0.003');

  await page.getByLabel('Group by').selectOption('family');
  await expect(page.getByRole('rowheader', { name: /^Oak/ })).toBeVisible();
  await page.getByRole('combobox', { name: 'Family', exact: true }).selectOption('Oak');
  await expect(page.getByText('Only the Oak family is ranked.')).toBeVisible();
  await expect(page.getByRole('row', { name: /small/ })).toBeHidden();

  await visit(page, `${emptyServer.url}/systems/big`);
  await page.getByRole('button', { name: 'Name and price' }).click();
  await expect(form.getByLabel('Recorded names')).toHaveValue('/models/big');
  await form.getByRole('button', { name: 'Delete definition' }).click();
  await form.getByRole('button', { name: 'Yes, delete it' }).click();
  await expect(page.getByRole('link', { name: '/models/big' })).toBeVisible();
});
