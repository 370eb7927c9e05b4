import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { messageOf, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { checkFits } from '@/lib/domain/memory';
import type { InputFile } from '../format';
import { pauseIfDue } from './pause';

export type ReadableFile = Pick<InputFile, 'path' | 'name' | 'size'>;

/** Whole rows of a text file: its bytes from `start` to `end`, which begin with row number `row`. */
export interface Piece {
  start: number;
  end: number;
  row: number;
}

export const WHOLE_FILE: Piece = { start: 0, end: Infinity, row: 1 };

/** What is parsed from a larger piece lives long enough to be copied by the garbage collector. */
export const CHUNK_BYTES = 128 * 1024;
/** Rows that repeat a text take little room in a file, so a batch of them ends at this weight. */
export const ROW_BATCH = { most: 1000, weight: 4 * 2 ** 20 };
/** The most that is read as one piece of text: half of V8's longest string. */
export const WHOLE_TEXT_BYTES = 4 * LIMITS.lineBytes;

const CAUSES = new Map([
  ['ENOENT', 'no such file or folder'],
  ['ENOTDIR', 'no such file or folder'],
  ['EACCES', 'no permission to read it'],
  ['ELOOP', 'it is a link that leads back to itself'],
]);

/** A file system error in words, without the absolute path that its own message holds. */
export function causeOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return code === undefined ? messageOf(error) : (CAUSES.get(code) ?? `it could not be read (${code})`);
}

export function tooLarge(what: string, limit: number): Problem {
  const power = Math.min(3, Math.floor(Math.log2(limit) / 10));
  const unit = ['bytes', 'KiB', 'MiB', 'GiB'][power];
  return new Problem('too_large', `${what} is larger than the limit of ${limit / 1024 ** power} ${unit}`);
}

export function notUtf8(where: string): Problem {
  return new Problem('invalid', `${where}: the text is not UTF-8. Save the file as UTF-8 and import it again.`);
}

export function utf8Text(bytes: Buffer, where: string): string {
  if (!isUtf8(bytes)) throw notUtf8(where);
  return bytes.toString();
}

/**
 * Chunks end at the same places whichever piece is read, and so do the batches that are made of them. With `isLent`,
 * each chunk overwrites the last, which spares the garbage collector.
 */
export async function* readChunks(
  file: ReadableFile,
  { start, end } = WHOLE_FILE,
  isLent = false,
): AsyncGenerator<Buffer> {
  if (file.size > LIMITS.fileBytes) throw tooLarge(file.name, LIMITS.fileBytes);
  if (file.size > 0 && file.size < CHUNK_BYTES) return yield await readRange(file, start, Math.min(end, file.size));
  let fd: number | undefined;
  try {
    fd = openSync(file.path, 'r');
    const lent = isLent && Buffer.allocUnsafe(CHUNK_BYTES);
    for (let at = start; at < end; ) {
      await pauseIfDue();
      const bytes = lent || Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(fd, bytes, 0, Math.min(CHUNK_BYTES - (at % CHUNK_BYTES), end - at), at);
      at += length;
      if (length === 0) return;
      yield bytes.subarray(0, length);
    }
  } catch (error) {
    throw new Problem('invalid', `${file.name}: ${causeOf(error)}`);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

export async function readRange(file: ReadableFile, start: number, end: number): Promise<Buffer> {
  await pauseIfDue();
  const bytes = Buffer.allocUnsafe(end - start);
  let fd: number | undefined;
  try {
    fd = openSync(file.path, 'r');
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
  } catch (error) {
    throw new Problem('invalid', `${file.name}: ${causeOf(error)}`);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** A whole file as text, for those that are small by nature, such as a configuration. */
export async function readWholeText(file: ReadableFile): Promise<string> {
  if (file.size > WHOLE_TEXT_BYTES) throw tooLarge(file.name, WHOLE_TEXT_BYTES);
  checkFits(file.size, file.name);
  return utf8Text(await readRange(file, 0, file.size), file.name).replace(/^\uFEFF/, '');
}

/** What a clone without Git LFS leaves in place of a large file. */
export function isLfsPointer(head: Buffer): boolean {
  return head.toString('latin1', 0, 40).startsWith('version https://git-lfs.');
}
