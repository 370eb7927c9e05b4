import { expect, holdRequests, test, visit } from './fixtures';

const openPeriod = (page) => page.getByRole('button', { name: /^Period:/ }).click();

test('typed days and a typed zone are applied together', async ({ page }) => {
  await visit(page, '/tasks');
  await openPeriod(page);
  await page.getByLabel('First day').fill('2026-03-01');
  await page.getByLabel('Last day').fill('2026-03-09');
  await page.getByLabel('Time zone').pressSequentially('Asia/To');
  await expect(page.getByLabel('Time zone')).toHaveValue('Asia/Tokyo');
  await expect(page).toHaveURL('/tasks');
  await page.getByRole('button', { name: 'Apply range' }).click();
  await expect(page).toHaveURL('/tasks?from=2026-03-01&to=2026-03-09&tz=Asia/Tokyo');
});

test('a preset stays a preset in another zone', async ({ page }) => {
  await visit(page, '/tasks?period=7d');
  await openPeriod(page);
  await page.getByLabel('Time zone').selectOption('Asia/Tokyo');
  await page.getByRole('button', { name: 'Apply zone' }).click();
  await expect(page).toHaveURL('/tasks?period=7d&tz=Asia/Tokyo');
});

test('a list that loads a page waits for Enter, and Back undoes its choice', async ({ page }) => {
  await visit(page, '/tasks');
  const count = page.getByRole('main').getByRole('status');
  const all = await count.innerText();
  const status = page.getByLabel('Status', { exact: true });
  await status.pressSequentially('ca', { delay: 100 });
  await expect(status).toHaveValue('cancelled');
  await expect(page).toHaveURL('/tasks');
  await status.press('Enter');
  await expect(page).toHaveURL('/tasks?status=cancelled');
  await expect(count).not.toHaveText(all);
  await page.goBack();
  await expect(status).toHaveValue('');
  await expect(count).toHaveText(all);
});

test('Ctrl-K keeps every key, Enter too, while its script is on the way', async ({ page }) => {
  await visit(page, '/gates');
  const arrive = await holdRequests(page, '**/_next/static/**');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('ndcg\n');
  await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue('ndcg');
  arrive();
  await expect(page).toHaveURL('/metrics/ndcg_10');
});

test('the search box follows the arrows, a click and Escape', async ({ page }) => {
  await visit(page, '/gates');
  const options = page.getByRole('dialog').getByRole('option');
  const { hits } = await (await page.request.get('/api/v1/search?q=dbpedia')).json();
  const search = async () => {
    await page.keyboard.press('Control+k');
    // At one stroke, as the start of the word has the same hits.
    await page.getByRole('dialog').getByRole('combobox').fill('dbpedia');
    await expect(options).toContainText(hits.map(({ id }) => id));
    await expect(options).toHaveCount(hits.length);
    await expect(options.first()).toHaveAttribute('aria-selected', 'true');
  };
  await search();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  await search();
  const [first, second] = await options.evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(second);

  await search();
  await options.first().click();
  await expect(page).toHaveURL(first);
});

test('the search box opens again straight after Escape', async ({ page }) => {
  await visit(page, '/gates');
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').fill('dbpedia');
  await page.getByRole('dialog').evaluate(async (dialog) => {
    const closed = new Promise((resolve) => dialog.addEventListener('close', resolve));
    dialog.requestClose();
    await Promise.resolve();
    window.dispatchEvent(new KeyboardEvent('keydown', { key: 'k', ctrlKey: true }));
    await closed;
  });
  await expect(page.getByRole('dialog').getByRole('combobox')).toHaveValue('');
});

for (const [url, label, key] of [
  ['/tasks', 'Filter tasks', 'q'],
  ['/tasks/news-umbel-7b?tab=samples', 'Search the samples', 'q'],
  ['/datasets', 'Filter systems', 'systems'],
  ['/metrics', 'Filter metrics', 'q'],
]) {
  test(`pauses in "${label}" add nothing to the history`, async ({ page }) => {
    await visit(page, url);
    const entries = await page.evaluate(() => history.length);
    for (const typed of ['t', 'ta', 'tag']) {
      await page.getByLabel(label).press(typed.at(-1));
      await expect(page).toHaveURL(new RegExp(`${key}=${typed}$`));
    }
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });
}

test('a filter typed while a period loads does not lose that period', async ({ page }) => {
  await visit(page, '/metrics');
  const arrive = await holdRequests(page, /_rsc=/);
  await openPeriod(page);
  await page.getByRole('button', { name: 'Last 7 days' }).click();
  await expect(page).toHaveURL('/metrics?period=7d');
  await page.getByLabel('Filter metrics').fill('cost');
  await expect(page).toHaveURL('/metrics?period=7d&q=cost');
  arrive();
  await expect(page.getByRole('button', { name: /^Period:/ })).toContainText('Last 7 days');
});
