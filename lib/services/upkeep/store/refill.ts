import type { Writer } from '@/db/executor';
import { markOldReadings } from '@/db/queries/old-readings';
import { rebuildStore } from '@/lib/services/figures/rebuild';
import { markInputs } from './mark-inputs';

/** A migration changes only the schema. What derives from the record is made afresh, by the code that ingest uses. */
export async function refill(tx: Writer, fromFormat: number): Promise<void> {
  if (fromFormat === 1) {
    await markOldReadings(tx);
    await markInputs(tx);
  }
  await rebuildStore(tx);
}
