import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '@/lib/domain/limits';
import { jsonLines } from '../support/importing';
import { cliJson, startServer, tempFolder } from '../support/processes';
import { api } from '../support/pushing';
import { testLocation } from '../support/store';

/** A quarter of the heap that the limits are meant for, and so a quarter of the largest batch. */
const env = { NODE_OPTIONS: '--max-old-space-size=128', TMPDIR: tempFolder() };
const SAMPLES = 250_000;

let server;
let client;
beforeAll(async () => {
  server = await startServer({ db: await testLocation(), env });
  client = api(server.url);
  await client.start('open');
});
afterAll(() => server.stop());

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const list = (count, element) => `[${many(count, () => element)}]`;
const members = (count, value) => `{${many(count, (at) => `"k${at}":${value}`)}}`;

async function send(method, path, body = undefined) {
  const response = await fetch(`${server.url}/api/v1/${path}`, { method, body });
  return { status: response.status, ...(await response.json()) };
}

test('a huge batch is stored, finished, checked and deleted in a small heap', { timeout: 300_000 }, async () => {
  await client.start('huge');
  const samples = many(SAMPLES, (item) => ({ dataset: 'news', item, scores: { correct: item % 4 ? 1 : 0 } }));
  expect(await client.push('huge', samples)).toMatchObject({ added: SAMPLES });
  await client.finish('huge');
  expect((await client.get('reports/huge')).metrics).toMatchObject([{ value: 0.75, n: SAMPLES }]);
  expect(await send('POST', 'sets', '{"name":"failed","samples":{"id":"huge"}}')).toMatchObject({
    datasets: [{ items: SAMPLES / 4 }],
  });
  expect(await send('DELETE', 'tasks/huge')).toMatchObject({ deleted: true });
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith('steelyard'))).toEqual([]);
});

test('large batches that come at once, some for one task, are all stored', { timeout: 300_000 }, async () => {
  const output = 'word '.repeat(2000);
  const batch = (from) => many(300, (at) => ({ dataset: 'news', item: from + at, output, scores: { correct: 1 } }));
  await Promise.all(['a', 'b'].map(client.start));
  await Promise.all(['a', 'b'].flatMap((id) => [0, 200, 400].map((from) => client.push(id, batch(from)))));
  for (const id of ['a', 'b']) {
    await client.finish(id);
    expect((await client.get(`reports/${id}`)).metrics).toMatchObject([{ n: 700 }]);
  }
  expect(await cliJson(['verify', 'a', 'b', '--db', server.db])).toMatchObject({ ok: true, verified: 2 });
});

test('a short batch over many datasets is stored', async () => {
  const datasets = many(60, (at) => ({ name: `d${at}` }));
  await send('PUT', 'tasks/spread', JSON.stringify({ system: 'arm', datasets }));
  const samples = datasets.map(({ name }) => ({ dataset: name, item: 0, scores: { correct: 1 } }));
  expect(await client.push('spread', samples)).toMatchObject({ added: 60 });
  expect((await client.get('reports/spread')).coverage).toMatchObject(many(60, () => ({ recorded: 1 })));
});

const sample = (more) => `{"dataset":"news","item":0,"scores":{},${more}}`;
const FAULTS = 150_000;

test.each([
  ['datasets', 'PUT', 'tasks/bad', `{"system":"arm","datasets":${list(FAULTS, '{}')}}`, 'datasets.0.name'],
  ['turns', 'POST', 'tasks/open/samples', sample(`"turns":${list(FAULTS, '{}')}`), 'turns.0.role'],
  ['tags', 'POST', 'tasks/open/samples', sample(`"tags":${members(FAULTS, '[]')}`), 'tags.k0'],
  ['values', 'POST', 'tasks/open/finish', `{"reported":${list(FAULTS, '{}')}}`, 'reported.0.dataset'],
  ['items', 'POST', 'sets', `{"name":"s","samples":{"id":"open"},"only":${list(FAULTS, '{}')}}`, 'only.0.item'],
  ['conditions', 'PUT', 'definitions/gates/g', `{"require":${list(FAULTS, '{}')}}`, 'gates.g.require.0.dataset'],
])('a body with countless bad %s is told the first', async (_, method, path, body, field) => {
  expect(await send(method, path, body)).toMatchObject({ status: 400, field });
});

test('an error does not grow with the name that it quotes', async () => {
  const { error, field } = await send('POST', 'tasks/open/finish', `{"${'x '.repeat(500_000)}":1}`);
  expect(error).toMatch(/is not a known field$/);
  expect(error.length + field.length).toBeLessThan(20_000);
});

const review = (item) => ({ dataset: 'news', item, verdict: 'pass' });
const aliases = many(9, (at) => `a${at}: &a${at} ${list(10, at ? `*a${at - 1}` : 'x')}`).join('\n');

test.each([
  ['a 3 MB array of definitions', 'POST', 'definitions', list(1.5e6, '0'), /limit of/],
  ['aliases nine deep', 'POST', 'definitions', aliases, /alias/],
  [
    'too many definitions',
    'POST',
    'definitions',
    `metrics: ${members(LIMITS.definitionsAtOnce + 1, '{}')}`,
    /limit of/,
  ],
  [
    'too many reviews',
    'POST',
    'reports/open/reviews',
    jsonLines(many(LIMITS.reviewsPerRequest + 1, review)),
    /limit of/,
  ],
  ['a long body for a short request', 'PATCH', 'tasks/open', list(LIMITS.shortRequestBytes, '0'), /limit of 64 KiB/],
])('%s is refused, and the server carries on', async (_, method, path, body, cause) => {
  const { status, error } = await send(method, path, body);
  expect([Math.floor(status / 100), error]).toEqual([4, expect.stringMatching(cause)]);
  expect(await client.get('definitions')).toMatchObject({ metrics: {}, gates: {} });
});
