import { join } from 'node:path';
import { isProblem, Problem } from '@/lib/domain/errors';
import { tooLarge } from '@/lib/importers/parsing/bytes';
import { withBodyFolder } from '@/lib/services/writing/body-folder';
import { saveFile } from '@/lib/services/writing/import/scratch-folder';
import { BODY, type SentBody } from '@/lib/services/writing/sent-body';

/** A body past this goes to a temporary file, and so do others once all of them together take too much memory. */
export const LARGE_BODY_BYTES = 2 * 2 ** 20;
const MOST_HELD_BYTES = 64 * 2 ** 20;
/** So little is held whatever the others take, so that a crowd of large requests does not slow a small one. */
const ALWAYS_HELD_BYTES = 64 * 1024;

let heldBytes = 0;

/** What is needed of a `Request`. */
export interface Sending {
  headers: Pick<Headers, 'get'>;
  body: ReadableStream | AsyncIterable<Uint8Array> | null;
}

/** A body that is over `limit` bytes is refused without being read to its end. */
async function* bodyPieces(request: Sending, limit: number): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge(BODY, limit);
  let size = 0;
  try {
    for await (const piece of (request.body ?? []) as AsyncIterable<Uint8Array>) {
      size += piece.length;
      if (size > limit) throw tooLarge(BODY, limit);
      yield piece;
    }
  } catch (error) {
    throw isProblem(error) ? error : new Problem('invalid', `${BODY} broke off.`);
  }
}

/** Receives all of a request's body before any work is done on it, so that a slow sender takes up no worker and no lock. */
export async function withBody<Result>(request: Sending, limit: number, work: (body: SentBody) => Promise<Result>) {
  const pieces = bodyPieces(request, limit);
  const held: Uint8Array[] = [];
  let size = 0;
  const fits = () => size <= ALWAYS_HELD_BYTES || (size <= LARGE_BODY_BYTES && heldBytes <= MOST_HELD_BYTES);
  try {
    while (fits()) {
      const { done, value } = await pieces.next();
      if (done) return await work({ size, bytes: Buffer.concat(held.splice(0)) });
      held.push(value);
      size += value.length;
      heldBytes += value.length;
    }
  } finally {
    heldBytes -= size;
  }

  async function* whole() {
    while (held.length > 0) yield held.shift()!;
    for await (const piece of pieces) {
      size += piece.length;
      yield piece;
    }
  }
  return withBodyFolder(async (folder) => {
    await saveFile(folder, 'body', whole(), undefined);
    return work({ size, path: join(folder, 'body') });
  });
}
