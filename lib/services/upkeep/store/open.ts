import { connect } from '@/db/connect';
import type { Db, Writer } from '@/db/executor';
import { type MigrationOptions, migrate } from '@/db/migrate';

export type OpenOptions = Pick<MigrationOptions, 'existing' | 'backedUp'>;

/** Only an upgrade needs the code that derives figures, so other commands start without it. */
const refill = async (tx: Writer, fromFormat: number) => (await import('./refill')).refill(tx, fromFormat);

/** Opens a file or a `postgres://` URL, creating or upgrading the store as needed. */
export async function openStore(location: string, options: OpenOptions = {}): Promise<Db> {
  const db = await connect(location);
  try {
    await migrate(db, { ...options, refill });
    return db;
  } catch (error) {
    await db.close();
    throw error;
  }
}
