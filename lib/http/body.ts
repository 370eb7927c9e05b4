import { Problem } from '@/lib/domain/errors';
import { tooLarge } from '@/lib/importers/parsing/bytes';

/** A request's body as text. One that is over `limit` bytes is refused without being read to its end. */
export async function bodyText(request: Request, limit: number): Promise<string> {
  if (Number(request.headers.get('content-length')) > limit) throw tooLarge('The request body', limit);
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of (request.body ?? []) as AsyncIterable<Uint8Array>) {
    size += piece.length;
    if (size > limit) throw tooLarge('The request body', limit);
    pieces.push(piece);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(pieces));
  } catch {
    throw new Problem('invalid', 'The request body is not UTF-8.');
  }
}
