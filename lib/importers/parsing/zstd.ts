import { Decompress } from 'fzstd';

const SINGLE_SEGMENT = 0x20;
/** Four bytes can unpack to a block of 128 KiB, so one such piece holds at most 128 MiB. */
const PIECE_BYTES = 4096;

/** Unpacks Zstandard frames that are known to hold `size` bytes, piece by piece. Stops at once if they hold more. */
export function zstdDecoder(packedSize: number, size: number): (packed: Buffer) => Generator<Buffer> {
  const unpacked: Buffer[] = [];
  let length = 0;
  let pushed = 0;
  const decoder = new Decompress((block) => {
    length += block.length;
    if (length > size) throw new Error('it unpacks to more than its stated size');
    // The last block is empty, and `zlib.crc32` takes that as the order to start afresh.
    if (block.length > 0) unpacked.push(Buffer.from(block.buffer, block.byteOffset, block.length));
  });
  return function* (packed) {
    if (pushed === 0) narrowWindow(packed, size);
    for (let at = 0; at < packed.length; at += PIECE_BYTES) {
      const piece = packed.subarray(at, at + PIECE_BYTES);
      pushed += piece.length;
      decoder.push(piece, pushed === packedSize);
      yield* unpacked.splice(0);
    }
  };
}

/**
 * Writers ask for a window of megabytes however small the content, and the decoder allocates it and shifts it after
 * every block. No match reaches further back than the content is long, so a window of that length does as well.
 */
function narrowWindow(frame: Buffer, size: number): void {
  if (frame.length < 6 || frame[0] !== 0x28 || frame[4]! & SINGLE_SEGMENT) return;
  const exponent = Math.max(0, Math.ceil(Math.log2(size + 1)) - 10);
  frame[5] = Math.min(frame[5]!, exponent << 3);
}
