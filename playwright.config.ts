import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.js';

const chromium = {
  launchOptions: {
    executablePath: findChromium(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  },
};

/** With this set, only the main flow runs: on PostgreSQL, and in firefox-esr if that is installed. */
const isElsewhere = Boolean(process.env.STEELYARD_TEST_ELSEWHERE);

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: isElsewhere ? ['main-flow.spec.ts', 'firefox.check.ts'] : '*.spec.ts',
  globalSetup: isElsewhere ? undefined : './test/e2e/start-demo.ts',
  forbidOnly: Boolean(process.env.CI),
  // A test that needs its retry is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    timezoneId: 'UTC',
    screenshot: 'only-on-failure',
  },
  projects: [{ name: isElsewhere ? 'elsewhere' : 'chromium', use: chromium }],
});
