import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { connect } from '@/db/connect';
import { migrate } from '@/db/migrate';
import { getReport } from '@/lib/services/reading/report/report';
import { openStore } from '@/lib/services/upkeep/store/open';
import { ROOT, tempFolder } from '../support/processes';
import { addTask, scored, sqliteLocation, testLocation, testStore } from '../support/store';

function nextVersion(db, ...statements) {
  const folder = tempFolder();
  cpSync(join(ROOT, 'db/migrations', db.engine), folder, { recursive: true });
  writeFileSync(join(folder, '9999_next.sql'), statements.join('--> statement-breakpoint'));
  return { folder, backedUp: true };
}

async function storeWithTask(location) {
  const db = await testStore(location);
  await addTask(db, { id: 'kept', samples: scored({ correct: [1, 0] }) });
  return { db, report: await getReport(db, 'kept') };
}

test('a migration that dies midway is rolled back whole', async () => {
  const { db, report } = await storeWithTask();
  await expect(
    migrate(db, nextVersion(db, 'create table extra (a integer)', 'delete from tasks', 'not sql')),
  ).rejects.toThrow('is as it was');
  expect(await db.tableNames()).not.toContain('extra');
  expect(await getReport(await testStore(db.location), 'kept')).toEqual(report);
});

test('a file is copied before it is migrated', async () => {
  const { db, report } = await storeWithTask(sqliteLocation());
  await migrate(db, nextVersion(db, 'delete from tasks'));
  const [backup] = readdirSync(dirname(db.location)).filter((name) => name.endsWith('.backup'));
  expect(await getReport(await testStore(join(dirname(db.location), backup)), 'kept')).toEqual(report);
});

test('a store from a newer version is refused', async () => {
  const db = await testStore();
  await migrate(db, nextVersion(db, 'create table extra (a integer)'));
  await expect(openStore(db.location)).rejects.toThrow('written by a newer version');
});

test("another program's database is left alone", async () => {
  const location = await testLocation();
  const other = await connect(location);
  await other.write((tx) => tx.run(sql`create table invoices (id integer)`));
  await expect(openStore(location)).rejects.toThrow("another program's tables");
  expect(await other.tableNames()).toEqual(['invoices']);
  await other.close();
});

test('those who open a new store together migrate it once', async () => {
  const location = await testLocation();
  const [db] = await Promise.all([1, 2, 3, 4].map(() => testStore(location)));
  const formats = await db.all(sql`select format from steelyard_migrations`);
  expect(formats).toHaveLength(
    readdirSync(join(ROOT, 'db/migrations', db.engine)).filter((name) => name.endsWith('.sql')).length,
  );
});
