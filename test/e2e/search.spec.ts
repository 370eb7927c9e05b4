import { api } from '../support/pushing';
import { expect, holdRequests, test, visit } from './fixtures';

test('a search of a long task shows its first page at once, and its counts when they are made', async ({
  page,
  emptyServer: { url },
}) => {
  const client = api(url);
  await client.start('long');
  for (let batch = 0; batch < 30; batch++) {
    const outputs = ['needle', 'needle', 'needle', 'hay'];
    await client.push(
      'long',
      outputs.map((output, at) => ({ dataset: 'news', item: batch * 4 + at, output, scores: { correct: at > 0 } })),
    );
  }
  await visit(page, `${url}/tasks/long?tab=samples`);
  const release = await holdRequests(page, /api\/v1\/reports\/long\/samples\?/);
  const box = page.getByLabel('Search the samples');
  await box.fill('needle');
  const pages = page.getByRole('navigation', { name: 'Pages' });
  await expect(pages).toContainText('1 to 50 of …');
  await expect(page.getByRole('link', { name: 'Failed …' })).toBeVisible();

  release();
  await expect(pages).toContainText('1 to 50 of 90');
  await expect(page.getByRole('link', { name: 'Failed 30' })).toBeVisible();
  await expect(box).toBeFocused();
});
