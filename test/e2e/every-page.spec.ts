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
  '/compare/systems?a=umbel-7b&b=sorrel-steady',
  '/tasks/summaries-larkspur-mini-four-judges?tab=reviews',
  '/systems/helpdesk-agent?tab=changes',
  '/systems/quillon-tuned',
  '/items?dataset=dbpedia_280',
  '/item?dataset=ag_news_200&item=005',
  '/goals/ag-news?set=umbel-misses',
];
const MOST_SCRIPT_BYTES = 200 * 1024;
/** The dark scheme changes colours alone, so only these rules can answer differently in it. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

const gzippedBytes = new Map<string, number>();

/** The scripts that a page starts with. Some are named only in its data, and the `noModule` one is never loaded. */
async function scriptBytes(page: Page, html: string) {
  const scripts = new Set(html.replace(/<script [^>]*noModule[^>]*>/gi, '').match(/static\/chunks\/[^"\\]+\.js/g));
  for (const script of scripts) {
    if (gzippedBytes.has(script)) continue;
    const response = await page.request.get(`/_next/${script}`, { failOnStatusCode: true });
    gzippedBytes.set(script, gzipSync(await response.body()).length);
  }
  return [...scripts].reduce((sum, script) => sum + gzippedBytes.get(script), 0);
}

async function expectSound(page: Page, url: string, status = 200) {
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.emulateMedia({ colorScheme: 'light' });
  const response = await visit(page, url);
  expect(response.status()).toBe(status);
  const bytes = await scriptBytes(page, await response.text());
  expect.soft(bytes, `gzipped script of ${url}`).toBeGreaterThan(MOST_SCRIPT_BYTES / 2);
  expect.soft(bytes, `gzipped script of ${url}`).toBeLessThan(MOST_SCRIPT_BYTES);
  await expect(page.getByRole('heading', { level: 1 })).toHaveCount(1);
  await expect(page).toHaveTitle(/Steelyard/);
  for (const chart of await page.locator('div[role=img]').all()) {
    await chart.scrollIntoViewIfNeeded();
    await expect(chart.locator('svg').first()).toBeVisible();
  }
  await page.evaluate(() => scrollTo(0, 0));
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page, COLOUR_RULES);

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

for (const route of PAGES.filter(({ path }) => path !== '/login')) {
  test(`${route.path} with the demo`, async ({ page }) => {
    await expectSound(page, route.dynamic ? await findAddress(page, route) : route.path);
  });
}

for (const view of VIEWS) {
  test(view, async ({ page }) => {
    await expectSound(page, view);
    await expect(page).toHaveURL(view);
    await expect(page.getByText('This page cannot be shown')).toBeHidden();
  });
}

test('every page with no data', async ({ page, emptyServer, allowConsoleError }) => {
  test.slow();
  for (const { path } of FIXED.filter(({ path }) => path !== '/login')) await expectSound(page, emptyServer.url + path);
  allowConsoleError(/status of 404.*\/nowhere/);
  await expectSound(page, `${emptyServer.url}/nowhere`, 404);
});
