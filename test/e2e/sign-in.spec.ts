import { cliJson, startServer } from '../support/processes';
import { expect, expectAccessible, test, visit } from './fixtures';
import { importThreeArms } from './three-arms';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`a colleague follows a link, signs in and signs out, in ${colorScheme}`, async ({ page }) => {
    const server = await startServer({ args: ['--public-url', 'http://steelyard.test'] });
    const { token } = await cliJson(['token', 'create', 'colleague', '--db', server.db]);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 844 });

    await visit(page, `${server.url}/metrics?period=30d`);
    await page.getByLabel('Access token').fill('not-a-token');
    await page.keyboard.press('Enter');
    await expect(page.getByText('This token is wrong')).toBeVisible();
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await page.getByLabel('Access token').fill(token);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await expect(page).toHaveURL(`${server.url}/metrics?period=30d`);
    expect(await page.evaluate(() => document.cookie)).toBe('');

    await page.getByRole('button', { name: 'Sign out' }).click();
    await expect(page).toHaveURL(`${server.url}/login`);
    await visit(page, `${server.url}/tasks`);
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await server.stop();
  });
}

test('a link to a sample outlasts many wrong tokens, and a revoked token leads back to sign-in', async ({
  page,
  allowConsoleError,
}) => {
  allowConsoleError(/status of 401/);
  const server = await startServer({ args: ['--public-url', 'http://steelyard.test'] });
  const run = (...words) => cliJson([...words, '--db', server.db]);
  await importThreeArms(server.db);
  const { token } = await run('token', 'create', 'colleague', '--role', 'write');
  const [{ id }] = (await run('tasks')).tasks;
  async function signIn(token) {
    await page.getByLabel('Access token').fill(token);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  }

  for (let attempt = 0; attempt < 10; attempt++)
    await page.request.post(`${server.url}/login`, { form: { token: 'wrong' }, maxRedirects: 0 });
  await visit(page, `${server.url}/tasks/${id}?tab=samples&show=all#sample=news:3`);
  await signIn('wrong');
  await expect(page.getByText('Many wrong tokens')).toBeVisible();
  await signIn(token);
  await expect(page).toHaveURL(/#sample=news:3$/);
  await expect(page.getByRole('dialog')).toContainText('story 3');

  await visit(page, `${server.url}/metrics/correct`);
  await run('token', 'revoke', 'colleague');
  await page.getByRole('button', { name: 'Edit description' }).click();
  await expect(page.getByRole('link', { name: 'Sign in again' })).toHaveAttribute(
    'href',
    '/login?next=/metrics/correct',
  );
  await server.stop();
});
