import { Problem } from '@/lib/domain/errors';
import type { Db } from './executor';
import { revising } from './revising';

const isPostgresUrl = (location: string) => /^postgres(ql)?:\/\//i.test(location);

/** Connects to a store that is already migrated. Only the engine in use is loaded. */
export async function connect(location: string): Promise<Db> {
  if (isPostgresUrl(location)) return revising((await import('./postgres/executor')).connectPostgres(location));
  if (location.includes('://')) throw new Problem('invalid', 'The store must be a file or a postgres:// URL.');
  return revising(await (await import('./sqlite/executor')).connectSqlite(location));
}
