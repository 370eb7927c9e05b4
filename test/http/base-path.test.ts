import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ownAddress, publicAddress, SECTIONS } from '@/lib/view/base-path';
import { appRoutes } from '../support/app-routes';
import { bearer, send, signIn } from '../support/http';
import { startServer } from '../support/processes';

test('every page and route begins with a known section', () => {
  expect(appRoutes().filter(({ path }) => !SECTIONS.includes(path.split('/')[1]))).toEqual([]);
});

test('pages take their addresses from lib/view/links.ts, which knows the base path', () => {
  const written = new RegExp(
    [
      `['"\`]/(${SECTIONS.filter(Boolean).join('|')})\\b`,
      '(href|src|action)[=:] ?\\{?[\'"`]/',
      '(fetch|redirect|navigate|router\\.\\w+)\\([\'"`]/',
      // The server and the browser would give different paths.
      'usePathname',
    ].join('|'),
  );
  for (const line of ['<a href="/">', 'const to = `/tasks/` + id', "redirect('/')"]) expect(line).toMatch(written);
  const faults = ['app', 'components']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((file) => `${top}/${file.replaceAll('\\', '/')}`))
    .filter((file) => /\.tsx?$/.test(file) && !file.startsWith('app/api/'))
    .flatMap((file) =>
      readFileSync(file, 'utf8')
        .split('\n')
        .filter((line) => written.test(line) && !/^\s*\/?[*/]/.test(line))
        .map((line) => `${file}: ${line.trim()}`),
    );
  expect(faults).toEqual([]);
});

test('an address comes back as itself through a proxy that keeps the base path, or strips it and decodes the rest', () => {
  const section = fc.constantFrom('tasks', 'compare', 'systems', 'api');
  const pieces = fc.constantFrom('/', '?', '#', '\\', '%', '~', '2F', '7E', '-', ' ', 'é', 'x');
  const name = fc.oneof(section, fc.string({ unit: pieces, minLength: 1, maxLength: 4 }));
  const bases = fc.array(fc.oneof(section, fc.constantFrom('evals', 'a@b')), { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(bases, section, fc.array(name, { maxLength: 3 }), (folders, first, names) => {
      const base = `/${folders.join('/')}/`;
      const own = `/${[first, ...names].map(encodeURIComponent).join('/')}`;
      const kept = publicAddress(base, own);
      const stripped = encodeURI(decodeURIComponent(kept.slice(base.length - 1)));
      for (const path of [kept, stripped]) expect(ownAddress(base, `${path}?q=~2F`)).toBe(`${own}?q=~2F`);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('the base path may come respelled, without its slash or not at all', async () => {
  const home = 'https://steelyard.test/user/a@b/';
  const { url, stop, printed } = await startServer({ args: ['--public-url', home] });
  const headers = bearer((await printed(/sy_\S+/))[0]);
  for (const start of ['/user/a@b/', '/user/a%40b/', '/', '//'])
    expect((await send(url, `${start}api/v1/tasks`, { headers })).status, start).toBe(200);
  expect((await send(url, '/user/a@b?period=30d')).headers.location).toBe(`${home}?period=30d`);
  expect((await send(url, '/user/a@b/api/v1/tasks')).status).toBe(401);
  expect((await send(url, '/api/v2', { headers })).body).toContain('/user/a@b/api/v1/openapi.json');
  await stop();
});

test('signing in leads back to a page whose own path begins like the base path', async () => {
  const { url, stop, printed } = await startServer({ args: ['--public-url', 'http://steelyard.test/compare/'] });
  const asked = await send(url, '/-/compare/systems?a=x', { headers: { accept: 'text/html' } });
  const next = new URL(asked.headers.location).searchParams.get('next');
  const { headers } = await signIn(url, (await printed(/sy_\S+/))[0], { next });
  expect(headers.location).toBe('http://steelyard.test/compare/-/compare/systems?a=x');
  await stop();
});
