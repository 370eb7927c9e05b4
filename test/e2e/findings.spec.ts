import { expect, test, visit } from './fixtures';

const MARKUP = '<img src="/not-to-be-fetched.png"><b>bold</b>';

test("a running job's finding opens its samples, and a sample opens on its answer above the timeline", async ({
  page,
  request,
  emptyServer: { url },
}) => {
  const id = 'agent';
  const turns = [
    {
      role: 'assistant',
      content: [
        { type: 'reasoning', text: 'Look it up.' },
        { type: 'tool_call', name: 'search', id: 'c', arguments: { for: 'tides' } },
      ],
      tokens_out: 12,
    },
    {
      role: 'tool',
      content: [
        { type: 'tool_result', id: 'c', text: `${'filler '.repeat(900)}needle ${MARKUP} ${'filler '.repeat(900)}` },
      ],
      duration_ms: 40,
    },
    { role: 'assistant', content: 'I could not reach the tide table.' },
  ];
  const samples = Array.from({ length: 6 }, (_, at) => ({
    ...{ dataset: 'tides', item: at % 3, repeat: Math.floor(at / 3), input: 'When is high tide?', turns },
    ...{
      output: `I could not reach the tide table (try ${at}).`,
      explanations: { correct: 'No time was given.' },
      scores: { correct: 0 },
    },
  }));
  await request.put(`${url}/api/v1/tasks/${id}`, { data: { system: id, datasets: [{ name: 'tides' }] } });
  await request.post(`${url}/api/v1/tasks/${id}/samples`, {
    data: samples.map((sample) => JSON.stringify(sample)).join('\n'),
  });
  await visit(page, `${url}/tasks/${id}`);
  const findings = page.locator('#findings');
  await expect(findings).toContainText('All 6 failing outputs are the same');
  await findings.getByRole('link', { name: '6 samples' }).click();
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveCount(6);
  await page.getByLabel('Repeats', { exact: true }).selectOption('repeats');
  await expect(rows).toHaveCount(3);
  await page.getByRole('button', { name: '2 repeats: 2 failed' }).first().click();
  await expect(rows).toHaveCount(4);

  await rows.first().getByText('When is high tide?').click();
  const panel = page.getByRole('dialog');
  await expect(panel.getByRole('heading', { level: 3 })).toHaveText([
    'Task',
    'Final answer',
    'Explanation of correct',
    'Timeline',
    'Scores',
  ]);
  await expect(panel).toContainText('2 steps, 1 tool call, 12 tokens out, 40 ms');
  await expect(panel).not.toContainText('needle');
  await panel.getByLabel('Find in this sample').fill('NEEDLE');
  await expect(panel.locator('mark')).toHaveText('needle');
  await expect(panel.getByRole('listitem')).toHaveCount(1);
  await expect(panel).toContainText(MARKUP);
  await expect(panel.locator('img, b')).toHaveCount(0);
});
