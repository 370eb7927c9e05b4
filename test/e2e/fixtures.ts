import AxeBuilder from '@axe-core/playwright';
import { type BrowserContext, test as base, expect, type Page } from '@playwright/test';
import { startServer, type TestServer } from '../support/processes';

interface Fixtures {
  /** A server of this test's own, over an empty store. */
  emptyServer: TestServer;
  /** Lets a test name a console error that it causes on purpose, such as the browser's line for a 404. */
  allowConsoleError: (pattern: RegExp) => void;
}

/** A list that grows with each console error, uncaught error, hydration warning and request to another host. */
export async function watchFaults(context: BrowserContext) {
  const faults: string[] = [];
  context.on('console', (message) => {
    if (message.type() === 'error' || /hydrat/i.test(message.text())) {
      faults.push(`${message.text()} (${message.location().url})`);
    }
  });
  context.on('weberror', (failure) => faults.push(String(failure.error())));
  await context.route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => {
      faults.push(`A request to another host: ${route.request().url()}`);
      return route.abort();
    },
  );
  return faults;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  baseURL: ({}, use) => use(process.env.STEELYARD_E2E_URL),

  emptyServer: async ({ page }, use) => {
    const server = await startServer({ args: ['--tz', 'UTC'] });
    await use(server);
    // A page that outlives its server would log failed requests.
    await page.goto('about:blank');
    await server.stop();
  },

  allowConsoleError: [
    async ({ context }, use) => {
      const allowed: RegExp[] = [];
      const faults = await watchFaults(context);
      await use((pattern) => allowed.push(pattern));
      expect(faults.filter((fault) => !allowed.some((pattern) => pattern.test(fault)))).toEqual([]);
    },
    { auto: true },
  ],
});

/** Opens a page and waits until React has taken it over, so that the first click or key is not lost. */
export async function visit(page: Page, url: string) {
  const response = await page.goto(url);
  await page.waitForFunction(() =>
    [...document.querySelectorAll('main, main :is(a, button, input, select)')].every((element) =>
      Object.keys(element).some((key) => key.startsWith('__reactFiber')),
    ),
  );
  // React claims elements before it runs effects, which listen for keys. Next adds this element in one of them.
  await page.waitForFunction(() => !document.querySelector('main') || document.querySelector('next-route-announcer'));
  return response!;
}

/** Holds the matching requests until the function that it gives is called. */
export async function holdRequests(page: Page, urls: string | RegExp) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(urls, (route) => released.then(() => route.continue()));
  return release;
}

export async function axeViolations(page: Page, onlyRules?: string[]) {
  // What is loading is dimmed on purpose, and then fades in.
  await page.waitForFunction(
    () =>
      !document.querySelector('[aria-busy=true]') &&
      !document.getAnimations().some((running) => running instanceof CSSTransition),
  );
  const axe = new AxeBuilder({ page });
  const { violations } = await (onlyRules ? axe.withRules(onlyRules) : axe).analyze();
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary}`),
  );
}

export async function expectAccessible(page: Page, onlyRules?: string[]) {
  expect.soft(await axeViolations(page, onlyRules), `axe violations at ${page.url()}`).toEqual([]);
}

export { expect };
