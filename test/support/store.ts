import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { decompress } from '@/lib/packing/compress';
import { getReport } from '@/lib/services/reading/report/report';
import { downloadSamples } from '@/lib/services/reading/samples/download';
import { openTask } from '@/lib/services/reading/task/open-task';
import { openStore } from '@/lib/services/upkeep/store/open';
import { importPaths } from '@/lib/services/writing/import/import';
import { importSource } from '@/lib/services/writing/import/import-source';
import { parseBatch } from '@/lib/services/writing/push/batch';
import { finishTask } from '@/lib/services/writing/push/finish';
import { pushSamples } from '@/lib/services/writing/push/samples';
import { finishBody, startBody } from '@/lib/services/writing/push/schemas';
import { startTask } from '@/lib/services/writing/push/start';
import { collect, jsonLines, writeTree } from './importing';
import { onPostgres } from './postgres';
import { tempFolder } from './processes';

export const sqliteLocation = () => join(tempFolder(), 'steelyard.db');

/** A schema of its own is a store of its own, and much quicker to make than a database. */
async function postgresLocation(server = process.env.TEST_POSTGRES_URL) {
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`create schema ${schema}`);
  await client.end();
  return `${server}?options=${encodeURIComponent(`-c search_path=${schema}`)}`;
}

/** What to pass as `--db` for a new store on the engine under test. */
export const testLocation = async () => (onPostgres ? postgresLocation() : sqliteLocation());

/** A new, real store (or the one at `location`), closed when the test ends. In `beforeAll`, use `openStore`. */
export async function testStore(location?: string) {
  location ??= await testLocation();
  const db = await openStore(location);
  onTestFinished(() => db.close());
  return { ...db, location };
}

/** Everything in the store as text, inflated where it is compressed: for finding what should not be there. */
export async function storedText(db) {
  const cells = [];
  // Revisions are random numbers, and each store's own.
  for (const table of (await db.tableNames()).filter((name) => name !== 'revisions')) {
    for (const row of await db.all(sql`select * from ${sql.identifier(table)}`)) {
      for (const [column, value] of Object.entries(row))
        cells.push(['texts', 'items'].includes(column) ? await decompress(value) : String(value));
    }
  }
  return cells.join('\n');
}

/** Writes the files and imports them, as `steelyard import` does. */
export const importTree = (db, tree, options = {}) => importPaths(db, [writeTree(tree)], { tz: 'UTC', ...options });

/** The reports of the tasks that importing these files adds. */
export async function reportsOf(db, tree, options = {}) {
  const { added } = await importTree(db, tree, options);
  return Promise.all(added.map(({ id }) => getReport(db, id)));
}

/** Imports one completed task, by default of `arm` on `news`. Samples are numbered in order unless they name an item. */
export async function addTask(db, { id, sourceKey, samples = [], dataset = 'news', run = {}, ...record } = {}) {
  const events = [
    {
      type: 'samples',
      task: 'only',
      dataset,
      samples: samples.map((sample, at) => ({ item: String(at), scores: {}, ...sample })),
    },
    {
      type: 'task',
      task: 'only',
      identity: sourceKey ? { sourceKey } : { id: id ?? randomUUID() },
      record: { system: 'arm', framework: null, status: 'completed', runs: [{ dataset, ...run }], ...record },
    },
  ];
  async function* read() {
    yield* events;
  }
  const result = await importSource(db, { name: 'test', files: [], read }, { tz: 'UTC' });
  return { ...result, id: [...result.added, ...result.unchanged][0].id };
}

/** Samples from columns of scores: `scored({ correct: [1, 0, null] })`. */
export function scored(columns) {
  const entries = Object.entries(columns);
  return entries[0][1].map((_, at) => ({
    scores: Object.fromEntries(entries.map(([metric, scores]) => [metric, scores[at]])),
  }));
}

/** Starts a task as the push API does. */
export async function pushedTask(db, id, start = {}) {
  await startTask(db, id, startBody.parse({ system: 'arm', datasets: [{ name: 'news' }], ...start }));
  return {
    push: async (lines) =>
      pushSamples(db, id, parseBatch(jsonLines(lines.map((line) => ({ dataset: 'news', ...line }))))),
    finish: (status = 'completed') => finishTask(db, id, finishBody.parse({ status })),
  };
}

export async function downloadText(db, id, format, filter = {}) {
  return (await collect(downloadSamples(db, await openTask(db, id), filter, format).text)).join('');
}

export const failuresOf = async (db, id, filter = {}) =>
  JSON.parse(await downloadText(db, id, 'json', filter)).failures;
