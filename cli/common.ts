import { statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Db } from '@/db/executor';
import { Problem } from '@/lib/domain/errors';
import { type OpenOptions, openStore } from '@/lib/services/upkeep/store/open';

export interface CommonOptions {
  db: string;
  json?: boolean;
}

export const dbOption = () =>
  new Option('--db <store>', 'a SQLite file or a postgres:// URL').env('STEELYARD_DB').default('./steelyard.db');

/** Adds `--db` and `--json`. */
export function withCommonOptions(command: Command): Command {
  return command.addOption(dbOption()).option('--json', 'print JSON');
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  steelyard ${line}`).join('\n')}`;
}

export async function withStore<Result>(
  location: string,
  work: (db: Db) => Promise<Result>,
  options?: OpenOptions,
): Promise<Result> {
  const db = await openStore(location, options);
  try {
    return await work(db);
  } finally {
    await db.close();
  }
}

/** For commands that would do harm by taking a mistyped or emptied file for a new store. */
export function withExistingStore<Result>(
  location: string,
  work: (db: Db) => Promise<Result>,
  { backedUp }: OpenOptions = {},
): Promise<Result> {
  if (!location.includes('://') && !statSync(location, { throwIfNoEntry: false })?.size)
    throw new Problem('not_found', `There is no store at ${location}.`);
  return withStore(location, work, { existing: true, backedUp });
}
