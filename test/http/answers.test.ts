import { Ajv2020 } from 'ajv/dist/2020';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { VIEWS } from '@/lib/services/views/registry';
import { appRoutes } from '../support/app-routes';
import { startDemo, startServer } from '../support/processes';

const ajv = new Ajv2020({ strict: false });
let demo;
let empty;
let paths;
/** A value from the demo for each name that a path or a required parameter can have. */
let examples;
const checked = new Set();

/** The document lets later versions add keys. Here a key that it does not describe is a fault. */
const closed = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, part) =>
    part?.type === 'object' && part.properties ? { additionalProperties: false, ...part } : part,
  );

/** Calls a route, holds its answer to the served document, and returns the answer. */
async function call(server, method, path, values = {}, body = undefined) {
  const operation = paths[path][method];
  const query = Object.entries(values).filter(([name]) => !path.includes(`{${name}}`));
  const address = `${path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name]))}?${new URLSearchParams(query)}`;
  const response = await fetch(`${server.url}/api/v1${address}`, { method: method.toUpperCase(), body });
  const text = await response.text();
  expect(response.ok, `${address}: ${text.slice(0, 300)}`).toBe(true);
  const type = response.headers.get('content-type').split(';')[0];
  const { schema } = operation.responses[response.status].content[type];
  const lines = type === 'application/json' ? [text] : text.trimEnd().split('\n');
  const answers = schema.type === 'string' ? [text] : lines.map((line) => JSON.parse(line));
  const fits = ajv.compile(closed(schema));
  for (const answer of answers) expect(fits(answer) || fits.errors, `${method} ${address}`).toBe(true);
  checked.add(`${method} ${path}`);
  return answers.at(-1);
}

beforeAll(async () => {
  [demo, empty] = await Promise.all([startDemo(), startServer()]);
  ({ paths } = await (await fetch(`${demo.url}/api/v1/openapi.json`)).json());
  const { goals } = await call(demo, 'get', '/goals');
  const { gates } = await call(demo, 'get', '/gates');
  const { id, datasets, decides } = goals.find(({ groups }) => groups[0]?.arms > 1);
  const [a, b] = (await call(demo, 'get', '/goals/{id}', { id })).groups[0].arms.map((arm) => arm.task_id);
  const ids = { goals: id, metrics: decides.id, gates: gates[0].id, reports: a };
  const [{ name: system }] = (await call(demo, 'get', '/systems')).systems;
  const [
    {
      name: set,
      datasets: [ofSet],
    },
  ] = (await call(demo, 'get', '/sets')).sets;
  const [{ item }] = (await call(demo, 'get', '/items', { dataset: ofSet.dataset })).items;
  examples = (path) => ({
    system,
    id: ids[path.split('/')[1]],
    name: path.startsWith('/sets') ? set : datasets[0],
    dataset: ofSet.dataset,
    item,
    report: 'summaries-larkspur-mini-four-judges',
    position: 0,
    a,
    b,
  });
});
afterAll(() => Promise.all([demo.stop(), empty.stop()]));

function requiredOf(path) {
  const required = paths[path].get.parameters.filter((parameter) => parameter.required);
  return Object.fromEntries(required.map(({ name }) => [name, examples(path)[name]]));
}

test.each(VIEWS)('$path answers as described, in each of its formats, and refuses any other', async ({ path }) => {
  const values = requiredOf(path);
  await call(demo, 'get', path, values);
  const { schema } = paths[path].get.parameters.find(({ name }) => name === 'format');
  for (const format of schema.enum ?? [schema.const]) await call(demo, 'get', path, { ...values, format });
  await expect(call(demo, 'get', path, { ...values, format: 'pdf' })).rejects.toThrow('"field":"format"');
});

test("every goal's ranking and breakdown, and its leaders' reports, answer as described", async () => {
  for (const { id } of (await call(demo, 'get', '/goals')).goals) {
    const { groups } = await call(demo, 'get', '/goals/{id}', { id, by: 'subset' });
    if (groups.length > 0) await call(demo, 'get', '/reports/{id}', { id: groups[0].arms[0].task_id });
  }
});

test('the routes that write answer as described, and with the views they are all the routes there are', async () => {
  const send = (method, path, values, body) => call(empty, method, path, values, body && JSON.stringify(body));
  const task = { id: 'nightly' };
  const start = { system: 'model', datasets: [{ name: 'quiz' }] };
  await send('put', '/tasks/{id}', task, start);
  await send('put', '/tasks/{id}', task, start);
  await send('post', '/tasks/{id}/samples', task, { dataset: 'quiz', item: '1', scores: { correct: 1 } });
  await send('post', '/tasks/{id}/finish', task, { status: 'completed' });
  await send('get', '/tasks/{id}', task);
  const gate = { require: [{ dataset: 'quiz', metric: 'correct', at_least: 0.5 }] };
  await send('put', '/definitions/{kind}/{id}', { kind: 'gates', id: 'release' }, gate);
  await send('post', '/definitions', {}, { goals: { quiz: { datasets: 'quiz', decides: 'correct', weighs: ['f1'] } } });
  await send('post', '/gates/{id}/checks', { id: 'release' }, { report_id: task.id });
  await send('get', '/gates/{id}/checks', { id: 'release' });
  for (const path of ['/definitions', '/export', '/health']) {
    await send('get', path);
    await expect(send('get', path, { format: 'pdf' })).rejects.toThrow('"field":"format"');
  }
  await send('get', '/definitions/{kind}/{id}', { kind: 'gates', id: 'release' });
  await send('delete', '/definitions/{kind}/{id}', { kind: 'gates', id: 'release' });
  await send('post', '/reports/{id}/reviews', task, { dataset: 'quiz', item: '1', verdict: 'fail', note: 'Wrong.' });
  for (const path of ['reviews', 'samples', 'failures']) await send('get', `/reports/{id}/${path}`, task);
  await send('get', '/reports/{id}/samples/{position}/reviews', { ...task, position: 0 });
  await send('post', '/sets', {}, { name: 'all', samples: { id: task.id, show: 'all' } });
  await send('delete', '/sets/{name}', { name: 'all' });
  await send('patch', '/tasks/{id}', task, { archived: true });

  const form = new FormData();
  form.append('files', new Blob(['system,dataset,item,correct\nother,quiz,1,1\n']), 'scores.csv');
  await call(empty, 'post', '/imports', { preview: true }, form);
  const { result } = await call(empty, 'post', '/imports', {}, form);
  await send('delete', '/tasks/{id}', { id: result.added[0].id });

  const all = Object.entries(paths).flatMap(([path, methods]) => Object.keys(methods).map((one) => `${one} ${path}`));
  expect(all.filter((route) => !checked.has(route))).toEqual(['get /openapi.json']);
});

test('every page has a JSON twin', () => {
  const elsewhere = {
    '/': '/overview',
    '/tasks/[id]': '/reports/[id]',
    '/gates/[id]': '/gates/[id]/checks',
    '/import': '/imports',
  };
  const routes = appRoutes();
  const pages = routes.filter(({ kind, path }) => kind === 'page' && path !== '/login').map(({ path }) => path);
  expect(pages).toContain('/goals/[id]');
  expect(pages.filter((page) => !routes.some(({ path }) => path === `/api/v1${elsewhere[page] ?? page}`))).toEqual([]);
});

test("a view's route refuses to be written to, and a name with a slash is one segment", async () => {
  expect((await fetch(`${empty.url}/api/v1/metrics`, { method: 'POST' })).status).toBe(405);
  const missing = await (await fetch(`${empty.url}/api/v1/datasets/org%2F100%25`)).json();
  expect(missing.error).toContain('There is no dataset "org/100%".');
});
