import { parquetWriteBuffer } from 'hyparquet-writer';

/** The first row names the columns. */
export function parquetOf(rows: Record<string, unknown>[], rowGroupSize = 1000): Buffer {
  const columnData = Object.keys(rows[0]!).map((name) => ({ name, data: rows.map((row) => row[name]) }));
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize }));
}
