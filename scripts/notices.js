import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './run.js';

/** A build tool, whose base styles end up in the pages. */
const ALSO_BUNDLED = ['node_modules/tailwindcss'];
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

function noticeOf([folder, { version, license = 'see its source' }]) {
  const texts = readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(root, folder, entry.name), 'utf8').trim());
  return [`== ${folder.split('node_modules/').at(-1)} ${version} (${license})`, ...texts].join('\n\n');
}

/** Writes the licence of each library that the build may hold a copy of. */
export function writeNotices(file) {
  const shipped = Object.entries(JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages).filter(
    ([folder, { dev }]) => folder && (!dev || ALSO_BUNDLED.includes(folder)) && existsSync(join(root, folder)),
  );
  const opening = 'Steelyard is built with these libraries, in these versions.';
  writeFileSync(file, `${[opening, ...shipped.map(noticeOf)].join('\n\n')}\n`);
}
