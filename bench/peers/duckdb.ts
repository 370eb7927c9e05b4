import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface DuckAnswer {
  version: string;
  ms: number;
  rows: (string | number)[][];
}

/** Runs a statement `rounds` times on the database in `file`, through a Python that has DuckDB. */
export async function askDuckDb(python: string, file: string, statement: string, rounds: number): Promise<DuckAnswer> {
  const script = join(import.meta.dirname, 'time_duckdb.py');
  return JSON.parse((await promisify(execFile)(python, [script, file, String(rounds), statement])).stdout);
}
