import { stripVTControlCharacters } from 'node:util';
import { redactError } from '@/lib/domain/redact';
import { type ReadableFile, readRange } from './bytes';

/** The last `bytes` of a text, from the start of a line. What a program or an agent wrote need not be valid UTF-8. */
export async function readTextEnd(file: ReadableFile | undefined, bytes: number): Promise<string> {
  if (!file) return '';
  const start = Math.max(0, file.size - bytes);
  const text = (await readRange(file, start, file.size)).toString().trimEnd();
  return start === 0 ? text : `…\n${text.slice(text.indexOf('\n') + 1)}`;
}

/** The same for what a program printed: without colours, and without secrets, which ingest seeks only in errors. */
export async function readLogEnd(file: ReadableFile | undefined, bytes: number): Promise<string> {
  return redactError(stripVTControlCharacters(await readTextEnd(file, bytes)));
}
