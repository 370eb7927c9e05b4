import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { startWorker } from '@/lib/services/workers/child';
import { createUploadFolder, removeFolder } from '../import/scratch-folder';
import type { UploadEvent, UploadJob } from './types';

let underWay = 0;

/** Takes one of this server's places for uploads, and returns a folder for the files. `endUpload` gives both back. */
export async function startUpload(): Promise<string> {
  if (underWay >= LIMITS.concurrentUploads) {
    const message = `The server is at its limit of ${LIMITS.concurrentUploads} uploads at one time. Try again when one has ended.`;
    throw new Problem('too_many_requests', message);
  }
  underWay += 1;
  return createUploadFolder().catch((error) => {
    underWay -= 1;
    throw error;
  });
}

export function endUpload(folder: string): Promise<void> {
  underWay -= 1;
  return removeFolder(folder);
}

/**
 * Previews or imports the files in `folder` in a process of its own, and removes them. An import runs to its end even
 * if nobody listens any more.
 */
export function runUpload(
  folder: string,
  job: UploadJob,
  onProgress?: (event: UploadEvent) => void,
): Promise<UploadEvent> {
  const child = startWorker('upload', job, folder);
  return new Promise<UploadEvent>((resolve) => {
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
  }).finally(() => endUpload(folder));
}
