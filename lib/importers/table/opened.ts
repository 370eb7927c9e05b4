/** A table once it is open: what the guesses work on, and what is then read. */
import type { Columns } from './columns';
import type { RowBatch, Table } from './table';

export type TableKind = 'delimited' | 'json-lines' | 'json-array' | 'json-frame' | 'workbook' | 'parquet';

export interface OpenTable {
  table: Table;
  /** The rows from which the columns' uses were worked out. */
  first: RowBatch;
  /** They are all of its rows. */
  isWhole: boolean;
  columns: Columns;
  /** The table before its column for each system or dataset became rows. */
  asSaved?: OpenTable;
}
