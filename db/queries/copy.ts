import { is, sql } from 'drizzle-orm';
import { getTableConfig, SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Reader, Writer } from '../executor';
import { rowsOf } from '../sql';
import * as schema from '../sqlite/schema';

/** Rows of these can be megabytes each. */
const BULKY: SQLiteTable[] = [
  schema.chunks,
  schema.chunkGrams,
  schema.runMetrics,
  schema.runLayouts,
  schema.runColumns,
  schema.itemSets,
  schema.savedSets,
  schema.taskRecords,
];
/** Counts of failed sign-ins last minutes, and belong to the servers that saw them. Each store has its own revisions. */
const NOT_COPIED: SQLiteTable[] = [schema.loginFailures, schema.revisions];
const TABLES = Object.values<unknown>(schema).filter(
  (table): table is SQLiteTable => is(table, SQLiteTable) && !NOT_COPIED.includes(table),
);

export async function isEmptyStore(db: Reader): Promise<boolean> {
  for (const table of TABLES) if (await db.get(sql`select 1 from ${table} limit 1`)) return false;
  return true;
}

/** Copies every table, a page at a time in the order of its primary key. */
export async function copyTables(from: Reader, to: Writer): Promise<void> {
  for (const table of TABLES) {
    const { columns, primaryKeys } = getTableConfig(table);
    const key = (primaryKeys[0]?.columns ?? columns.filter((column) => column.primary)).map((column) => column.name);
    const keyList = sql.join(
      key.map((column) => sql.identifier(column)),
      sql`, `,
    );
    let after = sql``;
    for (;;) {
      const rows = await from.all(
        rowsOf(table, sql`${after} order by ${keyList} limit ${BULKY.includes(table) ? 32 : 5000}`),
      );
      if (rows.length === 0) break;
      await to.insert(table, rows);
      after = sql`where (${keyList}) > ${key.map((column) => rows.at(-1)![column])}`;
    }
  }
}
