import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { testCase, testRun } from '../importers/deepeval/fixture';
import { tempFolder } from '../support/processes';
import { expect, expectAccessible, test, visit } from './fixtures';

const table = (system: string) => `system,dataset,item,correct\n${system},news,1,1\n${system},news,2,0\n`;

test('an analyst drops a table, remaps its columns, imports it and opens the report', async ({ page, emptyServer }) => {
  await visit(page, `${emptyServer.url}/import`);
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(['Engine;Nr;Grade;Seed\nfast;1;0,5;42\nfast;2;0,25;42\n'], 'grades.csv'));
    return dropped;
  });
  await page.getByRole('region', { name: 'Files to import' }).dispatchEvent('drop', { dataTransfer });

  const start = page.getByRole('button', { name: 'Import', exact: true });
  await expect(page.getByText('It has no system or dataset column')).toBeVisible();
  await expect(start).toBeDisabled();
  await expect(page.getByLabel('Read Grade as')).toHaveValue('metric');
  await expectAccessible(page);

  await page.getByLabel('Read Engine as').selectOption('system');
  await page.getByLabel('Read Nr as').selectOption('item');
  await page.getByLabel('Read Seed as').selectOption('tag');
  await page.getByLabel('The dataset of every row').fill('essays');
  await expect(page.getByText('1 task, 2 samples: fast on essays.')).toBeVisible();
  await start.click();

  await expect(page.getByRole('heading', { name: 'Imported 1 task' })).toBeVisible();
  await expectAccessible(page);
  await expect(page.getByRole('link', { name: 'Ranking on essays' })).toHaveAttribute('href', '/datasets/essays');
  await page.getByRole('link', { name: 'fast' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('fast');
  await expect(page.getByText('0.375').first()).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Imported 1 task' })).toBeVisible();
});

test('a folder with a zip and a bad file in it shows what is recognised, and imports the rest', async ({
  page,
  emptyServer,
}) => {
  const folder = join(tempFolder(), 'outputs');
  mkdirSync(join(folder, 'deep'), { recursive: true });
  writeFileSync(join(folder, 'deep/good.csv'), table('plain'));
  // Tables are imported in the order in which they were saved.
  utimesSync(join(folder, 'deep/good.csv'), 1e9, 1e9);
  writeFileSync(join(folder, 'more.zip'), zipSync({ 'a.csv': strToU8(table('zipped')) }));
  writeFileSync(join(folder, 'bad.csv'), `${table('bad')}bad,news,3,maybe\n`);
  writeFileSync(join(folder, 'README.md'), 'Notes');

  await visit(page, `${emptyServer.url}/import`);
  await page.getByLabel('Folder').setInputFiles(folder);
  await expect(page.getByRole('heading', { name: '2 sources ready to import' })).toBeVisible();
  await expect(page.getByText('Row 4, column "correct": "maybe" is not a number')).toBeVisible();
  await page.getByText('1 file skipped').click();
  await expect(page.getByText('outputs/README.md')).toBeVisible();

  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('table', { name: 'Imported tasks' }).getByRole('row')).toHaveText([
    /System/,
    /plain/,
    /zipped/,
  ]);
  await expect(page.getByText('outputs/bad.csv, row 4')).toBeVisible();
});

const csvFile = (name: string, text: string) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

test('the page shows its guesses, and takes a header row, a missing marker and the words that pass', async ({
  page,
  emptyServer,
}) => {
  await visit(page, `${emptyServer.url}/import`);
  const rows = 'question,response,verdict,stars\nA?,So,Good,4\nB?,So,Fine,-1\nC?,So,Poor,2\nD?,So,Poor,3\n';
  await page.getByLabel('Files', { exact: true }).setInputFiles(csvFile('draft.csv', `Run,May\n${rows}`));
  await expect(page.getByText('"Fine", "Good", "Poor", which do not say what counts as a pass')).toBeVisible();
  await expect(page.getByLabel('Header row')).toHaveValue('2');
  await page.getByLabel('Header row').fill('1');
  await expect(page.getByText("past the header's last")).toBeVisible();
  await page.getByLabel('Header row').fill('2');
  await page.getByLabel('Good').check();
  await page.getByLabel('Fine').check();
  await expect(page.getByText('1 task, 4 samples: draft on results.')).toBeVisible();
  await expect(page.getByText('Read "response" as the output')).toBeVisible();
  await expect(page.getByText('type -1 under "Read as missing"')).toBeVisible();
  await page.getByLabel('Read as missing').fill('-1');
  await expect(page.getByText('-1 in "stars" was read as missing, in 1 row')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('link', { name: 'draft' }).click();
  await expect(page.getByText('1 for "Good", "Fine", and 0 for "Poor"')).toBeVisible();
});

test('the page warns before a file supersedes another, or a stored report', async ({ page, emptyServer }) => {
  await visit(page, `${emptyServer.url}/import`);
  const choose = (...files) => page.getByLabel('Files', { exact: true }).setInputFiles(files);
  const corrected = table('a').replace('2,0', '2,1');
  await choose(csvFile('a.csv', table('a')), csvFile('b.csv', corrected));
  await expect(page.getByText(/This will supersede a\.csv, .*: a on news/)).toBeVisible();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Imported 2 tasks' })).toBeVisible();
  await choose(csvFile('c.csv', `${corrected}a,news,3,1\n`));
  await expect(page.getByText(/This will supersede a stored report, .*: a on news/)).toBeVisible();
  await choose(csvFile('d.csv', table('a').replace('a,news,2,0\n', '')), csvFile('e.csv', table('new')));
  await expect(page.getByText(/This will/)).toHaveText([/not count, as a stored report holds more/]);
});

test('the demo says where to import instead', async ({ page }) => {
  await visit(page, '/import');
  await expect(page.getByText('The demo keeps to its synthetic data')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Choose files' })).toHaveCount(0);
});

test("a folder's upload takes deepeval's hidden test run, and no other hidden file", async ({ page, emptyServer }) => {
  const folder = join(tempFolder(), 'app');
  mkdirSync(join(folder, '.deepeval'), { recursive: true });
  const testRunData = testRun([testCase(0, [{ score: 0.9 }])]);
  writeFileSync(join(folder, '.deepeval/.latest_test_run.json'), JSON.stringify({ testRunData }));
  writeFileSync(join(folder, '.deepeval/.scores.csv'), table('hidden'));
  await visit(page, `${emptyServer.url}/import`);
  await page.getByLabel('Folder', { exact: true }).setInputFiles(folder);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('link', { name: /wren/ })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/hidden|scores\.csv/);
});
