import { tmpdir } from 'node:os';
import { openStore } from '@/lib/services/upkeep/store/open';
import { sendable } from '@/lib/services/workers/sent-error';
import { type ImportProgress, importWithin } from '@/lib/services/writing/import/import';
import { removeFolder } from '@/lib/services/writing/import/scratch-folder';
import { previewUpload } from '@/lib/services/writing/upload/preview';
import type { UploadEvent, UploadJob } from '@/lib/services/writing/upload/types';
import { receiveJob, tellServer } from '../worker';

const PROGRESS_EVERY_MS = 100;
let toldAt = 0;

function tellProgress(progress: ImportProgress): void {
  if (Date.now() - toldAt < PROGRESS_EVERY_MS) return;
  toldAt = Date.now();
  tellServer({ type: 'progress', ...progress } satisfies UploadEvent);
}

/** The uploaded files are in the working directory, so they have the names that their sender gave them. */
async function run({ db: location, options, isPreview }: UploadJob): Promise<UploadEvent> {
  const db = await openStore(location);
  if (isPreview) return { type: 'preview', preview: await previewUpload(db, options).finally(() => db.close()) };
  return { type: 'done', result: await importWithin(db, ['.'], options, tellProgress).finally(() => db.close()) };
}

const job = await receiveJob<UploadJob>();
const last = await run(job).catch((error): UploadEvent => ({ type: 'error', ...sendable(error) }));
// The server clears up too, but it may have been killed meanwhile.
const folder = process.cwd();
process.chdir(tmpdir());
await removeFolder(folder);
await tellServer(last);
if (process.connected) process.disconnect();
