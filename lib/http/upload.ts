import { removeFolder } from '@/lib/services/writing/import/scratch-folder';
import { parseUploadOptions } from '@/lib/services/writing/upload/options';
import { runUpload, startUpload } from '@/lib/services/writing/upload/run';
import type { UploadEvent, UploadJob } from '@/lib/services/writing/upload/types';
import { receiveFiles } from './multipart';

const HEARTBEAT_MS = 15_000;

/** Saves the request's files. Whoever gets the folder must pass it to `runUpload`, which removes it. */
export async function receiveUpload(request: Request) {
  const folder = await startUpload();
  try {
    return { folder, options: parseUploadOptions(await receiveFiles(request, folder)) };
  } catch (error) {
    await removeFolder(folder);
    throw error;
  }
}

/** Runs the import, and answers with a line of JSON for each event as it happens. */
export function streamImport(folder: string, job: UploadJob): Response {
  let isHeard = true;
  const body = new ReadableStream({
    start(controller) {
      const send = (event: UploadEvent) => isHeard && controller.enqueue(Buffer.from(`${JSON.stringify(event)}\n`));
      const heartbeat = setInterval(send, HEARTBEAT_MS, { type: 'waiting' });
      runUpload(folder, job, send)
        .then((last) => {
          send(last);
          if (isHeard) controller.close();
        })
        .catch((error) => controller.error(error))
        .finally(() => clearInterval(heartbeat));
    },
    cancel() {
      isHeard = false;
    },
  });
  // The last two keep compression and proxies from holding lines back.
  const headers = {
    'content-type': 'application/x-ndjson; charset=utf-8',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
  };
  return new Response(body, { headers });
}
