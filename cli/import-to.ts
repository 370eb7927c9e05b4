import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { Problem } from '@/lib/domain/errors';
import { stampIn } from '@/lib/importers/finding/layout';
import { listFiles } from '@/lib/importers/finding/tree';
import type { ImportOptions, InputFile } from '@/lib/importers/format';
import { readChunks } from '@/lib/importers/parsing/bytes';
import { type FoundSources, findSources } from '@/lib/importers/registry';
import type { ImportProgress, ImportResult } from '@/lib/services/writing/import/import';
import { isArchive } from '@/lib/services/writing/import/unpack';
import type { UploadEvent } from '@/lib/services/writing/upload/types';
import { callServer } from './remote';

/** The folder from which files are named. Their names keep the one that holds them all, and one that dates the run. */
function baseOf(files: InputFile[]): string {
  let shared = path.dirname(files[0]!.path);
  for (const file of files) {
    while (path.relative(shared, file.path).startsWith(`..${path.sep}`)) shared = path.dirname(shared);
  }
  for (let folder = shared; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (stampIn(path.basename(folder))) return path.dirname(folder);
  }
  return path.dirname(shared);
}

async function* formOf(files: InputFile[], options: ImportOptions, boundary: string): AsyncGenerator<Uint8Array> {
  const opening = (disposition: string) => `--${boundary}\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n`;
  const field = (name: string, value: string | number) => `${opening(`name="${name}"`)}${value}\r\n`;
  const base = baseOf(files);
  yield Buffer.from(field('options', JSON.stringify(options)));
  for (const file of files) {
    const described = field('path', path.relative(base, file.path)) + field('modified', file.modifiedAt);
    yield Buffer.from(described + opening('name="files"; filename="file"'));
    yield* readChunks(file);
    yield Buffer.from('\r\n');
  }
  yield Buffer.from(`--${boundary}--\r\n`);
}

async function resultOf(response: Response, onProgress?: (progress: ImportProgress) => void): Promise<ImportResult> {
  const brokeOff = new Problem('unavailable', "The server's answer broke off. Importing again is safe.");
  let last: UploadEvent | undefined;
  try {
    for await (const line of createInterface({ input: Readable.fromWeb(response.body as ReadableStream) })) {
      last = JSON.parse(line);
      if (last?.type === 'progress') onProgress?.(last);
    }
  } catch {
    throw brokeOff;
  }
  if (last?.type === 'done') return last.result;
  throw last?.type === 'error' ? new Problem('invalid', last.error) : brokeOff;
}

/** Imports into a running server. Only files that are recognised as results, and archives named outright, leave this machine. */
export async function importTo(
  url: string,
  paths: string[],
  { token, ...options }: ImportOptions & { token?: string },
  onProgress?: (progress: ImportProgress) => void,
): Promise<ImportResult> {
  const unreadable: FoundSources['skipped'] = [];
  const listed = await listFiles(paths, (name, reason) => unreadable.push({ name, reason }));
  const named = new Set(paths.map((given) => path.resolve(given)));
  const isNamedArchive = (file: InputFile) => named.has(file.path) && isArchive(file);
  const found = await findSources(
    listed.filter((file) => !isNamedArchive(file)),
    options,
  );
  const wanted = [...found.sources.flatMap((source) => source.files), ...listed.filter(isNamedArchive)];
  const files = [...new Map(wanted.map((file) => [file.path, file])).values()];
  const skipped = [...unreadable, ...found.skipped].map((file) => ({ ...file, failed: false }));
  if (files.length === 0) return { added: [], unchanged: [], superseded: [], skipped, notes: [], ok: false };

  const boundary = randomUUID();
  const response = await callServer(url, '/api/v1/imports', token, {
    method: 'POST',
    headers: { 'content-type': `multipart/form-data; boundary=${boundary}` },
    body: formOf(files, options, boundary),
    duplex: 'half',
    // Without this, fetch keeps a copy of all that it sends.
    window: null,
  } as unknown as RequestInit);
  const result = await resultOf(response, onProgress);
  return { ...result, skipped: [...result.skipped, ...skipped] };
}
