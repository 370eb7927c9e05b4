import { makeDownload, type ViewCall } from '@/lib/services/answers/view-as-file';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { withStore } from '../common';
import { printStream } from '../output';
import { receiveJob } from '../worker';

// The download was cancelled.
process.stdout.on('error', () => process.exit());

const job = await receiveJob<{ db: string } & ({ ids: string[] } | { view: ViewCall })>();
await withStore(job.db, async (store) => {
  if ('ids' in job) return exportStore(store, job.ids, printStream);
  const { text } = await makeDownload(store, job.view);
  return printStream(typeof text === 'string' ? [text] : text);
});
if (process.connected) process.disconnect();
