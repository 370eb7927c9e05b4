import pLimit from 'p-limit';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { startWorker } from '@/lib/services/workers/child';
import { createUploadFolder, removeFolder } from '../import/scratch-folder';
import type { UploadEvent, UploadJob } from './types';

const inTurn = pLimit(LIMITS.concurrentUploads);

/** A folder for an upload's files. Sending them takes none of the server's places, so a slow sender keeps nobody out. */
export async function startUpload(): Promise<string> {
  if (inTurn.activeCount < LIMITS.concurrentUploads) return createUploadFolder();
  const message = `The server is at its limit of ${LIMITS.concurrentUploads} uploads at one time. Try again when one has ended.`;
  throw new Problem('too_many_requests', message);
}

/**
 * Previews or imports the files in `folder` in a process of its own, once there is a place, and removes them. An
 * import runs to its end even if nobody listens any more.
 */
export function runUpload(
  folder: string,
  job: UploadJob,
  onProgress?: (event: UploadEvent) => void,
): Promise<UploadEvent> {
  const read = () =>
    new Promise<UploadEvent>((resolve) => {
      const child = startWorker('upload', job, folder);
      let last: UploadEvent | undefined;
      const stopped = (cause: string): UploadEvent => ({
        type: 'error',
        code: 'unavailable',
        error: `Reading the upload stopped short (${cause}). No task was half stored.`,
      });
      child.on('message', (event: UploadEvent) => {
        if (event.type === 'progress') onProgress?.(event);
        else last = event;
      });
      child.on('error', (error) => resolve(stopped(error.message)));
      child.on('close', (code, signal) => resolve(last ?? stopped(signal ?? `exit ${code}`)));
    });
  return inTurn(read).finally(() => removeFolder(folder));
}
