import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { findOnPath } from '../../scripts/chromium.js';
import { startServer } from '../support/processes';
import { threeArmsFile } from './three-arms';

const executablePath = findOnPath(['firefox-esr']);

// Playwright drives only its own build of Firefox: over WebDriver BiDi it sends commands that the ESR lacks.
test('in Firefox, from an upload to a saved goal and a sample', async () => {
  test.skip(!executablePath, 'firefox-esr is not installed.');
  const { url, stop } = await startServer({ args: ['--tz', 'UTC'] });
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath,
    defaultViewport: { width: 1440, height: 900 },
  });
  try {
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(String(error)));
    const at = (path) => page.locator(`::-p-xpath(${path})`);
    const click = (text) => at(`//main//*[self::a or self::button][normalize-space()="${text}"]`).click();
    const shows = (selector, text) =>
      expect
        .poll(() => page.evaluate((own) => document.querySelector(own)?.textContent ?? '', selector))
        .toContain(text);

    await page.goto(`${url}/import`);
    await page.waitForFunction(() =>
      Object.keys(document.querySelector('input[type=file]')).some((key) => key.startsWith('__react')),
    );
    await (await page.$('input[type=file]')).uploadFile(threeArmsFile());
    await at('//main//button[starts-with(normalize-space(), "Import")]').click();
    await click('Ranking on news');
    await shows('main', 'small is recommended');

    await at('//label[contains(., "p95 latency ≤")]//input').fill('100');
    await click('Save as goal');
    await click('Save');
    await expect.poll(() => page.title()).toContain('news · Goals');
    await shows('main', 'free is recommended');

    await at('//table//a[.="free"]').click();
    await click('Samples (200)');
    await click('7');
    await shows('dialog[open]', 'story 7');
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
    await stop();
  }
});
