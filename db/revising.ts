/**
 * Makes every transaction raise the revisions of what it changed. No caller takes part, so none can forget: each
 * statement shows its table, and each changed row its dataset, run or task. What cannot be traced so counts as a change
 * to every dataset.
 */
import { hash } from 'node:crypto';
import { getTableColumns, getTableName, is, type SQL, sql, Table } from 'drizzle-orm';
import { SQLiteSyncDialect } from 'drizzle-orm/sqlite-core';
import type { Db, Writer } from './executor';
import { ALL_DATASETS, raiseRevisions, readDatasetsOf, scopeOf, WHOLE_STORE } from './queries/revisions';
import * as schema from './sqlite/schema';

/** No view reads these. Item sets never change, and are reached only through runs. */
const UNSEEN: Table[] = [
  ...[schema.tokens, schema.sessions, schema.signIns, schema.accessRules, schema.loginFailures],
  ...[schema.stagedRuns, schema.pushedSamples, schema.growingTasks, schema.itemSets],
];
/** Views read these, but nothing that is kept for a dataset may. */
const OF_NO_DATASET: Table[] = [schema.storeState, schema.gateChecks, schema.gateCheckReports, schema.auditEntries];
/** Writers of different tasks raise different rows, nearly always, so that they do not wait for each other's commit. */
const LANES = 32;

const OWNERS = ['dataset', 'run_key', 'task_key'] as const;
type Owner = (typeof OWNERS)[number];
/** What a change to a table's row raises: these scopes, and those of the row's owner, which `column` names. */
interface Bearing {
  scopes: string[];
  owner?: { kind: Owner; column: string };
}
const ON_EVERYTHING: Bearing = { scopes: [ALL_DATASETS] };

function bearingOf(table: Table): Bearing {
  if (UNSEEN.includes(table)) return { scopes: [] };
  if (OF_NO_DATASET.includes(table)) return { scopes: [WHOLE_STORE] };
  const kind = table === schema.tasks ? 'task_key' : OWNERS.find((name) => name in getTableColumns(table));
  if (!kind) return ON_EVERYTHING;
  // Samples that an import has staged belong to no run yet, and change no answer.
  const scopes = kind === 'run_key' ? [] : [WHOLE_STORE];
  return { scopes, owner: { kind, column: table === schema.tasks ? schema.tasks.key.name : kind } };
}

const TABLES = Object.values<unknown>(schema).filter((table) => is(table, Table));
const BEARINGS = new Map(TABLES.map((table) => [getTableName(table), bearingOf(table)]));
BEARINGS.set('steelyard_migrations', { scopes: [] });
const dialect = new SQLiteSyncDialect();

const CHANGES_NO_ROW = /^\s*(select|create|alter|with(?![\s\S]*\b(insert|update|delete)\b))\b/i;
const TARGET = /^\s*(?:insert into|update|delete from) "?(\w+)/i;

function watching(tx: Writer) {
  const scopes = new Set<string>();
  const owners = { dataset: new Set<string>(), run_key: new Set<number>(), task_key: new Set<number>() };
  const changed = (bearing: Bearing) => {
    for (const scope of bearing.scopes) scopes.add(scope);
  };
  const owned = (kind: Owner, owner: unknown) => (owners[kind] as Set<unknown>).add(owner);

  /** Null for a statement that changes no row. */
  function inspect(query: SQL) {
    const text = dialect.sqlToQuery(query).sql;
    if (CHANGES_NO_ROW.test(text)) return null;
    return { bearing: BEARINGS.get(TARGET.exec(text)?.[1] ?? ''), returns: /\breturning\b/i.test(text) };
  }

  /** Runs a statement so that it also returns the owner of each row that it changes. */
  async function traced(query: SQL, returns: boolean, { kind, column }: Required<Bearing>['owner']) {
    const asked = sql`${query}${sql.raw(returns ? ',' : ' returning')} ${sql.identifier(column)} as changed_owner`;
    const rows = await tx.all(asked as SQL<{ changed_owner: unknown }>);
    return rows.map(({ changed_owner, ...row }) => {
      owned(kind, changed_owner);
      return row;
    });
  }

  async function all<Row>(query: SQL<Row>, how?: 'bulk'): Promise<Row[]> {
    const write = inspect(query);
    if (!write) return tx.all(query, how);
    const { bearing, returns } = write;
    const rows = bearing?.owner ? ((await traced(query, returns, bearing.owner)) as Row[]) : await tx.all(query);
    if (rows.length > 0 || !bearing) changed(bearing ?? ON_EVERYTHING);
    return rows;
  }

  const writer: Writer = {
    list: tx.list,
    all,
    get: async (query) => (inspect(query) ? (await all(query))[0] : tx.get(query)),
    async run(query) {
      const write = inspect(query);
      if (write?.bearing?.owner) return (await all(query)).length;
      const count = await tx.run(query);
      if (write && (count > 0 || !write.bearing)) changed(write.bearing ?? ON_EVERYTHING);
      return count;
    },
    insert(table, rows, onConflict) {
      const bearing = BEARINGS.get(getTableName(table)) ?? ON_EVERYTHING;
      if (rows.length > 0) changed(bearing);
      if (bearing.owner) for (const row of rows) owned(bearing.owner.kind, row[bearing.owner.column]);
      return tx.insert(table, rows, onConflict);
    },
  };

  async function raise(lane: number): Promise<void> {
    // A run that is gone gave its dataset as it was deleted.
    const found = await readDatasetsOf(tx, [...owners.run_key], [...owners.task_key]);
    for (const dataset of [...owners.dataset, ...found]) scopes.add(scopeOf(dataset));
    if (scopes.size > 0) await raiseRevisions(tx, [...scopes.add(WHOLE_STORE)], lane);
  }
  return { writer, raise };
}

export function revising(db: Db): Db {
  return {
    ...db,
    write: (work, onlyTask) =>
      db.write(async (tx) => {
        const { writer, raise } = watching(tx);
        const result = await work(writer);
        await raise(onlyTask === undefined ? 0 : hash('md5', onlyTask, 'buffer')[0]! % LANES);
        return result;
      }, onlyTask),
  };
}
