import type { Reader } from '@/db/executor';
import type { Download, FileFormat } from '../views/declare';
import { VIEWS } from '../views/registry';

const HELD_BYTES = 8 * 2 ** 20;

/** A view by its path, and a query that its schema has checked. Without a format, it asks for the answer as JSON. */
export interface ViewCall {
  path: string;
  query: Record<string, unknown>;
  format?: FileFormat;
}

export interface ViewFile {
  /** Null where a download that comes in pieces proved too long to hold. */
  bytes: Buffer | null;
  name?: string;
  partial?: boolean;
}

const viewAt = async (path: string) => (await VIEWS.find((listed) => listed.path === path)!.load()).default;

export async function makeDownload(db: Reader, { path, query, format }: ViewCall): Promise<Download> {
  const { run, answerText, download } = await viewAt(path);
  if (format) return download!.make(db, query, format);
  return { name: '', text: answerText?.(db, query) ?? JSON.stringify(await run!(db, query)) };
}

async function held(text: AsyncIterable<string | Uint8Array>): Promise<Buffer | null> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of text) {
    pieces.push(Buffer.from(piece));
    size += pieces.at(-1)!.length;
    if (size > HELD_BYTES) return null;
  }
  return Buffer.concat(pieces);
}

/** What a view's route sends. */
export async function viewAsFile(db: Reader, call: ViewCall): Promise<ViewFile> {
  const { name, text, partial } = await makeDownload(db, call);
  return { bytes: typeof text === 'string' ? Buffer.from(text) : await held(text), name, partial };
}
