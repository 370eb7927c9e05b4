import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { writeNotices } from './notices.js';
import { node, root } from './run.js';

const SHARED_SOURCES = ['db', 'lib', 'package-lock.json', 'tsconfig.json'];

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/** By content, since a checkout or a copy changes file times. */
function fingerprint(sources) {
  const hash = createHash('sha256');
  for (const file of sources.flatMap((source) => filesIn(join(root, source)))) {
    hash.update(`${relative(root, file)}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function buildIfStale(output, sources, build) {
  const stamp = join(root, output, 'fingerprint');
  const current = fingerprint([...SHARED_SOURCES, ...sources]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === current) return;
  rmSync(stamp, { force: true });
  build();
  writeFileSync(stamp, current);
}

function buildPages() {
  console.error('Building the pages, which takes about a minute...');
  // A Turbopack build reaches better-sqlite3 through a symbolic link, which packing drops.
  node('node_modules/next/dist/bin/next', ['build', '--webpack'], {
    env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
    // Warnings and errors come on standard error.
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

/** Builds the command line into dist/ and the pages into .next/, each only if its sources changed. */
export function compile() {
  buildIfStale('dist', ['cli', 'package.json', 'scripts/build-cli.js', 'scripts/notices.js'], () => {
    node('scripts/build-cli.js', ['--clean']);
    writeNotices(join(root, 'dist/NOTICES.txt'));
  });
  buildIfStale('.next', ['app', 'components', 'next.config.js', 'postcss.config.mjs'], buildPages);
}
