import {
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type RowGroup,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { isProblem, messageOf, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { fitsInMemory, rangesByWeight, tooLargeToHold, weightOf } from '@/lib/domain/memory';
import type { Json, JsonObject } from '@/lib/domain/records';
import { type ReadableFile, ROW_BATCH, readRange, tooLarge } from './bytes';
import { pauseIfDue } from './pause';

const MAGIC = 'PAR1';
/** What a value takes in memory, however tightly the file packs it. */
const VALUE_BYTES = 8;
/** A row group is not copied whole, so it may take more of the heap than a record. */
const SHARE_OF_HEAP = 1 / 2;
const SLICE_BYTES = 8 * 2 ** 20;
/** Each slice decodes its columns' dictionaries again. */
const MOST_SLICES = 32;

export interface Parquet {
  /** The top-level columns, in the file's order. */
  columns: string[];
  rowCount: number;
  /** Rows as JSON, in batches, with only the `wanted` columns. A slice of a row group is in memory at a time. */
  batches(wanted?: string[]): AsyncGenerator<JsonObject[]>;
}

export const isParquet = (head: Buffer) => head.toString('latin1', 0, MAGIC.length) === MAGIC;

function damaged(file: ReadableFile, error: unknown): Problem {
  if (isProblem(error)) return error;
  return new Problem('invalid', `${file.name}: not a readable Parquet file (${messageOf(error)})`);
}

/** As `parseJson` gives values: NaN is null, and an integer that would lose digits is text. Times are ISO text. */
function asJson(value: unknown): Json {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value === null || value === undefined) return null;
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Uint8Array) return `(${value.length} bytes)`;
  if (ArrayBuffer.isView(value)) return Array.from(value as unknown as unknown[], asJson);
  // In place, as a copy of every list of token ids would cost more than decoding it.
  const members = value as Record<string | number, unknown>;
  if (Array.isArray(value)) for (let at = 0; at < value.length; at++) members[at] = asJson(members[at]);
  else for (const key of Object.keys(members)) members[key] = asJson(members[key]);
  return value as Json;
}

/** The footer counts a text in a column's dictionary once, however many rows have it. Makes the lists JSON on the way. */
function weighRows(columns: ArrayLike<unknown>[], count: number): Float64Array {
  const weights = new Float64Array(count);
  for (const column of columns.filter(Array.isArray)) {
    asJson(column);
    for (let row = 0; row < count; row++) weights[row]! += weightOf(column[row]);
  }
  return weights;
}

const cellOf = (column: ArrayLike<unknown>, row: number): Json =>
  Array.isArray(column) ? column[row] : asJson(column[row]);

function unpackedSize({ columns, num_rows }: RowGroup): number {
  let size = 0;
  for (const { meta_data } of columns) {
    const values = Math.max(Number(num_rows), Number(meta_data?.num_values ?? 0));
    size += Math.max(Number(meta_data?.total_uncompressed_size ?? 0), VALUE_BYTES * values);
  }
  return size;
}

/** Returns the unpacked size of the largest row group. */
function checkSize(file: ReadableFile, { row_groups }: FileMetaData): number {
  let total = 0;
  let largest = 0;
  for (const [at, group] of row_groups.entries()) {
    const size = unpackedSize(group);
    if (!fitsInMemory(size, SHARE_OF_HEAP)) {
      const refusal = tooLargeToHold(`${file.name}, row group ${at + 1}, once unpacked,`, SHARE_OF_HEAP);
      refusal.message += '. Save it with a smaller row_group_size.';
      throw refusal;
    }
    total += size;
    largest = Math.max(largest, size);
  }
  if (total > LIMITS.unpackedBytes) throw tooLarge(`${file.name}, once unpacked,`, LIMITS.unpackedBytes);
  return largest;
}

/**
 * Into how many slices some columns of a group can be cut. A page is decoded whole, and so is a column of lists, so
 * the large columns must be flat and state that they have many pages.
 */
function slicesIn(group: RowGroup): number {
  let slices = Math.min(MOST_SLICES, Math.ceil(unpackedSize(group) / SLICE_BYTES));
  for (const { meta_data } of group.columns) {
    const { path_in_schema, total_uncompressed_size, encoding_stats = [] } = meta_data!;
    const pages = encoding_stats.reduce((sum, { count }) => sum + count, 0);
    if (path_in_schema.length > 1) return 1;
    if (total_uncompressed_size > SLICE_BYTES / 4) slices = Math.min(slices, Math.floor(pages / 2));
  }
  return Math.max(1, slices);
}

/** The rows to decode at one time. pandas writes a million to a group. */
function* slicesOf({ row_groups }: FileMetaData, names: string[]) {
  let end = 0;
  for (const group of row_groups) {
    const rows = Number(group.num_rows);
    const columns = group.columns.filter(({ meta_data }) => meta_data && names.includes(meta_data.path_in_schema[0]!));
    const length = Math.ceil(rows / slicesIn({ ...group, columns }));
    const start = end;
    end += rows;
    for (let rowStart = start; rowStart < end; rowStart += length)
      yield { rowStart, rowEnd: Math.min(end, rowStart + length), isLast: rowStart + length >= end };
  }
}

/** A damaged page may state any size, and that much would be allocated. */
function unpackingUpTo(limit: number): Compressors {
  const bounded = Object.entries(compressors).map(([codec, unpack]) => [
    codec,
    (packed: Uint8Array, size: number) => {
      if (size > limit) throw new Error('a page is larger than its row group');
      return unpack(packed, size);
    },
  ]);
  return Object.fromEntries(bounded);
}

/** Reads the file's footer, and refuses it if it is past a limit. */
export async function openParquet(file: ReadableFile): Promise<Parquet> {
  if (file.size > LIMITS.fileBytes) throw tooLarge(file.name, LIMITS.fileBytes);
  const bytes = {
    byteLength: file.size,
    async slice(start: number, end = file.size) {
      if (start < 0 || end > file.size) throw new Error('it points past its own end');
      if (end - start > LIMITS.heldBytes) throw tooLarge(`${file.name}: one part`, LIMITS.heldBytes);
      const read = await readRange(file, start, end);
      return (read.length === read.buffer.byteLength ? read : new Uint8Array(read)).buffer as ArrayBuffer;
    },
  };
  try {
    if (!isParquet(await readRange(file, 0, MAGIC.length))) throw new Error('it does not begin as one');
    if (!isParquet(await readRange(file, file.size - MAGIC.length, file.size)))
      throw new Error('it may be cut short or still being written');
    const metadata = await parquetMetadataAsync(bytes);
    const options = { file: bytes, metadata, compressors: unpackingUpTo(checkSize(file, metadata)) };
    const columns = parquetSchema(metadata).children.map(({ element }) => element.name);

    async function* batches(wanted = columns): AsyncGenerator<JsonObject[]> {
      try {
        const names = columns.filter((name) => wanted.includes(name));
        const blank: JsonObject = Object.fromEntries(names.map((name) => [name, null]));
        // The slices of a group share its packed bytes.
        const packed = new Map<string, Promise<ArrayBuffer>>();
        const slice = (start: number, end?: number) => {
          const key = `${start} ${end}`;
          if (!packed.has(key)) packed.set(key, bytes.slice(start, end));
          return packed.get(key)!;
        };
        const scan = await parquetScan({ ...options, file: { ...bytes, slice }, columns: names });
        let total = 0;
        for (const { isLast, ...range } of slicesOf(metadata, names)) {
          const count = range.rowEnd - range.rowStart;
          const values: ArrayLike<unknown>[] = [];
          for (const column of names) values.push(await scan.readColumn({ column, ...range }));
          if (isLast) packed.clear();
          if (values.some(({ length }) => length !== count)) throw new Error('a column lacks some of its rows');
          const weights = weighRows(values, count);
          total += weights.reduce((sum, weight) => sum + weight, 0);
          if (total > LIMITS.unpackedBytes) throw tooLarge(`${file.name}, once unpacked,`, LIMITS.unpackedBytes);
          const heavy = weights.findIndex((weight) => !fitsInMemory(weight));
          if (heavy >= 0) throw tooLargeToHold(`${file.name}, row ${range.rowStart + heavy + 1},`);
          for (const [from, to] of rangesByWeight(count, (row) => weights[row]!, ROW_BATCH)) {
            await pauseIfDue();
            yield Array.from({ length: to - from }, (_, row) => {
              const record = { ...blank };
              for (let at = 0; at < names.length; at++) record[names[at]!] = cellOf(values[at]!, from + row);
              return record;
            });
          }
        }
      } catch (error) {
        throw damaged(file, error);
      }
    }
    return { columns, rowCount: Number(metadata.num_rows), batches };
  } catch (error) {
    throw damaged(file, error);
  }
}
