import { connect } from '@/db/connect';
import type { Db, Writer } from '@/db/executor';
import { type MigrationOptions, migrate } from '@/db/migrate';
import { markOldReadings } from '@/db/queries/old-readings';
import { rebuildStore } from '@/lib/services/figures/rebuild';
import { markInputs } from './mark-inputs';

export type OpenOptions = Pick<MigrationOptions, 'existing' | 'backedUp'>;

/** A migration changes only the schema. What derives from the record is made afresh, by the code that ingest uses. */
async function refill(tx: Writer, fromFormat: number): Promise<void> {
  if (fromFormat === 1) {
    await markOldReadings(tx);
    await markInputs(tx);
  }
  await rebuildStore(tx);
}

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
