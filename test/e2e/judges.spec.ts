import { expect, expectAccessible, test, visit } from './fixtures';

test("the demo's judge cites its labels, which say that they are synthetic", async ({ page }) => {
  await visit(page, '/tasks/summaries-larkspur-mini-four-judges');
  await expect(page.getByText(/^judge, validated: rank correlation 0\.\d\d, n 120$/).first()).toBeVisible();
  await expect(page.getByText('judge, stated, not measured').first()).toBeVisible();
  await page.getByRole('link', { name: 'Measure it against people' }).last().click();
  await expect(page.getByText(/120 samples drawn at random/)).toBeVisible();
  await expect(page.getByText('synthetic (no person)')).toBeVisible();
  await expectAccessible(page);
});

test('the queue is labelled by keyboard, blind, and a slip can be mended', async ({ page }) => {
  const report = ['summaries-precis-small-head-to-head', 'summaries-precis-base-head-to-head'][test.info().retry];
  await visit(page, `/agreement?report=${report}`);
  await page.getByRole('link', { name: 'Label a random sample' }).click();
  await page.getByLabel(/name/i).fill('ana');
  await page.keyboard.press('Enter');
  expect(await page.content()).not.toMatch(/scores|explanations/);
  await expectAccessible(page);
  const item = page.getByRole('heading', { name: /^Item / });
  async function score(text, labelled) {
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    const before = await item.textContent();
    await page.keyboard.press('s');
    await page.getByLabel('Score', { exact: true }).fill(text);
    await page.keyboard.press('Enter');
    await expect(item).not.toHaveText(before);
    await expect(page.getByText(`${labelled} labelled.`)).toBeVisible();
    return before;
  }
  await score('0.3', 1);
  const second = await score('0.9', 2);
  await page.getByRole('button', { name: 'Back to the last label' }).click();
  await expect(item).toHaveText(second);
  await score('0.7', 2);
  await page.getByRole('link', { name: 'See the agreement' }).click();
  await expect(page.getByText(/On 2 samples drawn at random/)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Disagreements' })).toContainText('0.700');
});
