import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { LISTENING, ROOT, runCli, spawnCli, startServer, tempFolder } from '../support/processes';

const MIB = 1024 * 1024;

// A user's shell has none of the settings that npm and Vitest pass down.
const shell = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_[lp]|NODE_ENV$)/.test(name)));

async function npm(cwd, ...args) {
  // Where SQLite must be compiled, leaving out the optimiser saves minutes.
  const env = { ...shell, CFLAGS: '-O0', CXXFLAGS: '-O0' };
  return (await promisify(execFile)('npm', args, { cwd, env, maxBuffer: 64 * MIB })).stdout;
}

function filesOf(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => ({ path, bytes: statSync(path).size, changed: statSync(path).mtimeMs }));
}

async function expectWorkingInstall(source) {
  const home = tempFolder();
  writeFileSync(join(home, 'package.json'), '{ "private": true }');
  await npm(home, 'install', '--no-audit', '--no-fund', source);
  const installed = join(home, 'node_modules/steelyard');
  const shipped = filesOf(installed);
  expect(shipped.reduce((sum, file) => sum + file.bytes, 0)).toBeLessThan(20 * MIB);

  const notices = readFileSync(join(installed, 'dist/NOTICES.txt'), 'utf8');
  for (const library of ['recharts', 'zod', 'd3-shape', 'tailwindcss'])
    expect(notices).toMatch(new RegExp(`^== ${library} [\\d.]+ .+\\n\\n[^=]*Copyright`, 'm'));

  mkdirSync(join(home, 'results'));
  writeFileSync(
    join(home, 'results/scores.csv'),
    'system,dataset,item,correct\npacked-model,quiz,1,1\npacked-model,quiz,2,0\n',
  );
  const options = { cwd: home, command: [join(home, 'node_modules/.bin/steelyard')] };
  const server = spawnCli(['serve', './results', '--port', '0'], options);
  onTestFinished(() => server.stop());
  const [, url] = await server.printed(LISTENING);

  const page = await (await fetch(`${url}/tasks`)).text();
  expect(page).toContain('packed-model');
  for (const pattern of [/\/_next\/static\/[^"]+\.js/, /\/_next\/static\/[^"]+\.css/]) {
    const asset = await fetch(url + pattern.exec(page)[0]);
    expect(asset.status).toBe(200);
    expect(await asset.text()).not.toBe('');
  }

  writeFileSync(join(home, 'more.csv'), 'system,dataset,item,correct\nuploaded-model,quiz,1,1\n');
  expect(await runCli(['import', 'more.csv', '--to', url], options)).toMatchObject({ code: 0 });
  expect(await (await fetch(`${url}/datasets/quiz`)).text()).toContain('uploaded-model');

  expect(await server.stop()).toMatchObject({ code: 0 });

  const mounted = await startServer({ ...options, args: ['--public-url', 'http://steelyard.test/evals/'] });
  const login = await (await fetch(`${mounted.url}/evals/login`)).text();
  expect((await fetch(mounted.url + /\/evals\/_next\/static\/[^"]+\.js/.exec(login)[0])).status).toBe(200);
  await mounted.stop();

  expect(existsSync(join(home, 'steelyard.db'))).toBe(true);
  expect(filesOf(installed)).toEqual(shipped);
}

test('the tarball imports and serves, and writes only to the folder of its user', async () => {
  const folder = tempFolder();
  await npm(ROOT, 'pack', '--pack-destination', folder);
  await expectWorkingInstall(join(folder, readdirSync(folder)[0]));
});

// npm builds in a clone that it then deletes, so this also shows that no path of the build is needed.
test('a git URL of the last commit does the same', async () => {
  await expectWorkingInstall(`git+${pathToFileURL(ROOT)}`);
});
