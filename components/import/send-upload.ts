import type { ImportOptions } from '@/lib/importers/format';
import type { ImportProgress, ImportResult } from '@/lib/services/writing/import/import';
import type { UploadEvent, UploadPreview } from '@/lib/services/writing/upload/types';
import { apiHref } from '@/lib/view/links';
import type { PickedFile } from './picked-files';

interface Listeners {
  /** The share of the files that has been sent, from 0 to 1. */
  onSent(share: number): void;
  onReceived?(text: string): void;
  signal?: AbortSignal;
}

function refusal({ responseText, status }: XMLHttpRequest): string {
  try {
    return JSON.parse(responseText).error;
  } catch {
    return `The server answered ${status}.`;
  }
}

/** Not `fetch`, which cannot tell how much of a request has been sent. */
function post(url: string, files: PickedFile[], options: ImportOptions, listeners: Listeners): Promise<string> {
  const form = new FormData();
  form.append('options', JSON.stringify(options));
  for (const { path, file } of files) {
    form.append('path', path);
    form.append('modified', String(file.lastModified));
    form.append('files', file);
  }
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => listeners.onSent(loaded / total);
    request.onprogress = () => request.status === 200 && listeners.onReceived?.(request.responseText);
    request.onload = () =>
      request.status === 200 ? resolve(request.responseText) : reject(new Error(refusal(request)));
    request.onerror = () =>
      reject(
        new Error(
          'The upload broke off. Check that Steelyard is running, and choose the files again if they have changed.',
        ),
      );
    request.onabort = () => reject(listeners.signal?.reason);
    listeners.signal?.addEventListener('abort', () => request.abort());
    request.open('POST', url);
    request.send(form);
  });
}

function lastEvent(text: string): UploadEvent | undefined {
  const line = text.split('\n').at(-2);
  return line ? JSON.parse(line) : undefined;
}

export async function requestPreview(
  files: PickedFile[],
  options: ImportOptions,
  listeners: Listeners,
): Promise<UploadPreview> {
  return JSON.parse(await post(apiHref(['imports'], { preview: 1 }), files, options, listeners));
}

export async function requestImport(
  files: PickedFile[],
  options: ImportOptions,
  onSent: Listeners['onSent'],
  onProgress: (progress: ImportProgress) => void,
): Promise<ImportResult> {
  function onReceived(text: string) {
    const event = lastEvent(text);
    if (event?.type === 'progress') onProgress(event);
  }
  const event = lastEvent(await post(apiHref(['imports']), files, options, { onSent, onReceived }));
  if (event?.type === 'done') return event.result;
  throw new Error(event?.type === 'error' ? event.error : 'The answer broke off. Importing again is safe.');
}
