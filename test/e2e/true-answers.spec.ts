import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliJson, tempFolder } from '../support/processes';
import { expect, test, visit } from './fixtures';

async function importRows(server, rows: string[]) {
  const file = join(tempFolder(), 'results.csv');
  writeFileSync(file, rows.join('\n'));
  const { added } = await cliJson(['import', file, '--db', server.db]);
  return Object.fromEntries(added.map(({ system, id }) => [system, id]));
}

test('a comparison marks the words that differ, opens the sample, and does without a metric that one lacks', async ({
  page,
  emptyServer,
}) => {
  const { a, b } = await importRows(emptyServer, [
    'system,dataset,item,output,correct,tidy',
    'a,sums,1,It is 4,1,1',
    'a,sums,2,The answer is 18,1,1',
    'b,sums,1,It is 4,1,',
    'b,sums,2,The answer is 3,0,',
  ]);
  await visit(page, `${emptyServer.url}/compare?a=${a}&b=${b}&metric=tidy`);
  await expect(page.getByText('A and B do not both have the metric tidy')).toBeVisible();
  const items = page.getByRole('table', { name: 'Items that changed' });
  await expect(items.locator('mark')).toHaveText(['18', '3']);
  await items.getByRole('link', { name: /scored 0/ }).click();
  await expect(page.getByRole('dialog')).toContainText('The answer is 3');
});

test("the catalogue's counts follow its filter and its groups", async ({ page, emptyServer }) => {
  await importRows(emptyServer, ['system,dataset,item,correct', 'a,math,1,1', 'a,news,1,1', 'b,news,1,0']);
  const counts = page.getByRole('table', { name: 'Metrics' }).locator('td.num a');
  await visit(page, `${emptyServer.url}/metrics?group=dataset`);
  await expect(counts).toHaveText(['1', '2']);
  await visit(page, `${emptyServer.url}/metrics?dataset=math`);
  await expect(counts).toHaveText(['1']);
  await counts.click();
  await expect(page.getByRole('table', { name: 'Arms' }).locator('tbody tr')).toHaveCount(1);
});

test('a report asks for the direction of a 0/1 metric, and then offers its failures', async ({ page, emptyServer }) => {
  const { a } = await importRows(emptyServer, ['system,dataset,item,oddness', 'a,news,1,1', 'a,news,2,0']);
  await visit(page, `${emptyServer.url}/tasks/${a}`);
  await expect(page.getByRole('link', { name: 'Failures CSV' })).toHaveCount(0);
  await page.getByRole('link', { name: 'Set a direction' }).click();
  await expect(page.getByText('which has no direction yet')).toBeVisible();
  await page.getByRole('button', { name: 'Lower is better' }).click();
  const outcomes = page.getByRole('link', { name: /^(Passed|Failed or errored) / });
  await expect(outcomes).toHaveText(['Passed 1', 'Failed or errored 1']);
});

test('the list of tasks follows a running one', async ({ page, emptyServer }) => {
  const task = `${emptyServer.url}/api/v1/tasks/live`;
  await page.request.put(task, { data: { system: 'arm', datasets: [{ name: 'news', planned: 20 }] } });
  await visit(page, `${emptyServer.url}/tasks`);
  const lines = [0, 1, 2].map((repeat) =>
    JSON.stringify({ dataset: 'news', item: 'a', repeat, scores: { correct: 1 } }),
  );
  await page.request.post(`${task}/samples`, {
    data: lines.join('\n'),
    headers: { 'content-type': 'application/x-ndjson' },
  });
  await expect(page.getByRole('link', { name: '1/20' })).toBeVisible();
});
