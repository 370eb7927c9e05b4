import type { InputFile, Source } from '../format';
import { JsonScanner } from '../parsing/json-scanner';
import { baseName, headText } from './tree';

export interface JsonHead {
  text: string;
  /** The top-level keys in `text` that hold an array or an object. */
  keys(): Map<string, 'array' | 'object'>;
}

/** The start of a file that may be JSON under any name. Empty for a name that says otherwise, which spares a read. */
export async function jsonHead(file: InputFile): Promise<JsonHead> {
  const extension = /\.([a-z]+)$/i.exec(baseName(file))?.[1]?.toLowerCase() ?? 'json';
  const text = ['json', 'jsonl', 'txt'].includes(extension) ? await headText(file) : '';
  return { text, keys: () => containerKeys(text) };
}

function containerKeys(text: string): ReturnType<JsonHead['keys']> {
  const scanner = new JsonScanner([['*']], '');
  try {
    if (/^\s*\{/.test(text)) scanner.push(Buffer.from(text));
  } catch {
    // The keys before a part that is nested too deeply still tell the format, whose reader then refuses the file.
  }
  return new Map(scanner.spans.map((span) => [span.path[0]!, span.isArray ? 'array' : 'object']));
}

/** Claims a file that holds nothing to import, so that it is not taken for a table. */
export function skippedSource(file: InputFile, skip: string, name = file.name): Source {
  return { name, files: [file], skip, async *read() {} };
}
