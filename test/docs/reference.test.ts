import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { buildProgram } from '@/cli/program';
import { appRoutes } from '../support/app-routes';

const reference = readFileSync('docs/cli-and-api.md', 'utf8');
const rowsUnder = (heading) =>
  reference
    .split(`## ${heading}\n`)[1]
    .split('\n## ')[0]
    .split('\n')
    .filter((line) => line.startsWith('| `'))
    .map((line) => line.split('|').slice(1, -1));

function leaves(command, words = []) {
  if (command.commands.length === 0) return [[words.join(' '), command]];
  return command.commands.flatMap((inner) => leaves(inner, [...words, inner.name()]));
}

test('the reference lists exactly the commands, flags and settings that exist', async () => {
  const commands = leaves(await buildProgram());
  const ownFlags = ({ options }) =>
    options.map(({ long }) => long).filter((flag) => !['--db', '--json'].includes(flag));
  const actual = commands.map(([name, command]) => [name, ownFlags(command).sort()]);
  const rows = rowsUnder('Commands');
  const documented = rows
    .filter((cells) => cells.length === 3)
    .map(([usage, , flags]) => [/[a-z-]+( [a-z]+)?/.exec(usage)[0], (flags.match(/--[a-z-]+/g) ?? []).sort()]);
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(actual));

  const settings = commands.flatMap(([, { options }]) => options.flatMap(({ envVar }) => envVar ?? []));
  expect(new Set(rows.filter((cells) => cells.length === 2).map(([name]) => /\w+/.exec(name)[0]))).toEqual(
    new Set(settings),
  );
});

test('the reference lists exactly the routes that exist', () => {
  const actual = appRoutes()
    .filter(({ path }) => path.startsWith('/api/v1/'))
    .map(({ path, methods }) => [
      path.slice('/api/v1'.length).replace(/\[(\w+)\]/g, (_, name) => name.toUpperCase()),
      methods.sort(),
    ]);
  const documented = rowsUnder('Routes').flatMap(([paths, methods]) =>
    paths.match(/\/[^`]+/g).map((path) => [path, methods.match(/\w+/g).sort()]),
  );
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(actual));
});

test('every link in the manual leads somewhere, and the README lists every page', () => {
  const pages = readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`);
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  for (const page of ['README.md', 'CONTRIBUTING.md', ...pages]) {
    for (const [link, path, anchor] of readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)), `${page}: ${link}`).toBe(true);
    }
  }
  for (const page of pages) expect(readFileSync('README.md', 'utf8')).toContain(`](${page})`);
});
