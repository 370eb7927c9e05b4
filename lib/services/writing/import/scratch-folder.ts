import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Problem } from '@/lib/domain/errors';
import { refuseTemporaryFolder } from '@/lib/services/workers/temporary-folder';

export const UPLOAD_PREFIX = 'steelyard-upload-';
const ABANDONED_AFTER_MS = 24 * 3_600_000;
const LONGEST_SEGMENT_BYTES = 255;
const LONGEST_PATH_BYTES = 900;

/** A new private folder for the files of one upload or archive. */
export async function createUploadFolder(mark = ''): Promise<string> {
  await removeAbandoned().catch(() => {});
  return mkdtemp(path.join(tmpdir(), UPLOAD_PREFIX + mark)).catch(refuseTemporaryFolder);
}

export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** A server that was killed midway could not clear up after itself. Another user's folders are not ours to remove. */
async function removeAbandoned(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    if (!name.startsWith(UPLOAD_PREFIX)) continue;
    const folder = path.join(tmpdir(), name);
    const stats = await stat(folder).catch(() => null);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await removeFolder(folder).catch(() => {});
  }
}

/** A sender's name for a file, as a relative path that stays inside the folder. */
function safePath(given: string): string {
  const segments = given.split(/[/\\]/).filter((segment) => segment !== '' && segment !== '.');
  const relative = segments.join('/');
  const refuse = (cause: string) =>
    new Problem('invalid', `The file name ${JSON.stringify(given.slice(0, 200))} ${cause}.`, { field: 'path' });
  if (relative === '') throw refuse('is empty');
  if (/^(?:[/\\]|[a-z]:[/\\])/i.test(given) || segments.includes('..')) throw refuse('leads outside the upload');
  if (/[\p{Cc}\p{Cs}]/u.test(relative)) throw refuse('has a control character');
  const isTooLong = segments.some((segment) => Buffer.byteLength(segment) > LONGEST_SEGMENT_BYTES);
  if (isTooLong || Buffer.byteLength(relative) > LONGEST_PATH_BYTES) throw refuse('is too long');
  return relative;
}

/** Writes a plain file, never a link, and never over another. */
export async function saveFile(
  folder: string,
  name: string,
  content: AsyncIterable<Uint8Array>,
  modifiedAt: number | undefined,
): Promise<void> {
  const target = path.join(folder, safePath(name));
  try {
    await mkdir(path.dirname(target), { recursive: true });
    await pipeline(content, createWriteStream(target, { flags: 'wx', mode: 0o600 }));
    if (modifiedAt !== undefined && modifiedAt > 0) {
      // Half a millisecond more, as the time passes through a fraction of seconds and is then rounded down.
      const seconds = (Math.floor(modifiedAt) + 0.5) / 1000;
      await utimes(target, seconds, seconds);
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' || code === 'ENOTDIR' || code === 'EISDIR') {
      throw new Problem('invalid', `Two files are named ${JSON.stringify(name)}. Put them in folders of their own.`);
    }
    if (code === 'ENOSPC' || code === 'EDQUOT') refuseTemporaryFolder(error as NodeJS.ErrnoException);
    throw error;
  }
}
