import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { attempt, fail } from './run.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The first of these programs that is installed. */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** CHROMIUM_PATH, else a browser on PATH, else the one that Playwright downloaded. */
export function findChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH names ${chosen}, which does not exist.`);
  const { chromium } = createRequire(import.meta.url)('@playwright/test');
  return findOnPath(NAMES) ?? [chromium.executablePath()].find((path) => existsSync(path));
}

export function installChromium() {
  if (findChromium()) return;
  console.error('Getting Chromium for the browser tests...');
  const downloaded = attempt(process.execPath, ['node_modules/playwright/cli.js', 'install', '--no-shell', 'chromium']);
  if (!downloaded && process.getuid?.() === 0 && attempt('apt-get', ['update'])) {
    attempt('apt-get', ['install', '-y', '--no-install-recommends', 'chromium']);
  }
  if (!findChromium()) fail('The browser tests need Chromium. Install it, or set CHROMIUM_PATH to its executable.');
}
