import { expect, holdRequests, test, visit } from './fixtures';

const status = (page) => page.getByLabel('Status', { exact: true });
const count = (page) => page.getByRole('main').getByRole('status');

test('Back undoes a choice that was made the moment the page woke', async ({ page }) => {
  await holdRequests(page, /_rsc=/);
  // The router writes its first entry as React takes the page over.
  await page.addInitScript(() =>
    navigation.addEventListener(
      'currententrychange',
      () =>
        queueMicrotask(() => {
          const list = document.querySelector('select[aria-label=Status]');
          list.value = 'cancelled';
          list.dispatchEvent(new Event('change', { bubbles: true }));
        }),
      { once: true },
    ),
  );
  await page.goto('/tasks');
  await expect(page).toHaveURL('/tasks?status=cancelled');
  await page.goBack();
  await expect(page).toHaveURL('/tasks');
  await expect(status(page)).toHaveValue('');
});

test('an address that was left before its answer came gets that answer on return', async ({ page }) => {
  await visit(page, '/tasks');
  const release = await holdRequests(page, /_rsc=/);
  await status(page).selectOption('failed');
  await expect(page).toHaveURL('/tasks?status=failed');
  await page.goBack();
  await expect(status(page)).toHaveValue('');
  await expect(count(page)).not.toHaveText('0 tasks');
  release();
  await page.goForward();
  await expect(status(page)).toHaveValue('failed');
  await expect(count(page)).toHaveText('0 tasks');
});
