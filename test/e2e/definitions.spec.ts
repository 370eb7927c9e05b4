import { expect, expectAccessible, test, visit } from './fixtures';
import { importThreeArms } from './three-arms';

const stored = async (page, { url }) => (await page.request.get(`${url}/api/v1/definitions`)).json();
const put = (page, { url }, path, data) => page.request.put(`${url}/api/v1/definitions/${path}`, { data });
const answer = (page) => page.getByRole('region', { name: 'The answer' });

test.beforeEach(({ emptyServer }) => importThreeArms(emptyServer.db));

test("a dataset's what-if view is saved as a goal", async ({ page, emptyServer }) => {
  await visit(page, `${emptyServer.url}/datasets/news?limits=latency_ms:500`);
  await page.getByRole('button', { name: 'Save as goal' }).click();
  const form = page.getByRole('dialog');
  await form.getByLabel('Title').fill('Quick news');
  await form.getByLabel('Baseline').fill('large');
  await expectAccessible(page);
  await form.getByRole('button', { name: 'Save' }).click();

  await expect(page).toHaveURL(`${emptyServer.url}/goals/news`);
  await expect(answer(page)).toContainText('small is recommended');
  await expect(answer(page)).toContainText('90% lower mean cost');
  expect((await stored(page, emptyServer)).goals).toEqual({
    news: {
      title: 'Quick news',
      datasets: ['news'],
      decides: 'correct',
      weighs: { latency_ms: { limit: 500 } },
      baseline: 'large',
    },
  });
});

test('a new goal never replaces one, and a near miss of a name is pointed out', async ({
  page,
  emptyServer,
  allowConsoleError,
}) => {
  allowConsoleError(/status of 40[09]/);
  const first = { datasets: ['news'], decides: 'correct' };
  await put(page, emptyServer, 'goals/first', first);
  await visit(page, `${emptyServer.url}/goals`);
  await page.getByRole('button', { name: 'New goal' }).click();
  const form = page.getByRole('dialog');
  const save = form.getByRole('button', { name: 'Save' });
  await form.getByLabel(/^Id/).fill('first');
  await form.getByLabel('dataset 1', { exact: true }).fill('news');
  await form.getByLabel('Deciding metric').fill('corect');
  await form.getByLabel('Margin', { exact: true }).fill('-1');
  await save.click();
  await expect(form.getByRole('alert')).toHaveText('Margin: must be at least 0');
  await form.getByLabel('Margin', { exact: true }).clear();
  await save.click();
  await expect(form.getByRole('alert')).toContainText('is taken');

  await form.getByLabel(/^Id/).fill('second');
  await save.click();
  await expect(form).toContainText('The nearest name is "correct"');
  expect((await stored(page, emptyServer)).goals.first).toEqual(first);
});

test('editing a goal keeps its other terms, and deleting it asks first', async ({ page, emptyServer }) => {
  const goal = {
    datasets: ['news'],
    decides: 'correct',
    weighs: { cost_usd: false },
    tie_break: ['latency_ms'],
    min_items: 50,
  };
  await put(page, emptyServer, 'goals/news', goal);
  await visit(page, `${emptyServer.url}/goals/news`);
  await page.getByRole('button', { name: 'Edit goal' }).click();
  await page.getByRole('dialog').getByLabel('Title').fill('Renamed');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Renamed');
  expect((await stored(page, emptyServer)).goals.news).toEqual({ ...goal, title: 'Renamed' });

  await page.getByRole('button', { name: 'Edit goal' }).click();
  await page.getByRole('button', { name: 'Delete goal' }).click();
  await page.getByRole('button', { name: /^Yes, delete it/ }).click();
  await expect(page.getByText('No goal is defined yet')).toBeVisible();
});

test("one click says which way is better, and a metric's description is edited in place", async ({
  page,
  emptyServer,
}) => {
  await put(page, emptyServer, 'metrics/oddness', { description: 'How odd it is.', fails_above: 20 });
  await visit(page, `${emptyServer.url}/datasets/news?metric=oddness`);
  await expect(answer(page)).toContainText('No arm leads');
  await page.getByRole('button', { name: 'Lower is better' }).click();
  await expect(answer(page)).toContainText('free is recommended');

  await answer(page).getByRole('link', { name: 'oddness' }).click();
  await page.getByRole('button', { name: 'Edit description' }).click();
  await page.getByRole('dialog').getByLabel('What it measures').fill('How strange it is.');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect((await stored(page, emptyServer)).metrics.oddness).toEqual({
    description: 'How strange it is.',
    better: 'lower',
    fails_above: 20,
  });
});

test('describing a metric that nothing records names the nearest one', async ({ page, emptyServer }) => {
  await put(page, emptyServer, 'goals/typo', { datasets: ['news'], decides: 'corect' });
  await visit(page, `${emptyServer.url}/metrics/corect`);
  await page.getByRole('button', { name: 'Edit description' }).click();
  await page.getByRole('dialog').getByLabel('What it measures').fill('Whether it was right.');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toContainText('The nearest name is "correct".');
});

test('a name with a slash, a percent sign and Chinese reaches its page and its goal', async ({ page, emptyServer }) => {
  const name = '新闻/top 5% <b>';
  await importThreeArms(emptyServer.db, name);
  await visit(page, `${emptyServer.url}/datasets`);
  await page.getByRole('link', { name, exact: true }).click();
  await page.getByRole('button', { name: 'Save as goal' }).click();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page).toHaveTitle(new RegExp(`^${name} · Goals`));
  await expect(answer(page)).toContainText('small is recommended');
});
