import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { appRoutes } from '../support/app-routes';
import { expect, expectAccessible, test, visit } from './fixtures';

test.describe.configure({ mode: 'parallel' });

const PAGES = appRoutes().filter((route) => route.kind === 'page');
const FIXED = PAGES.filter((route) => !route.dynamic);

/** The demo's views that a page's plain address does not show. */
const VIEWS = [
  '/?period=last-month&group=system',
  '/goals/triage?tab=runs',
  '/goals/dbpedia?by=subset',
  '/goals/ag-news?arm=umbel-7b',
  '/datasets?tab=list',
  '/datasets?expand=dbpedia_280',
  '/tasks/news-yarrow-small-live',
  '/tasks/news-umbel-7b',
  '/tasks/summaries-larkspur-mini-four-judges',
  '/tasks/news-umbel-7b?tab=samples&show=failed',
  '/agreement?report=summaries-larkspur-mini-four-judges',
  '/agreement/queue?report=summaries-larkspur-mini-four-judges',
  '/compare?a=news-umbel-7b&b=news-sorrel-steady',
];
const MOST_SCRIPT_BYTES = 200 * 1024;

async function expectSound(page: Page, url: string, status = 200) {
  await page.setViewportSize({ width: 1440, height: 900 });
  expect((await visit(page, url)).status()).toBe(status);
  await expect(page.getByRole('heading', { level: 1 })).toHaveCount(1);
  await expect(page).toHaveTitle(/Steelyard/);
  for (const chart of await page.locator('div[role=img]').all())
    await expect(chart.locator('svg').first()).toBeVisible();
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth), { message: `width of ${url} on a phone` })
    .toBeLessThanOrEqual(390);
}

/** Follows the product's own links, nearest list first, to an address of the given page. */
async function findAddress(page: Page, route: (typeof PAGES)[number]) {
  const lists = FIXED.map(({ path }) => path).sort(
    (a, b) => +route.path.startsWith(`${b}/`) - +route.path.startsWith(`${a}/`),
  );
  const seen = new Set(lists);
  for (const list of lists) {
    const html = await (await page.request.get(list)).text();
    for (const [, href] of html.matchAll(/<a [^>]*href="(\/[^"]*)"/g)) {
      const owner = [...FIXED, ...PAGES].find(({ pattern }) => pattern.test(href.split(/[?#]/)[0]));
      if (owner === route) return href.replaceAll('&amp;', '&');
      if (owner && !seen.has(owner.path)) lists.push(href);
      if (owner) seen.add(owner.path);
    }
  }
  throw new Error(`Nothing in the demo links to ${route.path}`);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(`in ${colorScheme}`, () => {
    test.use({ colorScheme });

    for (const route of PAGES.filter(({ path }) => path !== '/login')) {
      test(`${route.path} with the demo`, async ({ page }) => {
        await expectSound(page, route.dynamic ? await findAddress(page, route) : route.path);
      });
    }

    for (const view of VIEWS) test(view, ({ page }) => expectSound(page, view));

    test('every page with no data', async ({ page, emptyServer, allowConsoleError }) => {
      test.slow();
      for (const { path } of FIXED.filter(({ path }) => path !== '/login'))
        await expectSound(page, emptyServer.url + path);
      allowConsoleError(/status of 404.*\/nowhere/);
      await expectSound(page, `${emptyServer.url}/nowhere`, 404);
    });
  });
}

test('no page starts with more than 200 KB of gzipped script', async ({ page }) => {
  const sizes = new Map<string, number>();
  for (const route of PAGES.filter(({ path }) => path !== '/login')) {
    const html = await (await page.request.get(route.dynamic ? await findAddress(page, route) : route.path)).text();
    const scripts = [...html.matchAll(/<script src="([^"]+)"(?![^>]*noModule)/gi)].map(([, src]) => src);
    for (const src of scripts)
      if (!sizes.has(src)) sizes.set(src, gzipSync(await (await page.request.get(src)).body()).length);
    const total = scripts.reduce((sum, src) => sum + sizes.get(src), 0);
    expect.soft(total, route.path).toBeGreaterThan(MOST_SCRIPT_BYTES / 2);
    expect.soft(total, route.path).toBeLessThan(MOST_SCRIPT_BYTES);
  }
});
