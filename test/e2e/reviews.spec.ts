import { readFileSync } from 'node:fs';
import { api } from '../support/pushing';
import { expect, expectAccessible, test, visit, watchFaults } from './fixtures';

const NOTE = '<img src=x onerror="alert(1)"> **so**';

async function runningTask(url) {
  const client = api(url);
  await client.start('live');
  await client.push(
    'live',
    [0, 1, 2, 3].map((item) => ({ dataset: 'news', item, output: `answer ${item}`, scores: { correct: item === 3 } })),
  );
  return client;
}

async function openFirst(page, address, name) {
  await visit(page, address);
  await page.getByRole('table', { name: 'Samples' }).getByRole('button').first().click();
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
}

/** Presses a key once the panel shows this item. */
async function pressOn(page, item, ...keys) {
  await expect(page.getByRole('dialog').getByText(`Item ${item}`, { exact: true })).toBeVisible();
  for (const key of keys) await page.keyboard.press(key);
}

test('two browsers review one running task at once, by keyboard, and lose nothing', async ({
  page,
  browser,
  emptyServer,
}) => {
  const client = await runningTask(emptyServer.url);
  const context = await browser.newContext();
  const faults = await watchFaults(context);
  const other = await context.newPage();
  const address = `${emptyServer.url}/tasks/live?tab=samples&show=failures`;
  await Promise.all([openFirst(page, address, 'first'), openFirst(other, address, 'second')]);
  for (const [item, key] of ['p', 'f', 'b'].entries())
    await Promise.all([pressOn(page, item, 'f', 'p', 'j'), pressOn(other, item, key, 'j')]);
  await pressOn(other, 2, 'n');
  await other.keyboard.type(NOTE);
  // A note is kept though its panel is closed.
  await other.getByRole('button', { name: 'Close' }).click();

  const standing = async () =>
    (await client.get('reports/live/reviews')).reviews
      .map((one) => `${one.item} ${one.author} ${one.verdict} ${one.note}`)
      .sort();
  await expect
    .poll(standing)
    .toEqual([
      '0 first pass null',
      '0 second pass null',
      '1 first pass null',
      '1 second fail null',
      '2 first pass null',
      `2 second bad_item ${NOTE}`,
    ]);
  await context.close();
  expect(faults).toEqual([]);

  await client.finish('live');
  await visit(page, `${address}&review=disputed`);
  await expect(page.getByText('3 of 3 reviewed')).toBeVisible();
  await page.getByRole('table', { name: 'Samples' }).getByRole('button', { name: '2' }).click();
  const review = page.getByRole('region', { name: 'Review' });
  await expect(review.getByText(NOTE).first()).toBeVisible();
  await expect(review.getByText('Reviewers disagree')).toBeVisible();
  await expect(page.getByLabel('Your name')).toHaveValue('first');
  await expectAccessible(page);

  await visit(page, `${emptyServer.url}/tasks/live`);
  await expect(page.getByText('Only failures were reviewed')).toBeVisible();
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('and so are its 10 reviews')).toBeVisible();
  await page.getByRole('button', { name: 'Keep it' }).click();
  await page.getByRole('table', { name: 'Corrected values' }).getByRole('link', { name: '0.500' }).click();
  await expect(page.getByRole('checkbox', { name: /corrected by reviewers/ })).toBeChecked();
  await expect(page.getByText('Reviews are applied: 3 samples were reviewed')).toBeVisible();
});

test('working through the unreviewed skips none, and a filled-in download comes back', async ({
  allowConsoleError,
  page,
  emptyServer,
}) => {
  const client = await runningTask(emptyServer.url);
  await client.finish('live');
  await openFirst(page, `${emptyServer.url}/tasks/live?tab=samples&review=unreviewed`, 'first');
  allowConsoleError(/400/);
  await pressOn(page, 0, 's', '7', 'Enter', 'j');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/item 0 was not saved.*from 0 to 1/);
  await pressOn(page, 1, 's', '1', 'Enter');
  await expect(page.getByText('1 of 4 reviewed')).toBeAttached();
  await pressOn(page, 1, 'j');
  await pressOn(page, 2, 'Escape');

  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: /as CSV/ }).click();
  const sheet = readFileSync(await (await downloading).path(), 'utf8').replace(/,,,\r\n$/, ',fail,,Off topic\r\n');
  await page.getByRole('link', { name: 'Reviews', exact: true }).click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Import a filled-in sheet' }).click();
  await (await choosing).setFiles({ name: 'filled.csv', mimeType: 'text/csv', buffer: Buffer.from(sheet) });
  await expect(page.getByText('Added 1 review.')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Reviews' }).getByRole('row').nth(1)).toContainText(
    /news \/ 3.*fail.*first.*Off topic/,
  );
  await expectAccessible(page);
});
