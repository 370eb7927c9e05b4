import { closeSync, readSync } from 'node:fs';
import { Readable } from 'node:stream';
import { RandomAccessReader } from 'yauzl';

const STREAM_BYTES = 64 * 1024;
/** One read of this much serves the small reads that follow it. */
const AHEAD_BYTES = 16 * 1024;
const READS_BETWEEN_PAUSES = 100;

/**
 * An entry takes three small reads, and the thread pool would spend longer on each than parsing takes. So reads are
 * synchronous, with pauses that keep a server responsive.
 */
export class ZipReader extends RandomAccessReader {
  private reads = 0;
  private ahead: Buffer = Buffer.alloc(0);
  private aheadStart = 0;

  constructor(private readonly fd: number) {
    super();
  }

  range(start: number, end: number): Buffer {
    if (start < this.aheadStart || end > this.aheadStart + this.ahead.length) {
      const bytes = Buffer.allocUnsafe(Math.max(end - start, AHEAD_BYTES));
      this.ahead = bytes.subarray(0, readSync(this.fd, bytes, 0, bytes.length, start));
      this.aheadStart = start;
    }
    return this.ahead.subarray(start - this.aheadStart, end - this.aheadStart);
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    const later = ++this.reads % READS_BETWEEN_PAUSES === 0 ? setImmediate : queueMicrotask;
    try {
      const bytesRead = this.range(position, position + length).copy(buffer, offset);
      later(() => done(null, bytesRead));
    } catch (error) {
      later(() => done(error as Error));
    }
  }

  override _readStreamForRange(start: number, end: number): Readable {
    const stream: Readable = new Readable({
      read: () => {
        const bytes = Buffer.allocUnsafe(Math.min(STREAM_BYTES, end - start));
        this.read(bytes, 0, bytes.length, start, (error, bytesRead = 0) => {
          start += bytesRead;
          if (error) stream.destroy(error);
          else stream.push(bytesRead > 0 ? bytes.subarray(0, bytesRead) : null);
        });
      },
    });
    return stream;
  }

  override close(done: (error: Error | null) => void): void {
    closeSync(this.fd);
    done(null);
  }
}
