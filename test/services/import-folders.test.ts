import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { importPaths } from '@/lib/services/writing/import/import';
import { Rescanner } from '@/lib/services/writing/watch/rescan';
import { evalLog } from '../importers/inspect/fixtures';
import * as harness from '../importers/lm-evaluation-harness/fixtures';
import { wholeRun } from '../importers/opencompass/fixture';
import { writeTree } from '../support/importing';
import { tempFolder } from '../support/processes';
import { importTree, reportsOf, testStore } from '../support/store';
import { zipOf } from '../support/zip';

const UTC = { tz: 'UTC' };
const table = (correct: number) => `system,dataset,item,correct\na,news,1,1\na,news,2,${correct}\n`;
const zipped = (tree) => zipOf(Object.entries(tree).map(([name, content]) => ({ name, content })));

test('a zip gives the tasks of its folder, and leaves no file behind', async () => {
  const db = await testStore();
  const folder = writeTree({ 'run.zip': zipped(wholeRun), 'log.zip': evalLog(), 'bad.zip': 'no zip' });
  const temp = tempFolder();
  vi.stubEnv('TMPDIR', temp);
  onTestFinished(() => void vi.unstubAllEnvs());
  const result = await importPaths(db, [folder], UTC);
  expect(result.added.map((task) => task.framework)).toEqual(['inspect', 'opencompass']);
  expect(result.skipped).toMatchObject([{ name: `${folder}/bad.zip`, failed: true }]);
  expect(readdirSync(temp)).toEqual([]);
  expect(await importTree(db, wholeRun)).toMatchObject({ added: [], unchanged: [{ id: result.added[1].id }] });
});

test('a watched zip is read once, and its tables are finished', async () => {
  const rescanner = new Rescanner(await testStore(), [writeTree({ 'a.zip': zipped({ 'a.csv': table(0) }) })], UTC);
  expect(await rescanner.rescan()).toMatchObject({ due: null, result: { added: [{ status: 'completed' }] } });
  expect((await rescanner.rescan()).result).toMatchObject({ added: [], unchanged: [] });
});

test('of two undated tables of one run the one saved last counts, and the import names both', async () => {
  const db = await testStore();
  const folder = writeTree({ 'scores.csv': table(1), 'scores_old.csv': table(0) });
  utimesSync(join(folder, 'scores_old.csv'), 1e9, 1e9);
  const { superseded, notes } = await importPaths(db, [folder], UTC);
  expect((await getReport(db, superseded[0].by)).metrics[0].value).toBe(1);
  expect(notes.join()).toMatch(/scores_old.csv and .*only those of .*scores.csv count/);
});

test.each([
  ['summary', { 'a.csv': table(0) }, { 'a.csv': 'system,dataset,correct\na,news,0.5\n' }],
  ['results file', harness.run(), harness.run(harness.results(), {})],
])('a %s does not displace the samples behind it', async (_, full, bare) => {
  const db = await testStore();
  const [{ id }] = (await importTree(db, full)).added;
  const { superseded, notes } = await importTree(db, bare);
  expect(superseded).toEqual([]);
  expect(notes.join()).toContain(`is stored as superseded by ${id}`);
});

test("the harness's snapshot shows whether two runs began with one document", async () => {
  const samples = { birds: harness.CHOICES.map((record) => ({ ...record, doc_hash: `hash${record.doc_id}` })) };
  const [{ snapshot }] = await reportsOf(await testStore(), harness.run(harness.results(), samples));
  expect(snapshot.first_document).toEqual({ birds: 'hash0' });
});

test('a metric that two tasks of one run turn opposite ways has no direction', async () => {
  const document = harness.results({
    results: { up: { 'gap,none': 1 }, down: { 'gap,none': 2 } },
    group_subtasks: {},
    higher_is_better: { up: { gap: true }, down: { gap: false } },
  });
  const [{ metrics }] = await reportsOf(await testStore(), harness.run(document, {}));
  expect(metrics.map(({ direction }) => direction)).toEqual([null, null]);
});

test("a file in a project's own folder of reports does not bring the project along", async () => {
  const tree = { 'configs/task_config.yaml': 'model: m', 'reports/a.csv': table(1), 'b.csv': table(0) };
  const result = await importPaths(await testStore(), [join(writeTree(tree), 'reports/a.csv')], UTC);
  expect(result).toMatchObject({ added: [{}], skipped: [] });
});
