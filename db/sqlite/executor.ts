import { closeSync, existsSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { getTableColumns, getTableName, type SQL, sql } from 'drizzle-orm';
import { SQLiteSyncDialect } from 'drizzle-orm/sqlite-core';
import type { Db, Reader, Writer } from '../executor';
import { explain, isBusy } from './errors';

const LOCK_WAIT_MS = 120_000;
/** A long reader, such as an export, keeps the log in use. It is then emptied by the next deletion, or on closing. */
const SCRUB_WAIT_MS = 5000;
/** A log that has grown past this is cut back when it starts again. */
const KEPT_LOG_BYTES = 32 * 1024 * 1024;
const CACHED_STATEMENTS = 500;
const dialect = new SQLiteSyncDialect();

/** Waits for another process's lock without holding up this one's event loop. */
async function whenUnlocked(attempt: () => unknown): Promise<void> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      attempt();
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await sleep(1 + Math.random() * 4);
    }
  }
}

/** A store holds private prompts. An existing file is left unopened, as closing it drops this process's locks. */
function createPrivately(file: string): void {
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
}

type RowMaker = (values: unknown[]) => unknown;

/** An object literal is several times as fast as the driver's own rows, or as filling an object name by name. */
function rowMakerOf(statement: Database.Statement): RowMaker {
  const fields = statement.columns().map(({ name }, at) => `${JSON.stringify(name)}: values[${at}]`);
  return new Function('values', `return { ${fields} }`) as RowMaker;
}

const rowMakers = new WeakMap<Database.Statement, RowMaker>();

function rowsFrom<Row>(statement: Database.Statement, lists: unknown[][]): Row[] {
  if (lists.length === 0) return [];
  if (!rowMakers.has(statement)) rowMakers.set(statement, rowMakerOf(statement));
  return lists.map(rowMakers.get(statement)!) as Row[];
}

const allRows = <Row>(statement: Database.Statement, params: unknown[]) =>
  rowsFrom<Row>(statement, statement.raw().all(params) as unknown[][]);

/** The driver hands values over one by one, which takes twice as long as parsing them from one text. */
function asOneText(statement: Database.Statement): string {
  const names = statement.columns().map(({ name }) => `"${name}"`);
  return `select json_group_array(json_array(${names})) from (${statement.source})`;
}

function queriesOn(connection: Database.Database, file: string): Writer {
  const statements = new Map<string, Database.Statement>();
  async function using<Result>(text: string, use: (statement: Database.Statement) => Result): Promise<Result> {
    try {
      if (statements.size > CACHED_STATEMENTS) statements.clear();
      if (!statements.has(text)) statements.set(text, connection.prepare(text));
      return use(statements.get(text)!);
    } catch (error) {
      throw explain(error, file);
    }
  }
  function execute<Result>(query: SQL, use: (statement: Database.Statement, params: unknown[]) => Result) {
    const { sql: text, params } = dialect.sqlToQuery(query);
    return using(text, (statement) => use(statement, params));
  }
  const inBulk = <Row>(statement: Database.Statement, params: unknown[]) =>
    using(asOneText(statement), (whole) => rowsFrom<Row>(statement, JSON.parse(whole.pluck().get(params) as string)));
  return {
    all: async <Row>(query: SQL, how?: 'bulk') => (how ? execute(query, inBulk<Row>) : execute(query, allRows<Row>)),
    get: <Row>(query: SQL) =>
      execute(query, (statement, params) => statement.raw(false).get(params) as Row | undefined),
    run: (query) => execute(query, (statement, params) => statement.run(params).changes),
    list: (values) => sql`(select value from json_each(${JSON.stringify(values)}))`,
    insert(table, rows, onConflict) {
      const columns = Object.keys(getTableColumns(table));
      const text = `insert into ${getTableName(table)} ("${columns.join('", "')}") values (${columns.map(() => '?')})`;
      return using(onConflict ? `${text} on conflict do nothing` : text, (statement) => {
        for (const row of rows) statement.run(columns.map((column) => row[column]));
      });
    },
  };
}

/** Reads have a connection of their own, so they never see a transaction that this process has not committed. */
export async function connectSqlite(file: string): Promise<Db> {
  let reading: Database.Database;
  let writing: Database.Database;
  try {
    createPrivately(file);
    writing = new Database(file, { timeout: 0 });
    await whenUnlocked(() =>
      writing.exec(
        'pragma page_size = 8192; pragma journal_mode = wal; pragma synchronous = full; pragma cache_size = -4000; pragma secure_delete = on',
      ),
    );
    writing.pragma(`journal_size_limit = ${KEPT_LOG_BYTES}`);
    reading = new Database(file, { timeout: LOCK_WAIT_MS });
  } catch (error) {
    throw explain(error, file);
  }
  const { all, get, list } = queriesOn(reading, file);
  const tx = queriesOn(writing, file);
  let lastWrite: Promise<unknown> = Promise.resolve();

  async function transact<Result>(work: (tx: Writer) => Promise<Result>): Promise<Result> {
    const control = (command: string) =>
      whenUnlocked(() => writing.exec(command)).catch((error) => Promise.reject(explain(error, file)));
    await control('begin immediate');
    try {
      const result = await work(tx);
      await control('commit');
      return result;
    } finally {
      if (writing.inTransaction) writing.exec('rollback');
    }
  }

  /** Deleted rows are overwritten in the file itself, but the log holds their older pages until it is emptied. */
  async function scrub(extent?: 'whole'): Promise<void> {
    if (extent) await whenUnlocked(() => writing.exec('vacuum'));
    const deadline = Date.now() + SCRUB_WAIT_MS;
    // This does most of the copying, and does not hold up writers as emptying the log does.
    writing.pragma('wal_checkpoint(passive)');
    while (writing.pragma('wal_checkpoint(truncate)', { simple: true }) !== 0 && Date.now() < deadline) await sleep(20);
  }

  /** A snapshot's connection is kept for the next, with its statements and the pages that it has read. */
  let spare: { connection: Database.Database; reader: Reader } | undefined;

  function openReader() {
    try {
      const connection = new Database(file, { timeout: LOCK_WAIT_MS });
      return { connection, reader: queriesOn(connection, file) };
    } catch (error) {
      throw explain(error, file);
    }
  }

  async function snapshot<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    const own = spare ?? openReader();
    spare = undefined;
    own.connection.exec('begin');
    try {
      return await work(own.reader);
    } finally {
      if (own.connection.inTransaction) own.connection.exec('rollback');
      if (spare || !reading.open) own.connection.close();
      else spare = own;
    }
  }

  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = lastWrite.then(work);
    lastWrite = result.catch(() => {});
    return result;
  }

  return {
    engine: 'sqlite',
    label: file,
    all,
    get,
    list,
    write: (work) => inTurn(() => transact(work)),
    scrub: (extent) => inTurn(() => scrub(extent).catch((error) => Promise.reject(explain(error, file)))),
    snapshot,
    async tableNames() {
      const rows = await all<{ name: string }>(sql`select name from sqlite_schema where type = 'table'`);
      return rows.map((row) => row.name);
    },
    async copyTo(target) {
      try {
        createPrivately(target);
        reading.prepare('vacuum into ?').run(target);
      } catch (error) {
        throw explain(error, target);
      }
    },
    async close() {
      await lastWrite;
      spare?.connection.close();
      reading.close();
      writing.close();
    },
  };
}
