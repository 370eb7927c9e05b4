import type { SQL, Table } from 'drizzle-orm';

export type Engine = 'sqlite' | 'postgres';

/**
 * Runs SQL that both engines accept. They differ in where nulls sort, in the case of `like` (use `lower`), in integer
 * division and averages, and PostgreSQL needs a `cast` on a parameter whose type it cannot infer. Pass no booleans.
 */
export interface Reader {
  /** `bulk` is quicker for a select of thousands of rows. They must hold only whole numbers and short text. */
  all<Row>(query: SQL<Row>, how?: 'bulk'): Promise<Row[]>;
  get<Row>(query: SQL<Row>): Promise<Row | undefined>;
  /** For `column in ${db.list(values)}`: one parameter, however many values. */
  list(values: readonly number[] | readonly string[]): SQL;
}

export interface Writer extends Reader {
  /** Returns the number of rows changed. */
  run(query: SQL): Promise<number>;
  /** Writes any number of rows by the engine's fastest path. */
  insert<T extends Table>(table: T, rows: readonly T['$inferSelect'][], onConflict?: 'skip'): Promise<void>;
}

export interface Db extends Reader {
  engine: Engine;
  /** The file or URL, safe to print. */
  label: string;
  /**
   * One transaction, durable once it resolves, with no other writer beside it. Writers that touch only one task's own
   * rows may name it, and then need not wait for those of other tasks. Never call `write` inside `work`.
   */
  write<Result>(work: (tx: Writer) => Promise<Result>, onlyTask?: string): Promise<Result>;
  /** Reads the store as it stands at one moment, for as long as `work` takes, and holds up no writer. */
  snapshot<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result>;
  tableNames(): Promise<string[]>;
  /** Takes a consistent copy. Only a store in a file has this. */
  copyTo?(file: string): Promise<void>;
  /**
   * Clears what was deleted out of the store's files; `whole` also rewrites them. Only a store in a file has this.
   * Never call it inside `write`.
   */
  scrub?(extent?: 'whole'): Promise<void>;
  close(): Promise<void>;
}
