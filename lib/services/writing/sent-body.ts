/** A request's body as it was received: in memory, or in a temporary file if it is large. */
import { readFileSync } from 'node:fs';
import { Problem } from '@/lib/domain/errors';
import { parseJson } from '@/lib/importers/parsing/json';
import { readLines, type TextLine } from '@/lib/importers/parsing/lines';

export type SentBody = { size: number } & ({ bytes: Uint8Array } | { path: string });

export const BODY = 'The request body';

export const bytesIn = (body: SentBody) => ('bytes' in body ? body.bytes : readFileSync(body.path));

export function textIn(body: SentBody): string {
  const bytes = bytesIn(body);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Problem('invalid', `${BODY} is not UTF-8.`);
  }
}

/** An empty body is an empty object. */
export const jsonIn = (body: SentBody) => parseJson(textIn(body) || '{}', BODY);

/** The lines that are not blank, or the first `most` of them. */
export function linesIn(text: string, most = Infinity): TextLine[] {
  const lines: TextLine[] = [];
  for (let [start, line] = [0, 1]; start < text.length && lines.length < most; line++) {
    const end = text.indexOf('\n', start);
    const own = text.slice(start, end < 0 ? undefined : end);
    if (own.trim() !== '') lines.push({ text: own, line, ended: end >= 0 });
    start += own.length + 1;
  }
  return lines;
}

/** The same in batches, so that a file is never in memory whole. */
export async function* eachLines(body: SentBody): AsyncGenerator<TextLine[]> {
  if ('bytes' in body) yield linesIn(textIn(body));
  else yield* readLines({ ...body, name: BODY });
}
