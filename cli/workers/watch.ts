import { openStore } from '@/lib/services/upkeep/store/open';
import { sendable } from '@/lib/services/workers/sent-error';
import type { WatchJob, WatchMessage } from '@/lib/services/writing/watch/start';
import { keepImporting } from '@/lib/services/writing/watch/watch';
import { receiveJob, tellServer } from '../worker';

const tell = (message: WatchMessage) => tellServer(message);
process.once('disconnect', () => process.exit());

const { paths, db, ...options } = await receiveJob<WatchJob>();
try {
  await keepImporting(await openStore(db), paths, options, (line) => tell({ type: 'log', line }));
  await tell({ type: 'ready' });
} catch (error) {
  await tell({ type: 'error', ...sendable(error) });
  process.disconnect();
}
