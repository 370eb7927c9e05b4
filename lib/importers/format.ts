import type { Actor } from '@/lib/domain/audit';
import type { Sample, TaskRecord } from '@/lib/domain/records';
import type { LooseReview } from '@/lib/domain/review';
import type { SavedSet } from '@/lib/domain/saved-set';
import type { Layout } from './table-layouts';

export interface InputFile {
  /** Absolute, for reading. Never stored or shown. */
  path: string;
  /** As the user would name it, with forward slashes. Messages use this. */
  name: string;
  size: number;
  /** Epoch milliseconds. */
  modifiedAt: number;
  /** The first 64 KiB, read once, for recognising a format by content. */
  head(): Promise<Buffer>;
}

export interface TableOptions {
  /** For tables that lack the column. */
  system?: string;
  dataset?: string;
  /** For tables: Steelyard's column name to the file's. */
  map?: Record<string, string>;
  /** Values that stand for no score, such as -1. */
  missing?: string[];
  /** The words that are a pass, in a column of verdicts. */
  correct?: string[];
  layout?: Layout;
  /** The row of column names, from 1. Found by the table's shape when absent. */
  headerRow?: number;
}

export interface ImportOptions extends TableOptions {
  /** The IANA zone of times that state no offset. */
  tz: string;
  /** Choices for single tables, by file name. */
  tables?: Record<string, TableOptions>;
  /** The files may still be growing, so a torn last line is no error even in a table. */
  watching?: boolean;
  /** The files' names are all that is known of where they lay. */
  isUpload?: boolean;
  /** Who imports, where that is not this machine's account. */
  by?: Actor;
  /** Whether messages advise the command's flags, as they do by default, or the Import page's controls. */
  advice?: 'flags' | 'page';
}

/** The user chose the task's id, or the source's own key (run id or start time, with the system) gives it one. */
export type TaskIdentity = { id: string } | { sourceKey: string };

export interface SamplesEvent {
  type: 'samples';
  task: string;
  dataset: string;
  samples: Sample[];
  /** Each sample's row in the file, so that an item given twice can be reported with both rows. */
  rows?: number[];
}

/** Whoever takes the events may offer to have the pieces of a large file read elsewhere, side by side. */
export interface Helpers {
  /** A smaller file is read without them. */
  fromBytes: number;
  pieceBytes: number;
  /** Null where the piece could not be read, for whatever reason. */
  read<Counts>(job: object): Promise<HelpedPiece<Counts> | null>;
}

export interface HelpedPiece<Counts> {
  counts: Counts;
  /** The helpers keep the samples, and take in a run's once they are told which of the source's tasks it is of. */
  adopt(run: { handle: string; dataset: string }, task: string): Promise<void>;
}

/**
 * `task` is any handle that is unique within the source. Samples come in batches of up to about a thousand, in any
 * order and interleaved across tasks. A task's record may come before or after its samples.
 */
export type ImportEvent =
  | SamplesEvent
  | {
      type: 'task';
      task: string;
      identity: TaskIdentity;
      record: TaskRecord;
      /** A table's key for the run, which all of its shards share whenever each began. */
      runKey?: string;
      /** The source keys that its shards have when they are read alone. */
      partKeys?: string[];
      /** Dates a task whose source states no start. Defaults to the newest file's time. */
      fallbackTime?: number;
      /** What to do about an item that is given twice, where the source knows better than the general advice. */
      twiceMend?: string;
      /** Set by Steelyard's own export, which carries a task's standing in the store along with it. */
      restored?: {
        sourceKey: string | null;
        supersededBy: string | null;
        archived: boolean;
        digest: string | null;
        finishedAt: number | null;
        /** Only on a task that the importers of store format 1 read: what its files have been read as since. */
        rereadAs?: string[];
      };
    }
  /** A definitions document, as `steelyard apply` takes it. It adds to the store's and overwrites none. */
  | { type: 'definitions'; document: unknown }
  /** A review of one of the task's samples. It joins those that the store has. */
  | { type: 'review'; task: string; review: LooseReview }
  /** A saved set. It never takes the place of one that has its name. */
  | { type: 'set'; set: SavedSet }
  /** Something that the person importing should know. */
  | { type: 'note'; text: string };

/** Files that belong together. If `read` throws, nothing of this source is stored and the others carry on. */
export interface Source {
  /** The main file or folder, named as in `InputFile.name`. */
  name: string;
  /** The files that belong to the source. No later format is offered them. */
  files: InputFile[];
  /** Logs and an agent's work, which no format is offered either. They are not listed as skipped, or sent to a server. */
  unread?: InputFile[];
  /** Set where the files are known and hold nothing to import. They are listed as skipped, for this reason. */
  skip?: string;
  /** It is skipped only for want of a choice that the reason names. */
  isMendable?: boolean;
  /** What a table is called after the files beside it. When that changes, a watcher reads it again. */
  namedAs?: string;
  /** A table that chooses its tasks' ids. */
  namesTasks?: boolean;
  /** Set by a watcher: until this time the files may gain rows, though they look finished. */
  mayGrowUntil?: number;
  /** Throws a `Problem` that names file, place and cause. */
  read(options: ImportOptions, helpers?: Helpers): AsyncIterable<ImportEvent>;
}

export interface Format {
  id: string;
  /** Picks this format's sources out of a mixed tree, cheaply. A damaged results file is still a source, whose `read` throws. */
  find(files: InputFile[], options: ImportOptions): Promise<Source[]>;
}
