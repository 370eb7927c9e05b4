import { expect, test, visit } from './fixtures';

test('the overview leads from a regression to its history, and on to the items that turned', async ({ page }) => {
  await visit(page, '/');
  await page.getByRole('table', { name: 'Regressions' }).getByRole('link', { name: 'helpdesk-agent' }).click();
  const answer = page.getByRole('list', { name: 'Answer' });
  await expect(answer).toContainText(/It fell from .* 5 runs\. Changed with it: retrieved_articles 5 → 1/);
  await expect(answer).toBeInViewport();
  await answer.getByRole('link', { name: /items turned worse/ }).click();
  await expect(page).toHaveURL(/compare\?a=nightly-19&b=nightly-20/);
  await expect(page.getByText('retrieved_articles').first()).toBeVisible();
});

test('checkpoints are one system, whose best is marked, and a ranking can keep only its last', async ({ page }) => {
  await visit(page, '/systems?q=tuned');
  await page.getByRole('link', { name: 'quillon-tuned' }).click();
  await expect(page.getByRole('list', { name: 'Answer' })).toContainText(/Best at step .* is really behind it/);
  await expect(page.locator('svg text', { hasText: /^best/ })).toBeInViewport();
  await page.getByRole('link', { name: 'Ranking' }).click();
  await page.getByLabel("Only each system's latest arm").click();
  await expect(page.getByText('checkpoint-500', { exact: false })).toHaveCount(0);
  await expect(page.getByText('checkpoint-6000').first()).toBeVisible();
});
