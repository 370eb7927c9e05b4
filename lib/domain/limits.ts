import { Problem } from './errors';

const MIB = 1024 * 1024;
const GIB = 1024 * MIB;

/** Every limit on input. Each is set well above real use. */
export const LIMITS = {
  /** A JSON request body, or a definitions file. */
  requestBytes: 8 * MIB,
  /** The body that archives a task or checks a gate. */
  shortRequestBytes: 64 * 1024,
  /** One batch of pushed samples. */
  batchBytes: 64 * MIB,
  /** One line of JSON Lines, one row of a table, or one record inside a JSON file. */
  lineBytes: 64 * MIB,
  fileBytes: 16 * GIB,
  uploadBytes: 16 * GIB,
  /** At one time, on one server. An upload counts once it has arrived, and is then read by a process of its own. */
  concurrentUploads: 8,
  concurrentExports: 16,
  /** How long a job may wait for a free worker. */
  queueSeconds: 120,
  /** How long a client may send nothing of its body, and read nothing of its answer. */
  sendingSeconds: 60,
  readingSeconds: 300,
  unpackedBytes: 16 * GIB,
  /** What is held in memory whole, such as a parsed record or a Parquet row group. A small heap lowers it: see `memory.ts`. */
  heldBytes: GIB,
  archiveEntries: 1_000_000,
  nesting: 100,
  metricsPerTask: 5_000,
  datasetsPerPush: 1_000,
  /** A pushed task's snapshot and judges, counted once for each of its datasets. */
  settingsBytes: 32 * MIB,
  reviewsPerRequest: 5_000,
  definitionsAtOnce: 10_000,
  /** Characters in the name of a task, system, dataset, subset, scoring or metric. */
  nameLength: 500,
  itemIdLength: 10_000,
  /** Characters in a reviewer's note. */
  noteLength: 10_000,
} as const;

export function checkMetricCount(count: number): void {
  if (count > LIMITS.metricsPerTask) {
    throw new Problem('too_large', `A task has more than the limit of ${LIMITS.metricsPerTask} metrics.`);
  }
}
