import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { getTableColumns, getTableName } from 'drizzle-orm';
import { expect, test } from 'vitest';
import * as schema from '@/db/sqlite/schema';

const sources = new Map(
  ['app', 'cli', 'components', 'db', 'lib']
    .flatMap((top) => readdirSync(top, { recursive: true }).map((file) => `${top}/${file.replaceAll('\\', '/')}`))
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => [file, readFileSync(file, 'utf8')]),
);

/** The files and packages that a file imports. */
function importsOf(file) {
  const statements = /^(?:import|export) (type )?[^;'=]*?from '([^']+)'|import\('([^']+)'\)/gm;
  return [...sources.get(file).matchAll(statements)].map(([, onlyTypes, stated, lazy]) => {
    const name = stated ?? lazy;
    const path = name.startsWith('.') ? posix.join(posix.dirname(file), name) : name.replace(/^@\//, '');
    return { to: [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`].find(existsSync) ?? name, onlyTypes, lazy };
  });
}

/** Each thing that can be reached from `start`, with a way to it. */
function reach(start, next) {
  const ways = new Map(next(start).map((step) => [step, `${start} > ${step}`]));
  for (const [from, way] of ways) for (const to of next(from)) if (!ways.has(to)) ways.set(to, `${way} > ${to}`);
  return ways;
}

test('no folder imports a folder beside it that leads back to it', () => {
  const edges = new Map();
  for (const file of sources.keys()) {
    for (const { to } of importsOf(file).filter(({ to }) => sources.has(to))) {
      const [own, other] = [file.split('/'), to.split('/')];
      const depth = own.findIndex((part, at) => part !== other[at]) + 1;
      const [from, into] = [own, other].map((parts) => parts.slice(0, depth).join('/'));
      // db sits between lib's folders, so those are layers of their own.
      const [a, b] = [
        [from, own],
        [into, other],
      ].map(([name, parts]) => (name === 'lib' ? `lib/${parts[1]}` : name));
      edges.set(a, new Set(edges.get(a)).add(b));
    }
  }
  const folders = [...edges.keys()].filter((name) => !sources.has(name));
  expect(folders).toContain('lib/services/views/goals');
  expect(folders.flatMap((folder) => reach(folder, (name) => [...(edges.get(name) ?? [])]).get(folder) ?? [])).toEqual(
    [],
  );
});

test("zod and the importers stay out of the pages' scripts", () => {
  const loaded = (file) =>
    sources.has(file) ? importsOf(file).flatMap(({ to, onlyTypes }) => (onlyTypes ? [] : to)) : [];
  expect(reach('lib/services/views/goals/goal.view.ts', loaded).has('zod')).toBe(true);
  const inBrowser = [...sources].filter(([, text]) => text.startsWith("'use client'")).map(([file]) => file);
  expect(inBrowser.flatMap((file) => reach(file, loaded).get('zod') ?? [])).toEqual([]);
  const reached = inBrowser.flatMap((file) => [...reach(file, loaded)]);
  // The Import page needs the names of a table's roles, from a file that imports nothing.
  const ofImporters = new Set(reached.map(([file]) => file).filter((file) => file.startsWith('lib/importers/')));
  expect([...ofImporters].filter((file) => loaded(file).length > 0)).toEqual([]);
});

test('the server starts without zod, the calendar and the distributions, which only its pages and workers need', () => {
  const loaded = (file) =>
    sources.has(file) ? importsOf(file).flatMap(({ to, onlyTypes, lazy }) => (onlyTypes || lazy ? [] : to)) : [];
  const slow = (file) => [...reach(file, loaded)].filter(([name]) => /^(zod|luxon|@stdlib)/.test(name));
  expect(slow('cli/commands/goal.ts')).not.toEqual([]);
  expect(slow('cli/commands/serve.ts').map(([, way]) => way)).toEqual([]);
});

test('queries take their names and row types from the schema, where the type check sees them', () => {
  const names = new Set(
    Object.values(schema).flatMap((table) => [getTableName(table), ...Object.keys(getTableColumns(table))]),
  );
  const faults = [...sources]
    .filter(([file]) => file.startsWith('db/queries/'))
    .flatMap(([file, text]) => {
      let bare = text.replace(/\/\*\*[\s\S]*?\*\/|\/\/.*/g, '');
      for (let before; before !== bare; ) [before, bare] = [bare, bare.replace(/\$\{[^{}]*\}/g, '')];
      const words = [...bare.matchAll(/\bsql(?:<[^>`]*>)?`([^`]*)`/g)].flatMap(
        ([, query]) => query.match(/'[^']*'|\w+/g) ?? [],
      );
      const stated = text.match(/\.(all|get)</g) ?? [];
      return [...new Set([...words.filter((word) => names.has(word)), ...stated])].map((word) => `${file}: ${word}`);
    });
  expect(faults).toEqual([]);
});

test('no view reads the clock in a way that kept answers do not allow for', () => {
  const readers = [...sources]
    .filter(([file]) => /^lib\/services\/(views|reading|figures)\//.test(file))
    .filter(([, text]) => /Date\.now\b|new Date\(\)|DateTime\.now\b|Math\.random\b/.test(text));
  // The first tells whether a task is stalled, as `standing.ts` does. The others are writes.
  expect(readers.map(([file]) => file).sort()).toEqual([
    'lib/services/reading/task/find.ts',
    'lib/services/views/gates/check.ts',
    'lib/services/views/sets/save.ts',
  ]);
});
