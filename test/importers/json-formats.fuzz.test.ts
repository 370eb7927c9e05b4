import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { listTasks } from '@/lib/services/views/tasks/list';
import { importPaths } from '@/lib/services/writing/import/import';
import { damagedBytes, damagedJson, FUZZ_TIMEOUT, fuzzing } from '../support/fuzz';
import { jsonLines, readPaths, writeTree } from '../support/importing';
import { testStore } from '../support/store';
import { evalLog, log, reduction } from './inspect/fixtures';
import { CHOICES, generation, results, run } from './lm-evaluation-harness/fixtures';
import { column, exported, RESULTS } from './promptfoo/fixtures';

const bytesOf = (document) => damagedBytes(Buffer.from(JSON.stringify(document)));
const either = (document) => fc.oneof(damagedJson(document), damagedJson(document), bytesOf(document));
const records = [CHOICES[0], generation(1, 'owl', { acc: 1 })];
const grouped = results({
  results: { all: { 'acc,none': 0.5 }, ...results().results },
  group_subtasks: { all: ['birds'] },
});
const sums = { testPassCount: 2, testFailCount: 1, namedScores: { correct: 2 }, namedScoreWeights: { correct: 3 } };
const inspectLog = log({ samples: log().samples.slice(0, 2), reductions: [reduction('match', [0, 1])] });

const TREES = {
  'lm-evaluation-harness results': either(grouped).map((document) => run(document)),
  'lm-evaluation-harness samples': damagedJson(records).map((birds) => run(results(), { birds })),
  'a promptfoo export': either(exported({ results: RESULTS.slice(0, 3), prompts: [column('terse', sums)] })).map(
    (document) => ({ 'a.json': document }),
  ),
  'promptfoo lines': damagedJson(RESULTS.slice(0, 3)).map((rows) => ({ 'a.jsonl': jsonLines(rows) })),
  'an Inspect .json log': either(inspectLog).map((document) => ({ 'a.json': document })),
  'an Inspect .eval log': fc
    .constantFrom('deflate', 'zstd')
    .chain((method) => damagedBytes(evalLog(inspectLog, method)))
    .map((bytes) => ({ 'a.eval': bytes })),
};

test.each(Object.keys(TREES))(
  'damage to %s gives whole tasks or a problem',
  { timeout: FUZZ_TIMEOUT },
  async (name) => {
    const db = await testStore();
    const folder = writeTree({});
    let stored = 0;
    const property = fc.asyncProperty(TREES[name], async (tree) => {
      rmSync(folder, { recursive: true });
      writeTree(tree, folder);
      await readPaths([folder]).catch((error) => {
        if (error.name !== 'Problem') throw error;
      });
      const { added, skipped } = await importPaths(db, [folder], { tz: 'UTC' });
      for (const { reason } of skipped)
        expect(reason).not.toMatch(/SQLITE|is not a function|Cannot read|is not iterable|invalid input syntax/);
      for (const { id, samples } of added) {
        const { coverage } = await getReport(db, id);
        expect(coverage.reduce((sum, row) => sum + row.samples, 0)).toBe(samples);
      }
      const { total } = await listTasks(db, {}, { limit: 1 });
      expect(total - stored).toBeLessThanOrEqual(added.length);
      stored = total;
    });
    await fc.assert(property, fuzzing(60));
  },
);
