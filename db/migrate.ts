import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { isProblem, messageOf, Problem } from '@/lib/domain/errors';
import type { Db, Reader, Writer } from './executor';
import { writeWhole } from './whole-file';

export interface MigrationOptions {
  /** Refuse to make a new store. */
  existing?: boolean;
  /** The user has a backup of a store that cannot copy itself. */
  backedUp?: boolean;
  /** Brings an older store's contents up to the new schema, in the same transaction. */
  refill?(tx: Writer, fromFormat: number): Promise<void>;
  folder?: string;
}

async function backUp(db: Db, format: number, backedUp?: boolean): Promise<void> {
  if (db.copyTo) {
    const file = `${db.label}.format-${format}.${Date.now()}.backup`;
    await writeWhole(file, db.copyTo);
    console.error(`Upgrading the store from format ${format}. A copy of it as it was is in ${file}.`);
  } else if (!backedUp) {
    throw new Problem(
      'conflict',
      `The store ${db.label} has format ${format} and must be upgraded, after which the older Steelyard cannot open it. Stop its servers, back it up with pg_dump or the older version's "steelyard backup", then run "steelyard upgrade --backed-up".`,
    );
  }
}

async function storedFormat(db: Reader): Promise<number> {
  const row = await db.get<{ format: number | null }>(sql`select max(format) as format from steelyard_migrations`);
  return row?.format ?? 0;
}

/**
 * Applies drizzle-kit's SQL files in one transaction, under the store's write lock. Drizzle's own migrator takes no
 * lock before it looks, so two processes that start together would both migrate.
 */
export async function migrate(db: Db, options: MigrationOptions = {}): Promise<void> {
  const { existing, backedUp, refill, folder = join(import.meta.dirname, 'migrations', db.engine) } = options;
  const steps = readdirSync(folder)
    .filter((name) => name.endsWith('.sql'))
    .sort();
  const tables = await db.tableNames();
  const isStore = tables.includes('steelyard_migrations');
  if (!isStore && tables.length > 0) {
    throw new Problem(
      'invalid',
      `${db.label} holds another program's tables. Give Steelyard a file, database or schema of its own.`,
    );
  }
  if (!isStore && existing) throw new Problem('not_found', `There is no store at ${db.label}: it is empty.`);
  const found = isStore ? await storedFormat(db) : 0;
  if (found === steps.length) return;
  if (found > steps.length) {
    throw new Problem(
      'invalid',
      `The store ${db.label} was written by a newer version of Steelyard (format ${found}; this one reads up to ${steps.length}). Upgrade Steelyard to open it.`,
    );
  }

  let upgraded: boolean;
  try {
    upgraded = await db.write(async (tx) => {
      await tx.run(sql`create table if not exists steelyard_migrations (format integer primary key)`);
      const done = await storedFormat(tx);
      const isOlder = done > 0 && done < steps.length;
      if (isOlder) await backUp(db, done, backedUp);
      for (let step = done; step < steps.length; step++) {
        for (const statement of readFileSync(join(folder, steps[step]!), 'utf8').split('--> statement-breakpoint')) {
          await tx.run(sql.raw(statement));
        }
        await tx.run(sql`insert into steelyard_migrations (format) values (${step + 1})`);
      }
      if (isOlder) await refill?.(tx, done);
      return isOlder;
    });
  } catch (error) {
    if (isProblem(error)) throw error;
    throw new Problem(
      'unavailable',
      `The store ${db.label} could not be upgraded and is as it was: ${messageOf(error)}`,
    );
  }
  // Format 1 left the text of deleted tasks in the file.
  if (upgraded) await db.scrub?.('whole');
}
