import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { isProblem, messageOf, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { CHUNK_BYTES, type ReadableFile, readChunks, tooLarge } from './bytes';

/** What a gzip file holds, in pieces. It states no size that can be trusted, so it is refused once it passes `allowance`. */
export async function* gunzipChunks(file: ReadableFile, allowance = LIMITS.unpackedBytes): AsyncGenerator<Buffer> {
  let length = 0;
  try {
    // A fault of either stream is thrown by the last one.
    const unpacked = pipeline(Readable.from(readChunks(file)), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    for await (const chunk of unpacked) {
      length += chunk.length;
      if (length > allowance) throw tooLarge(`${file.name}, with all else that is unpacked,`, LIMITS.unpackedBytes);
      yield chunk;
    }
  } catch (error) {
    if (isProblem(error)) throw error;
    const isCut = (error as NodeJS.ErrnoException).code === 'Z_BUF_ERROR';
    const cause = isCut ? 'it may be cut short or still being written' : messageOf(error);
    throw new Problem('invalid', `${file.name}: not a readable gzip file (${cause})`);
  }
}
