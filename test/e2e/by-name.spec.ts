import { startNginx } from '../support/nginx';
import { freePort } from '../support/postgres';
import { cliJson, startServer } from '../support/processes';
import { startProvider } from '../support/provider';
import { expect, expectAccessible, test, visit } from './fixtures';
import { importThreeArms } from './three-arms';

test.use({ ignoreHTTPSErrors: true });

for (const strips of [false, true]) {
  test(`a colleague is turned away, let in, named and signed out, under a path that nginx ${strips ? 'strips' : 'keeps'}`, async ({
    page,
  }) => {
    const port = await freePort();
    const home = `https://127.0.0.1:${port}/evals/`;
    const provider = await startProvider([home]);
    provider.accounts.set('guest', { email: 'guest@other.example', email_verified: true });
    provider.accounts.set('one', { email: 'one@lab.example', email_verified: true, groups: ['evals'] });
    const server = await startServer(provider.serving(home));
    const nginx = await startNginx(port, [{ base: '/evals/', strips, url: server.url }]);
    const run = (...words) => cliJson([...words, '--db', server.db]);
    await importThreeArms(server.db);
    await run('access', 'allow', 'group:evals', '--role', 'write');
    const [{ id }] = (await run('tasks')).tasks;
    const sample = `${home}tasks/${id}?tab=samples&show=all#sample=news:3`;
    await page.emulateMedia({ colorScheme: strips ? 'dark' : 'light' });

    async function signIn(link, account) {
      await expect(page.getByRole('link', { name: link })).toHaveAttribute('href', /sample%3D/);
      await page.getByRole('link', { name: link }).click();
      await page.getByLabel('Account').fill(account);
      await page.keyboard.press('Enter');
    }

    await visit(page, sample);
    await expectAccessible(page);
    await signIn('Sign in with', 'guest');
    await expect(page.getByRole('heading', { name: 'You are not let in' })).toBeVisible();
    await expect(page.getByText('guest@other.example')).toBeVisible();
    await expectAccessible(page);

    await signIn('Use another account', 'one');
    await expect(page).toHaveURL(sample);
    await expect(page.getByRole('dialog')).toContainText('story 3');
    await expect(page.getByRole('banner').first()).toContainText('one@lab.example');

    await visit(page, `${home}tasks/${id}`);
    await page.getByRole('button', { name: 'Archive' }).click();
    await page.getByRole('link', { name: 'task archived by one@lab.example' }).click();
    await expect(page.getByRole('row', { name: `archived task ${id}` })).toContainText('one@lab.example');
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Sign out' }).click();
    await expect(page.getByText('You are signed out')).toBeVisible();
    await page.getByRole('link', { name: 'Sign in with' }).click();
    await expect(page).toHaveURL(home);

    await run('access', 'remove', 'group:evals');
    await visit(page, `${home}tasks`);
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible();
    await page.goto('about:blank');
    await Promise.all([nginx.stop(), server.stop(), provider.stop()]);
  });
}
