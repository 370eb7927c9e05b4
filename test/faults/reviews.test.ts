import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { jsonLines } from '../support/importing';
import { cliJson, runCli, startServer, tempFolder } from '../support/processes';
import { api, BATCH_SIZE, batchOf } from '../support/pushing';
import { testLocation } from '../support/store';

test('marks sent to two servers at once are all kept, though both are killed', async () => {
  const db = await testLocation();
  const servers = [await startServer({ db }), await startServer({ db })];
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
  await api(servers[0].url).start('live');
  await api(servers[0].url).push('live', batchOf(0));

  // One author gives each sample a verdict on one server and a note on the other.
  const changes = [{ verdict: 'pass' }, { note: 'Seen.' }];
  const send = async ({ url }, line) =>
    (
      await fetch(`${url}/api/v1/reports/live/reviews?author=first`, { method: 'POST', body: JSON.stringify(line) })
    ).json();
  const replies = await Promise.all(
    batchOf(0).flatMap(({ dataset, item }) =>
      servers.map((server, at) => send(server, { dataset, item, ...changes[at] })),
    ),
  );
  await Promise.all(servers.map((server) => server.stop('SIGKILL')));
  expect(replies.filter(({ added }) => added !== 1)).toEqual([]);
  const { reviews, corrected } = await cliJson(['reviews', 'live', '--db', db]);
  expect(reviews).toMatchObject(Array(BATCH_SIZE).fill({ author: 'first', verdict: 'pass', note: 'Seen.' }));
  expect(corrected).toMatchObject([{ recorded: 0.5, value: 1, n: BATCH_SIZE }]);

  const file = join(tempFolder(), 'more.jsonl');
  writeFileSync(file, jsonLines([{ dataset: 'news', item: '0-0', verdict: 'fail' }]));
  expect(await cliJson(['reviews', 'live', '--import', file, '--author', 'second', '--db', db])).toMatchObject({
    added: 1,
  });
  expect((await runCli(['reviews', 'live', '--db', db])).stdout).toContain('fail (disputed)');
  expect((await runCli(['delete', 'live', '--db', db])).stdout).toContain(`with ${2 * BATCH_SIZE + 1} reviews`);
}, 90_000);
