import type { Reader } from '@/db/executor';
import { isDemoStore } from '@/db/queries/state';
import { Problem } from '@/lib/domain/errors';

/** The demo's store is thrown away when it stops, and real results must not mix with synthetic ones. */
export async function refuseDemoStore(db: Reader): Promise<void> {
  if (await isDemoStore(db)) {
    throw new Problem(
      'forbidden',
      'This is the demo, which takes no data. Run "steelyard serve" to open a store of your own.',
    );
  }
}
