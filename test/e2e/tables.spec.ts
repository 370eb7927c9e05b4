import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliJson, tempFolder } from '../support/processes';
import { expect, test, visit } from './fixtures';

const RUN = 'checkpoints/instruction_tuned_mixture_of_experts_lr3e-4_batch1024/step';
const DATASET = 'leaderboard_bbh_tracking_shuffled_objects_seven_objects_chain_of_thought';
const METRIC = 'exact_match_after_flexible_extraction_of_the_final_answer';

/** Long names, as real ones are. The checkpoint of step 64 has no cost. */
async function importCheckpoints(db) {
  const rows = [1000, 64, 128, 2].flatMap((step) =>
    [DATASET, 'second_dataset', 'third_dataset'].flatMap((dataset) =>
      Array.from({ length: 40 }, (_, item) =>
        [RUN + step, dataset, item, +(item < step), +(item % 2 === 0), step === 64 ? '' : step / 1e6, step].join(),
      ),
    ),
  );
  const file = join(tempFolder(), 'checkpoints.csv');
  writeFileSync(file, [`system,dataset,item,correct,${METRIC},cost_usd,latency_ms`, ...rows].join('\n'));
  await cliJson(['import', file, '--db', db]);
}

test('names sort by their numbers, and missing values stay last', async ({ page, emptyServer }) => {
  await importCheckpoints(emptyServer.db);
  await visit(page, `${emptyServer.url}/datasets/${DATASET}`);
  const table = page.getByRole('table', { name: 'Arms' });
  for (const [header, steps] of [
    [/^Arm$/, [2, 64, 128, 1000]],
    [/^Arm$/, [1000, 128, 64, 2]],
    [/cost/, [2, 128, 1000, 64]],
    [/cost/, [1000, 128, 2, 64]],
  ]) {
    await table.locator('thead').getByRole('button', { name: header }).click();
    await expect(table.getByRole('link', { name: /step/ })).toHaveText(steps.map((step) => `…/step${step}`));
  }
});

test('a metric is in the group of each of its datasets, and is counted once', async ({ page, emptyServer }) => {
  await importCheckpoints(emptyServer.db);
  await visit(page, `${emptyServer.url}/metrics?q=latency_ms`);
  await page.getByLabel('Group by').selectOption('dataset');
  await expect(page.getByRole('rowheader')).toHaveText([`${DATASET} 1`, 'second_dataset 1', 'third_dataset 1']);
  await expect(page.getByText('1 shown')).toBeVisible();
  await page.getByLabel('Filter by dataset').selectOption('third_dataset');
  await expect(page.getByRole('rowheader')).toHaveText(['third_dataset 1']);
});

test('long names fit a laptop, and stay in view on a phone', async ({ page, emptyServer }) => {
  await importCheckpoints(emptyServer.db);
  await page.setViewportSize({ width: 1280, height: 800 });
  await visit(page, `${emptyServer.url}/datasets/${DATASET}`);
  const why = page.getByRole('table', { name: 'Arms' }).locator('tbody tr').first().getByRole('cell').last();
  const { x, width } = await why.boundingBox();
  expect(x + width).toBeLessThan(1280 - 24);

  await page.setViewportSize({ width: 390, height: 844 });
  const { tasks } = await (await page.request.get(`${emptyServer.url}/api/v1/tasks`)).json();
  for (const [path, label, name] of [
    ['/datasets', 'Systems by datasets', /step/],
    ['/metrics', 'Metrics', METRIC],
    [`/datasets/${DATASET}`, 'Arms', /step/],
    ['/tasks', 'Tasks', /step/],
    [`/tasks/${tasks[0].id}`, 'Metrics', /^(leaderboard|second|third|correct)/],
  ]) {
    await visit(page, emptyServer.url + path);
    const table = page.getByRole('table', { name: label, exact: true });
    const scrolled = await table.locator('..').evaluate((frame) => {
      frame.scrollLeft = frame.scrollWidth;
      return frame.scrollLeft;
    });
    expect(scrolled, path).toBeGreaterThan(0);
    const box = await table.locator('tbody').getByText(name).first().boundingBox();
    expect(box.x, path).toBeGreaterThan(0);
    expect(box.x + box.width, path).toBeLessThan(390 / 2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(390);
  }
});

test('a report with long, nested settings fits a phone', async ({ page, emptyServer }) => {
  const snapshot = { engine_args: { tokenizer: { chat_template: 'A line of the template.\n'.repeat(120) } } };
  await page.request.put(`${emptyServer.url}/api/v1/tasks/long`, {
    data: { system: RUN, datasets: [{ name: DATASET }], snapshot },
  });
  await page.setViewportSize({ width: 360, height: 800 });
  await visit(page, `${emptyServer.url}/tasks/long`);
  await expect(page.getByRole('button', { name: /characters between/ })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
