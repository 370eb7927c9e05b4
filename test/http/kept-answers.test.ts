import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { isProblem } from '@/lib/domain/errors';
import { validate } from '@/lib/domain/validate';
import { VIEWS } from '@/lib/services/views/registry';
import { startServer } from '../support/processes';
import { DATASETS, randomWrites } from '../support/random-writes';
import { testStore } from '../support/store';

const PAIR = { a: 'small-0', b: 'large-0' };
/** What each view is asked with, where it needs something. */
const QUERIES = {
  '/agreement': [{ report: 'large-0', judge: 'grade' }],
  '/agreement/queue': [{ report: 'large-0', judge: 'grade' }],
  '/metrics/{id}': [{ id: 'correct' }],
  '/search': [{ q: 'tuned' }],
  '/goals/{id}': [{ id: 'news', corrected: 'true' }, { id: 'easy' }, { id: 'quiz' }, { id: 'extra' }],
  '/datasets/{name}': [...DATASETS.map((name) => ({ name })), { name: 'news', set: 'chosen' }],
  '/systems/{system}': [{ system: 'small' }],
  '/compare': [PAIR],
  '/compare/items': [PAIR],
  '/compare/systems': [{ a: 'small', b: 'large' }],
  '/items': [{ dataset: 'news' }],
  '/item': [{ dataset: 'news', item: '20' }],
  '/sets/{name}': [{ name: 'misses' }],
  '/gates/{id}/checks': [{ id: 'release' }],
};
const queriesOf = (path) => QUERIES[path] ?? [path.startsWith('/reports') ? { id: 'small-0', position: '0' } : {}];

/** Worked out by a reader that has kept nothing. */
async function fresh(db, { load }, asked) {
  const { query, run, download } = (await load()).default;
  const [reader, valid] = [{ ...db }, validate(query, { ...asked, tz: 'UTC' })];
  try {
    if (run) return JSON.parse(JSON.stringify(await run(reader, valid)));
    return await new Response(
      ReadableStream.from((await download.make(reader, valid, 'json')).text).pipeThrough(encoded()),
    ).json();
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { error: error.message, code: error.code, ...error.place };
  }
}
const encoded = () => new TransformStream({ transform: (piece, out) => out.enqueue(Buffer.from(piece)) });

async function served({ url }, { path }, asked) {
  const address = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(asked[name]));
  return (await fetch(`${url}/api/v1${address}?${new URLSearchParams({ ...asked, tz: 'UTC' })}`)).json();
}

test('after any writes, two servers give every view as it would be worked out afresh', {
  timeout: 600_000,
}, async () => {
  const db = await testStore();
  const servers = await Promise.all([1, 2].map(() => startServer({ db: db.location })));
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
  const { writes, runningTask } = await randomWrites(db, servers);
  const answered = new Set();

  async function readEveryView(after) {
    for (const view of VIEWS) {
      const live = view.path === '/reports/{id}' && runningTask() ? [{ id: runningTask() }] : [];
      for (const asked of [...queriesOf(view.path), ...live]) {
        const [expected, ...given] = await Promise.all([
          fresh(db, view, asked),
          ...servers.map((server) => served(server, view, asked)),
        ]);
        for (const own of given) expect(own, `${view.path} ${JSON.stringify(asked)} after ${after}`).toEqual(expected);
        if (!expected.code) answered.add(view.path);
      }
    }
  }

  await readEveryView('the start');
  const kinds = Object.keys(writes);
  const inAnyOrder = fc.shuffledSubarray(kinds, { minLength: kinds.length });
  await fc.assert(
    fc.asyncProperty(inAnyOrder, fc.gen(), async (order, g) => {
      for (const kind of order) {
        await writes[kind](g);
        await readEveryView(kind);
      }
    }),
    // The store carries over from run to run, so a failure cannot be shrunk.
    { seed: 21, numRuns: 1, endOnFailure: true },
  );
  expect([...answered].sort()).toEqual(VIEWS.map(({ path }) => path).sort());
});
