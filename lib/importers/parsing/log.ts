import { stripVTControlCharacters } from 'node:util';
import { type ReadableFile, readRange } from './bytes';

/** The end of what a program printed, without colours. Such output need not be valid UTF-8. */
export async function readLogEnd(file: ReadableFile | undefined, bytes: number): Promise<string> {
  if (!file) return '';
  const start = Math.max(0, file.size - bytes);
  const text = stripVTControlCharacters((await readRange(file, start, file.size)).toString()).trimEnd();
  return start === 0 ? text : `…\n${text.slice(text.indexOf('\n') + 1)}`;
}
