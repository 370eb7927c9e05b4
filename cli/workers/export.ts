import { exportStore } from '@/lib/services/upkeep/store/export';
import { withStore } from '../common';
import { printStream } from '../output';
import { receiveJob } from '../worker';

// The download was cancelled.
process.stdout.on('error', () => process.exit());

const { db, ids } = await receiveJob<{ db: string; ids: string[] }>();
await withStore(db, (store) => exportStore(store, ids, printStream));
if (process.connected) process.disconnect();
