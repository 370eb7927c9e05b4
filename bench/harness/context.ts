import { z } from 'zod';
import type { Engine } from './engine';
import type { Table } from './table';

/** Figures of MLflow and promptfoo, measured on the same machine. A row has a peer ratio only where its figure is given. */
export const peerFigures = z
  .strictObject({
    mlflow_scores_per_second: z.number(),
    mlflow_catalogue_ms: z.number(),
    mlflow_leaderboard_ms: z.number(),
    mlflow_first_row_ms: z.number(),
    promptfoo_import_ms: z.number(),
    promptfoo_import_mib: z.number(),
    promptfoo_bytes_per_result: z.number(),
    promptfoo_failures_ms: z.number(),
    promptfoo_search_ms: z.number(),
    promptfoo_csv_ms: z.number(),
    promptfoo_start_ms: z.number(),
    promptfoo_idle_mib: z.number(),
  })
  .partial();

export interface Bench {
  engine: Engine;
  /** Generated files, kept between runs. */
  folder: string;
  /** Emptied after each section. */
  scratch: string;
  large: boolean;
  /** How long the load runs. */
  seconds: number;
  peers: z.infer<typeof peerFigures>;
  /** A Python that has DuckDB. */
  duckdb?: string;
  promptfooExport?: string;
  /** Whether `--only` asks for this row. */
  wants(work: string): boolean;
}

export interface Section {
  run(bench: Bench): Promise<Table[]>;
  /** The store's engine has no bearing on it, so it gets no PostgreSQL column. */
  oneEngine?: boolean;
  /** Its outcome is more than a time, so PostgreSQL gets tables of its own in place of a column. */
  tablePerEngine?: boolean;
}
