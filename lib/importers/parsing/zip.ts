import { closeSync, fstatSync, openSync } from 'node:fs';
import { crc32, inflateRawSync } from 'node:zlib';
import { type Entry, fromRandomAccessReaderPromise, type ZipFile } from 'yauzl';
import { isProblem, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { checkFits } from '@/lib/domain/memory';
import { causeOf, type ReadableFile, tooLarge, utf8Text, WHOLE_TEXT_BYTES } from './bytes';
import { ZipReader } from './zip-reader';
import { zstdDecoder } from './zstd';

const STORED = 0;
const DEFLATE = 8;
const ZSTD = 93;
/** What the table of contents takes in memory for each entry, beside its name and comments. */
const ENTRY_BYTES = 600;

export interface ZipEntry {
  /** Relative, with forward slashes. An archive with an absolute name or `..` in one is refused. */
  name: string;
  /** Unpacked. An entry that unpacks to anything else is refused as damaged. */
  size: number;
  /** Epoch milliseconds. */
  modifiedAt(): number;
  chunks(): AsyncGenerator<Buffer>;
  /** The whole entry. Much quicker than `chunks` for many small entries. */
  text(): Promise<string>;
}

export interface Zip {
  /** Files only, by name. Where a name is given twice, the last one counts. */
  entries: Map<string, ZipEntry>;
  close(): void;
}

export function isZip(head: Buffer): boolean {
  return head.toString('latin1', 0, 4) === 'PK\x03\x04';
}

/** Reads the table of contents. The caller closes the archive. */
export async function openZip(file: ReadableFile): Promise<Zip> {
  if (file.size > LIMITS.fileBytes) throw tooLarge(file.name, LIMITS.fileBytes);
  let fd: number | undefined;
  let zip: ZipFile | undefined;
  try {
    fd = openSync(file.path, 'r');
    const reader = new ZipReader(fd);
    zip = await fromRandomAccessReaderPromise(reader, fstatSync(fd).size, { autoClose: false });
    if (zip.entryCount > LIMITS.archiveEntries) {
      throw new Problem('too_large', `${file.name} has more than the limit of ${LIMITS.archiveEntries} entries`);
    }
    const entries = new Map<string, ZipEntry>();
    const contents = `${file.name}: its table of contents`;
    let held = ENTRY_BYTES * zip.entryCount;
    let unpacked = 0;
    for await (const entry of zip.eachEntry()) {
      held += entry.fileNameLength + entry.extraFieldLength + entry.fileCommentLength;
      checkFits(held, contents);
      unpacked += entry.uncompressedSize;
      if (unpacked > LIMITS.unpackedBytes) throw tooLarge(`${file.name}, once unpacked,`, LIMITS.unpackedBytes);
      if (!entry.fileName.endsWith('/')) entries.set(entry.fileName, zipEntry(zip, reader, entry, file.name));
    }
    return { entries, close: zip.close.bind(zip) };
  } catch (error) {
    if (zip) zip.close();
    else if (fd !== undefined) closeSync(fd);
    else throw new Problem('invalid', `${file.name}: ${causeOf(error)}`);
    throw damaged(file.name, error);
  }
}

function damaged(where: string, error: unknown): Problem {
  if (isProblem(error)) return error;
  const cause = /^End of central/.test(causeOf(error))
    ? 'it may be cut short or still being written'
    : (error as Error).message;
  return new Problem('invalid', `${where}: not a readable zip archive (${cause})`);
}

function zipEntry(zip: ZipFile, reader: ZipReader, entry: Entry, archiveName: string): ZipEntry {
  const where = `${archiveName}, ${entry.fileName}`;
  const { compressionMethod: method, compressedSize, uncompressedSize: size } = entry;

  function assertSupported(): void {
    if (entry.isEncrypted()) throw new Error('it is protected by a password');
    if (![STORED, DEFLATE, ZSTD].includes(method)) throw new Error(`compression method ${method} is not supported`);
  }

  function assertIntact(length: number, checksum: number): void {
    if (length !== size || checksum !== entry.crc32) throw new Error('its content does not match its checksum');
  }

  async function* unpack(): AsyncGenerator<Buffer> {
    if (method !== ZSTD) return yield* await zip.openReadStreamPromise(entry);
    const decode = zstdDecoder(compressedSize, size);
    for await (const packed of await zip.openReadStreamPromise(entry, { decodeFileData: false })) yield* decode(packed);
  }

  async function* chunks(): AsyncGenerator<Buffer> {
    let length = 0;
    let checksum = 0;
    try {
      assertSupported();
      for await (const chunk of unpack()) {
        length += chunk.length;
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      assertIntact(length, checksum);
    } catch (error) {
      throw damaged(where, error);
    }
  }

  async function text(): Promise<string> {
    if (Math.max(size, compressedSize) > WHOLE_TEXT_BYTES) throw tooLarge(where, WHOLE_TEXT_BYTES);
    checkFits(size, where);
    try {
      assertSupported();
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      let bytes = reader.range(fileDataStart, fileDataStart + compressedSize);
      if (method === DEFLATE) bytes = inflateRawSync(bytes, { maxOutputLength: size + 1, chunkSize: size + 64 });
      if (method === ZSTD) bytes = Buffer.concat([...zstdDecoder(compressedSize, size)(bytes)]);
      assertIntact(bytes.length, crc32(bytes));
      return utf8Text(bytes, where).replace(/^\uFEFF/, '');
    } catch (error) {
      throw damaged(where, error);
    }
  }

  return { name: entry.fileName, size, modifiedAt: () => entry.getLastModDate().getTime(), chunks, text };
}
