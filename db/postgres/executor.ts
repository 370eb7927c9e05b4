import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { getTableColumns, getTableName, type SQL, sql } from 'drizzle-orm';
import { PgDialect } from 'drizzle-orm/pg-core';
import pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';
import { messageOf, Problem } from '@/lib/domain/errors';
import type { Db, Reader, Writer } from '../executor';
import { adviceOn } from './advice';
import { encodeCopy } from './copy';

const STORE_LOCK = 0x5374_6565;
/** COPY takes one more round trip than INSERT, which pays from about this many rows. */
const COPY_FROM_ROWS = 8;
const ROWS_PER_INSERT = 1000;
/** SQLSTATE classes of the connection, the login, the database's name, the server's resources and its shutdown. */
const UNAVAILABLE = /^(08|28|3D|53|57|58|25006|25P03|42501)/;

/**
 * A server that vanishes inside a write must not keep the others locked out. Set for each transaction, as a pooler
 * such as PgBouncer keeps no setting of a session.
 */
const BEGIN_WRITE = "begin isolation level read committed; set local idle_in_transaction_session_timeout = '2min'";
/** A snapshot locks nobody out, and waits for as long as its reader does. Compiling a query takes longer than ours run. */
const BEGIN_SNAPSHOT =
  'begin isolation level repeatable read read only; set local idle_in_transaction_session_timeout = 0; set local jit = off';
/** A new connection is slow for its first few questions. */
const SNAPSHOT_IDLE_MS = 300_000;

const dialect = new PgDialect();
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

function labelOf(url: string): string {
  if (!URL.canParse(url))
    throw new Problem('invalid', 'The database URL is not valid. Percent-encode any /, # or ? in its password.');
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

function poolOn(url: string, options?: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    types,
    connectionTimeoutMillis: 15_000,
    keepAlive: true,
    ...options,
  });
  // A lost connection is dropped from the pool, and the query that meets the fault reports it.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

export function connectPostgres(url: string): Db {
  const label = labelOf(url);
  const pool = poolOn(url);
  // Queries that a reader makes side by side share a round trip.
  const snapshots = poolOn(url, { pipeline: true, idleTimeoutMillis: SNAPSHOT_IDLE_MS } as pg.PoolConfig);

  function fail(error: unknown): never {
    if (error instanceof pg.DatabaseError && !UNAVAILABLE.test(error.code ?? '')) throw error;
    throw new Problem(
      'unavailable',
      `The database at ${label} is not available: ${messageOf(error) || 'no connection'}.${adviceOn(error)}`,
    );
  }

  async function execute(client: pg.Pool | pg.PoolClient, query: SQL) {
    const { sql: text, params } = dialect.sqlToQuery(query);
    // PostgreSQL refuses NUL in text. No stored name has one, so a search for it should just find nothing.
    const values = params.map((value) => (typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value));
    try {
      return await client.query(text, values);
    } catch (error) {
      // The pool throws at once if a certificate's file cannot be read.
      return fail(error);
    }
  }

  function readerOn(client: pg.Pool | pg.PoolClient): Reader {
    return {
      all: async (query) => (await execute(client, query)).rows,
      get: async (query) => (await execute(client, query)).rows[0],
      list(values) {
        if (values.length === 0) return sql`(null)`;
        return sql`(select unnest(${sql.param(values)}::${sql.raw(typeof values[0] === 'number' ? 'bigint' : 'text')}[]))`;
      },
    };
  }

  function writerOn(client: pg.PoolClient): Writer {
    return {
      ...readerOn(client),
      run: async (query) => (await execute(client, query)).rowCount ?? 0,
      async insert(table, rows, onConflict) {
        const columns = Object.keys(getTableColumns(table));
        const target = `${getTableName(table)} ("${columns.join('", "')}")`;
        if (!onConflict && rows.length >= COPY_FROM_ROWS) {
          const copy = client.query(copyFrom(`copy ${target} from stdin (format binary)`));
          return pipeline(Readable.from([encodeCopy(table, rows)]), copy).catch(fail);
        }
        for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
          const values = rows.slice(start, start + ROWS_PER_INSERT).map((row) => columns.map((column) => row[column]));
          const tuples = values.map((tuple, row) => `(${tuple.map((_, at) => `$${row * columns.length + at + 1}`)})`);
          const text = `insert into ${target} values ${tuples}${onConflict ? ' on conflict do nothing' : ''}`;
          await client.query(text, values.flat()).catch(fail);
        }
      },
    };
  }

  async function transact<Result>(on: pg.Pool, begin: string, work: (tx: Writer) => Promise<Result>): Promise<Result> {
    const client = await on.connect().catch(fail);
    let broken = false;
    try {
      await client.query(begin).catch(fail);
      const result = await work(writerOn(client));
      await client.query('commit').catch(fail);
      return result;
    } catch (error) {
      await client.query('rollback').catch(() => {
        broken = true;
      });
      throw error;
    } finally {
      client.release(broken);
    }
  }

  const reader = readerOn(pool);
  return {
    engine: 'postgres',
    label,
    ...reader,
    write(work, onlyTask) {
      const lock =
        onlyTask === undefined
          ? `pg_advisory_xact_lock(${STORE_LOCK})`
          : `pg_advisory_xact_lock_shared(${STORE_LOCK}), pg_advisory_xact_lock(${STORE_LOCK}, hashtext(${pg.escapeLiteral(onlyTask)}))`;
      return transact(pool, `${BEGIN_WRITE}; select ${lock}`, work);
    },
    snapshot: (work) => transact(snapshots, BEGIN_SNAPSHOT, work),
    async tableNames() {
      const rows = await reader.all<{ name: string }>(
        sql`select tablename as name from pg_tables where schemaname = current_schema()`,
      );
      return rows.map((row) => row.name);
    },
    close: async () => void (await Promise.all([pool.end(), snapshots.end()])),
  };
}
