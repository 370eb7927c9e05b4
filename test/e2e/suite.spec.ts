import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startServer, tempFolder } from '../support/processes';
import { expect, test, visit } from './fixtures';

const TABLE = `system,dataset,shots,accuracy,n
large,maths,5,0.70,2000
large,quiz,5,0.80,2000
large,code,5,0.20,2000
small,maths,0,0.60,2000
small,quiz,0,0.70,2000
small,code,0,0.70,2000
`;

test('a suite is chosen on the matrix, saved as a goal with a fixed setting, and compared', async ({ page }) => {
  const file = join(tempFolder(), 'scores.csv');
  writeFileSync(file, TABLE);
  const server = await startServer({ args: [file] });
  try {
    const answer = page.getByRole('region', { name: 'The answer' });
    await visit(page, `${server.url}/datasets`);
    await expect(answer).toContainText(/small is recommended.*shots \(0 against 5\)/);
    await page.getByRole('button', { name: 'Choose datasets' }).click();
    await page.getByRole('checkbox', { name: 'code' }).uncheck();
    await page.getByRole('button', { name: 'Use these 2' }).click();
    await expect(answer).toContainText('large is recommended');

    await page.getByRole('link', { name: 'Open the suite' }).click();
    await page.getByRole('link', { name: '0–2' }).click();
    await expect(page.getByRole('row', { name: /^Mean/ })).toContainText('B is worse');
    await page.goBack();

    await page.getByLabel('Fix a setting').selectOption('shots:0');
    await expect(answer).toContainText('no measured rival');
    await page.getByRole('button', { name: 'Save as goal' }).click();
    await expect(page.getByLabel('Value of fixed setting 1')).toHaveValue('0');
    await page.getByRole('dialog').getByRole('button', { name: /^Save/ }).click();
    await expect(page.getByRole('link', { name: 'Each dataset' })).toBeVisible();
    await page.getByRole('button', { name: /Stop fixing/ }).click();
    await expect(answer).toContainText('large is recommended');
  } finally {
    await page.goto('about:blank');
    await server.stop();
  }
});
