import type { ImportOptions } from '@/lib/importers/format';
import type { TablePreview } from '@/lib/importers/table/preview';
import type { SentError } from '@/lib/services/workers/sent-error';
import type { ImportProgress, ImportResult } from '../import/import';

export interface SourcePreview {
  name: string;
  format: string;
  /** What it holds, or null if it is too large to be read only for a look. */
  contents: { tasks: number; samples: number; systems: string[]; datasets: string[] } | null;
  /** Why it cannot be imported as it stands. */
  problem: string | null;
  notes: string[];
  /** What would not count after the import, as another source or a stored report has the same run. */
  warnings: string[];
  /** One for each of its files that is a table. */
  tables: TablePreview[];
}

export interface UploadPreview {
  sources: SourcePreview[];
  skipped: { name: string; reason: string; table: TablePreview | null }[];
}

export interface UploadJob {
  /** The store's file or URL. */
  db: string;
  /** Only look: nothing is stored. */
  isPreview?: boolean;
  options: ImportOptions;
}

/** An import answers with one of these on each line. The last is `done` or `error`. */
export type UploadEvent =
  | ({ type: 'progress' } & ImportProgress)
  /** Keeps a quiet connection open. */
  | { type: 'waiting' }
  | { type: 'done'; result: ImportResult }
  | { type: 'preview'; preview: UploadPreview }
  | ({ type: 'error' } & SentError);
