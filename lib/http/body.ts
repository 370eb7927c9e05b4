import { isProblem, Problem } from '@/lib/domain/errors';
import { tooLarge } from '@/lib/importers/parsing/bytes';

/** A body that is over `limit` bytes is refused without being read to its end. */
export async function* bodyPieces(request: Request, limit: number): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge('The request body', limit);
  let size = 0;
  try {
    for await (const piece of (request.body ?? []) as AsyncIterable<Uint8Array>) {
      size += piece.length;
      if (size > limit) throw tooLarge('The request body', limit);
      yield piece;
    }
  } catch (error) {
    throw isProblem(error) ? error : new Problem('invalid', 'The request body broke off.');
  }
}

export async function bodyText(request: Request, limit: number): Promise<string> {
  const pieces: Uint8Array[] = [];
  for await (const piece of bodyPieces(request, limit)) pieces.push(piece);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(pieces));
  } catch {
    throw new Problem('invalid', 'The request body is not UTF-8.');
  }
}
