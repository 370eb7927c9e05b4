import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { brotliCompress, brotliCompressSync, brotliDecompress, constants, createBrotliCompress } from 'node:zlib';

// Both run on the thread pool, beside parsing. Quality 1 keeps up with it and is still compact.
const compressing = promisify(brotliCompress);
const decompressing = promisify(brotliDecompress);

const params = { [constants.BROTLI_PARAM_QUALITY]: 1, [constants.BROTLI_PARAM_LGWIN]: 20 };

/** Under this, handing the work to a thread takes longer than doing it. */
const THREADED_FROM_CHARACTERS = 64 * 1024;

/** Where every core is busy anyway, another thread only adds to the time and the memory. */
export type Where = 'in the background' | 'here';

export function compress(text: string | Buffer, where: Where = 'in the background'): Promise<Buffer> {
  const options = { chunkSize: Math.max(1024, text.length >> 1), params };
  return where === 'here' || text.length < THREADED_FROM_CHARACTERS
    ? Promise.resolve(brotliCompressSync(text, options))
    : compressing(text, options);
}

/** For a text that should never be in memory whole. */
export function compressPieces(pieces: Iterable<string>): Promise<Buffer> {
  return buffer(Readable.from(pieces).pipe(createBrotliCompress({ params })));
}

/** A little more than a chunk's text mostly takes. */
const USUAL_BYTES = 272 * 1024;

export function decompressBytes(bytes: Buffer): Promise<Buffer> {
  // Room that is left over still counts as memory in use, and brings the next collection nearer.
  const room = Math.min(bytes.length * 6, Math.max(bytes.length * 3, USUAL_BYTES));
  return decompressing(bytes, { chunkSize: Math.max(1024, room) });
}

export const decompress = async (bytes: Buffer) => (await decompressBytes(bytes)).toString();
