import type { z } from 'zod';
import type { Reader } from '@/db/executor';

export type FileFormat = 'csv' | 'jsonl' | 'json' | 'md' | 'html' | 'yaml' | 'xml' | 'ids' | 'lm-eval' | 'inspect';

export interface Download {
  /** The file's name, without its extension. */
  name: string;
  text: string | AsyncIterable<string>;
  /** For standard error. */
  notes?: string[];
  /** Whether more rows may follow, where that can be so. */
  partial?: boolean;
}

/** Lines and tables for a terminal. A table's first row is its header. */
export type Text = (string | string[][])[];

/** One question that Steelyard answers. Its route, its OpenAPI entry and its command all follow from this. */
export interface View<
  Query extends z.ZodObject = z.ZodObject,
  Answer extends z.ZodType = z.ZodType,
  Format extends FileFormat = FileFormat,
> {
  summary: string;
  /** Each field is a parameter of the route and a flag or an argument of the command. Its description is their help. */
  query: Query;
  answer: Answer;
  /** Absent where the answer can be too large to hold. It is then the download in the format `json`. */
  run?(db: Reader, query: z.output<Query>): Promise<z.output<Answer>>;
  /**
   * Where the answer can be too large to hold but a command still prints a summary: the answer's JSON, in pieces. The
   * route sends this and `--json` the download, so `run` may leave out what the summary does not need.
   */
  answerText?(db: Reader, query: z.output<Query>): AsyncIterable<string>;
  /** What `format` and `--format` can ask for. */
  download?: {
    formats: readonly Format[];
    /** Where this holds, the server itself calls `make`, which hands the heavy work out. Any other download is made by a worker. */
    isStreamed?(db: Reader, query: z.output<Query>): Promise<boolean>;
    make(db: Reader, query: z.output<Query>, format: Format): Promise<Download>;
  };
  command?: {
    description: string;
    /** The fields of the query that are given by position. */
    arguments?: string[];
    examples: string[];
    /** Without this, the command prints the first download format unless it is given `--json`. */
    text?(answer: z.output<Answer>): Text;
    /** For standard error, beside text and JSON alike. */
    notes?(answer: z.output<Answer>): string[];
  };
}

export function declareView<Query extends z.ZodObject, Answer extends z.ZodType, const Format extends FileFormat>(
  view: View<Query, Answer, Format>,
) {
  return view;
}
