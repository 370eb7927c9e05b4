import { rmSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { isProblem } from '@/lib/domain/errors';
import { getReport } from '@/lib/services/reading/report/report';
import { importPaths } from '@/lib/services/writing/import/import';
import { damagedBytes, damagedJson, fuzzing } from './fuzz';
import { jsonLines, readPaths, writeTree } from './importing';
import { failuresOf, importTree, testStore } from './store';

export const under = (folder, tree) =>
  Object.fromEntries(Object.entries(tree).map(([name, content]) => [`${folder}/${name}`, content]));

export const without = (tree, pattern) =>
  Object.fromEntries(Object.entries(tree).filter(([name]) => !pattern.test(name)));

export const figure = (report, name, dataset?, subset = null) =>
  report.metrics.find(
    (metric) => metric.name === name && metric.subset === subset && (!dataset || metric.dataset === dataset),
  );

/** Imports files that must all be recognised and read. */
export async function imported(tree, options = {}) {
  const db = await testStore();
  const result = await importTree(db, tree, options);
  expect(result.skipped).toEqual([]);
  const reports = await Promise.all(result.added.map(({ id }) => getReport(db, id)));
  return { db, result, reports, report: reports[0], failures: (filter?) => failuresOf(db, reports[0].task_id, filter) };
}

function damaged(name, content) {
  if (typeof content !== 'string')
    return fc.oneof(damagedJson(content), damagedBytes(Buffer.from(JSON.stringify(content))));
  const bytes = damagedBytes(Buffer.from(content));
  if (!name.endsWith('.jsonl')) return bytes;
  const rows = content
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return fc.oneof(bytes, damagedJson(rows).map(jsonLines));
}

/** Damages one file at a time. The run is then imported, or refused with a message and nothing of it stored. */
export async function fuzzFolder(tree, runs) {
  const db = await testStore();
  const cases = Object.entries(tree).map(([name, content]) => fc.tuple(fc.constant(name), damaged(name, content)));
  const scratch = writeTree({});
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.oneof(...cases)), async ([name, content]) => {
      const folder = writeTree({ ...tree, [name]: content }, path.join(scratch, 'case'));
      await readPaths([folder]).catch((error) => {
        if (!isProblem(error)) throw error;
      });
      const { added, skipped } = await importPaths(db, [folder], { tz: 'UTC' });
      if (skipped.some(({ failed, name: source }) => failed && source === folder)) expect(added).toEqual([]);
      for (const { id, samples } of added) {
        const { coverage } = await getReport(db, id);
        expect(coverage.reduce((sum, run) => sum + run.samples, 0)).toBe(samples);
      }
      rmSync(folder, { recursive: true });
    }),
    fuzzing(runs),
  );
}

/** Cuts one JSON file short, and then garbles it. Either must fail the import by the file's name, and store nothing. */
export async function expectRefused(tree, name) {
  const db = await testStore();
  const text = JSON.stringify(tree[name]);
  const late = Math.floor(text.length * 0.8);
  for (const content of [text.slice(0, late), `${text.slice(0, late)}\0"{${text.slice(late)}`]) {
    const { added, skipped, ok } = await importTree(db, { ...tree, [name]: content });
    expect({ added, ok }).toEqual({ added: [], ok: false });
    expect(skipped.find(({ failed }) => failed).reason).toMatch(new RegExp(`${name}.*not valid JSON`));
  }
}
