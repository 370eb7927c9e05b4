import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { cliJson, runCli, startServer, tempFolder } from '../support/processes';
import { addTask, scored, testStore } from '../support/store';

const GATE = 'release/v2 100%';

async function gatedStore() {
  const db = await testStore();
  await addTask(db, { id: 'good', samples: scored({ correct: [1, 1, 1, 0] }) });
  await addTask(db, { id: 'bad', samples: scored({ correct: [1, 0, 0, 0] }) });
  await applyDefinitions(db, {
    gates: { [GATE]: { require: [{ dataset: 'news', metric: 'correct', at_least: 0.7 }] } },
  });
  return db.location;
}

const gate = (report, ...rest) => runCli(['gate', GATE, '--report', report, ...rest]);

test('exits 0 on a pass, and prints the report, its digest and each reason', async () => {
  const db = await gatedStore();
  const { digest } = await cliJson(['report', 'good', '--db', db]);
  expect(await cliJson(['gate', GATE, '--report', 'good', '--db', db])).toMatchObject({
    passed: true,
    report_id: 'good',
    digest,
    checks: [{ passed: true, reason: expect.stringContaining('0.750 is at least 0.7') }],
  });
});

test('exits 1 on a miss, and still writes Markdown and JUnit XML', async () => {
  const [markdown, junit] = ['gate.md', 'results/gate.xml'].map((file) => join(tempFolder(), file));
  const { code, stdout } = await gate('bad', '--db', await gatedStore(), '--markdown', markdown, '--junit', junit);
  expect(code).toBe(1);
  expect(stdout).toContain('FAIL  correct on news is at least 0.7 (value 0.250)');
  expect(readFileSync(markdown, 'utf8')).toContain(`## Gate ${GATE}: not passed`);
  expect(readFileSync(junit, 'utf8')).toContain('<failure message="0.250 is not at least 0.7.');
});

test('exits 2 where nothing could be checked', async () => {
  const db = await gatedStore();
  const typo = join(tempFolder(), 'typo.db');
  const results = await Promise.all([
    gate('nope', '--db', db),
    gate('good', '--db', typo),
    gate('good', '--db', db, '--to', ''),
    runCli(['gate', 'nope', '--report', 'good', '--db', db]),
    runCli(['gate', GATE, '--db', db]),
  ]);
  expect(results.map(({ code, stdout }) => [code, stdout])).toEqual(Array(5).fill([2, '']));
  expect(existsSync(typo)).toBe(false);
});

test('checks on a server, which keeps the checks', async () => {
  const server = await startServer({ db: await gatedStore() });
  onTestFinished(() => server.stop());
  const codes = [];
  for (const report of ['good', 'bad', 'nope']) codes.push((await gate(report, '--to', server.url)).code);
  expect(codes).toEqual([0, 1, 2]);

  const get = async (path) => (await fetch(`${server.url}/api/v1${path}`)).json();
  const { checks } = await get(`/gates/${encodeURIComponent(GATE)}/checks`);
  expect(checks).toMatchObject([
    { report_id: 'bad', passed: false },
    { report_id: 'good', passed: true },
  ]);
  expect((await get('/gates')).gates).toMatchObject([{ id: GATE, checks: 2, passed: 1, latest: checks[0] }]);
});

test('does not take any answer of 200 for a pass', async () => {
  const other = createServer((_, response) => response.end('<h1>Sign in</h1>')).listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const { code, stderr } = await gate('good', '--to', `http://127.0.0.1:${other.address().port}`);
  expect([code, stderr]).toEqual([2, expect.stringContaining('not a gate check')]);
});
