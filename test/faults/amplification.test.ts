import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parquetOf } from '../support/parquet';
import { cliJson, runCli, tempFolder } from '../support/processes';
import { sqliteLocation } from '../support/store';
import { workbook } from '../support/workbook';

/** Each file here stands for more than this heap holds. */
const env = { NODE_OPTIONS: '--max-old-space-size=96' };
const HEADER = ['system', 'dataset', 'item', 'correct', 'output'];
const TEXT = 'word '.repeat(200_000);
const ROW = '{"system":"arm","dataset":"news","item":"0","correct":1';
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function sharing(text, rows, uses = 1) {
  const header = [...HEADER, ...times(uses - 1, (at) => `note_${at}`)];
  return workbook({
    scores: [header, ...times(rows, (at) => ['arm', 'news', at, at % 2, ...times(uses, () => text)])],
  });
}

const withDictionary = (output, rows) =>
  parquetOf(
    times(rows, (item) => ({ system: 'arm', dataset: 'news', item, correct: item % 2, output })),
    rows,
  );

function saved(name, content) {
  const [file, db] = [join(tempFolder(), name), sqliteLocation()];
  writeFileSync(file, content);
  return { file, db };
}

test.each([
  ['scores.xlsx', () => sharing(TEXT, 120)],
  ['scores.parquet', () => withDictionary(TEXT, 120)],
  [
    'wide.csv',
    () =>
      [
        ['item', 'input', ...times(60, (at) => `gpt-4o-${at}_correct`)],
        ...times(2, (item) => [item, `${item} ${TEXT}`, ...times(60, (at) => at % 2)]),
      ].join('\n'),
  ],
])('%s, which holds once a text that many samples have, is imported whole', async (name, make) => {
  const { file, db } = saved(name, make());
  const { added } = await cliJson(['import', file, '--dataset', 'news', '--db', db], { env });
  expect(added.reduce((sum, { samples }) => sum + samples, 0)).toBe(120);
});

test.each([
  ['a line of empty objects', 'a.jsonl', () => `${ROW}}\n${ROW},"input":[${'{},'.repeat(2e6)}{}]}\n`, /line 2 would/],
  ['the same in an array', 'a.json', () => `[${ROW},"input":[${'{},'.repeat(2e6)}{}]}]`, /record at byte 0 would/],
  ['the same in a document', 'a.json', () => `{"system":{"0":[${'[],'.repeat(3e6)}[]]}}`, / would take more/],
  ['a row of commas', 'a.csv', () => `${HEADER}\narm,news,0,1,a\n${','.repeat(2e7)}\n`, /from row 3 on, would/],
  ['a row that repeats a string', 'a.xlsx', () => sharing(TEXT, 1, 200), /row 2, would take more memory/],
  ['rows that repeat it past 16 GiB', 'a.xlsx', () => sharing(TEXT, 200, 100), /cells is larger than .* 16 GiB/],
])('%s is refused by name and place, and stores nothing', async (_, name, make, cause) => {
  const { file, db } = saved(name, make());
  const { code, stderr } = await runCli(['import', file, '--db', db], { env });
  expect(stderr).toMatch(cause);
  expect(stderr).toContain(name);
  expect(code).toBe(2);
  expect((await cliJson(['tasks', '--db', db])).tasks).toEqual([]);
});

test.each([
  ['aliases', `a: &a ${TEXT}\nb: [${times(90, () => '*a')}]\n`, /with its aliases written out, would take more/],
  ['tokens', `a: [${'{},'.repeat(500_000)}]\n`, /definitions\.yaml would take more memory/],
])('YAML that its %s make too large is refused', async (_, text, cause) => {
  const { file, db } = saved('definitions.yaml', text);
  const { code, stderr } = await runCli(['apply', file, '--db', db], { env });
  expect([code, stderr]).toEqual([2, expect.stringMatching(cause)]);
});
