import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { connect } from '@/db/connect';
import { connectPostgres } from '@/db/postgres/executor';
import { getReport } from '@/lib/services/reading/report/report';
import { listTokens } from '@/lib/services/upkeep/access/tokens';
import { exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { copyStore } from '@/lib/services/upkeep/store/copy';
import { openStore } from '@/lib/services/upkeep/store/open';
import { gateHistory } from '@/lib/services/views/gates/history';
import { onPostgres } from '../support/postgres';
import { runCli } from '../support/processes';
import {
  addTask,
  failuresOf,
  importTree,
  pushedTask,
  scored,
  sqliteLocation,
  testLocation,
  testStore,
} from '../support/store';

// A synthetic store as format 1 wrote it. Never remake it or change these digests: every later version must open it.
const FROZEN = 'test/fixtures/stores/format-1.db.gz';
const DIGESTS = {
  plain: '02407ec09841501d5b42f56f1ce39ed5cf47b1918cc5b7b83beaf040da086068',
  rich: '6a734673fc4ecdd87bf518bfe73eea29b769e8bc058245a022c99813ba82339f',
  '6yxxkdyuxkjn-3dbd5e18': '3dbd5e18cd65d7878e7eff748c56a878bd45c8e00469a858abd992908522fce1',
  '6yxxkdyuxkjn-c5d95bad': 'c5d95bad4f42ac89c9bbf8be5659292b055c0b9a15ec11a0b20ce34049a31032',
  pushed: '20527e19571b008af7991566d9e9a018aa1232811f05a43a3d06265da0dd83f3',
};

function frozenFile() {
  const file = sqliteLocation();
  writeFileSync(file, gunzipSync(readFileSync(FROZEN)));
  return file;
}

/** Format 1's tables on PostgreSQL, with the frozen rows. */
async function frozenOnPostgres() {
  const location = await testLocation();
  const [from, to] = [await connect(frozenFile()), connectPostgres(location)];
  await to.write(async (tx) => {
    await tx.run(sql`create table steelyard_migrations (format integer primary key)`);
    for (const statement of readFileSync('db/migrations/postgres/0000_store.sql', 'utf8').split(
      '--> statement-breakpoint',
    ))
      await tx.run(sql.raw(statement));
    for (const table of (await from.tableNames()).map((name) => sql.identifier(name))) {
      await tx.run(sql`delete from ${table}`);
      for (const row of await from.all(sql`select * from ${table}`)) {
        const columns = Object.keys(row).map((name) => sql.identifier(name));
        await tx.run(sql`insert into ${table} ${columns} values ${Object.values(row)}`);
      }
    }
  });
  await Promise.all([from.close(), to.close()]);
  await expect(openStore(location)).rejects.toThrow('--backed-up');
  expect(await runCli(['upgrade', '--backed-up', '--db', location])).toMatchObject({ code: 0 });
  return location;
}

test('an export of version 1 imports with the same digests', async () => {
  const db = await testStore();
  const lines = gunzipSync(readFileSync('test/fixtures/stores/export-1.jsonl.gz'));
  expect(await importTree(db, { 'all.jsonl': lines })).toMatchObject({ ok: true });
  for (const [id, digest] of Object.entries(DIGESTS)) expect((await getReport(db, id)).digest).toBe(digest);
});

test('a store of format 1 opens whole, with the same digests, and can be carried on', async () => {
  const db = await testStore(onPostgres ? await frozenOnPostgres() : frozenFile());
  expect(await copyStore(db, await testStore())).toEqual({ ok: true, verified: 5, faults: [] });
  for (const [id, digest] of Object.entries(DIGESTS)) expect((await getReport(db, id)).digest).toBe(digest);

  expect((await getReport(db, 'plain')).metrics[0]).toMatchObject({ id: 'correct', value: 0.75, n: 600 });
  expect(await failuresOf(db, 'plain')).toHaveLength(150);
  expect(await getReport(db, 'rich')).toMatchObject({
    system: '模型',
    snapshot: { prompt: 'Answer.' },
    judge: { model: 'grader' },
  });
  expect((await failuresOf(db, 'rich'))[0]).toMatchObject({
    subset: 'algebra',
    input: [{ content: '答案 🙂' }],
    tags: { level: 'easy' },
  });
  expect(await getReport(db, 'pushed')).toMatchObject({ status: 'cancelled', archived: true });
  expect(await exportDefinitions(db)).toMatchObject({
    metrics: { rare: { better: 'lower' } },
    goals: { topics: { decides: 'correct' } },
  });
  expect((await gateHistory(db, 'release', { page: 1, per_page: 10 })).checks).toMatchObject([
    { passed: true, digest: DIGESTS.plain },
  ]);
  expect(await listTokens(db)).toMatchObject([{ name: 'reader', role: 'read' }]);

  const running = await pushedTask(db, 'running', { system: 'running' });
  const batch = ['a', 'b'].map((item) => ({ item, scores: { correct: 1 } }));
  expect(await running.push(batch)).toMatchObject({ added: 1, unchanged: 1 });
  const again = {
    sourceKey: 'corrected',
    system: 'corrected',
    started_at: Date.UTC(2026, 9, 1),
    samples: scored({ correct: [1, 1] }),
  };
  expect((await addTask(db, again)).unchanged).toHaveLength(1);
});
