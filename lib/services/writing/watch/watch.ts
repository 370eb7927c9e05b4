import path from 'node:path';
import { watch } from 'chokidar';
import type { Db } from '@/db/executor';
import { messageOf } from '@/lib/domain/errors';
import { redactText } from '@/lib/domain/redact';
import { listFiles } from '@/lib/importers/finding/tree';
import { wholeRun } from '@/lib/importers/finding/whole-run';
import type { ImportOptions } from '@/lib/importers/format';
import type { ImportResult } from '../import/import';
import { refuseDemoStore } from '../ingest/demo-guard';
import { Rescanner } from './rescan';

/** Files that are written together are read together. */
const GATHER_MS = 500;
const RETRY_MS = 10_000;
/** Resting this many times as long as a scan took keeps a large, growing file from taking a whole core. */
const REST_PER_WORK = 2;

/** What is news: a running task is announced once, and a fault once until it changes. */
function newsFilter(): (result: ImportResult) => string[] {
  const told = new Set<string>();
  return ({ added, superseded, skipped, notes }) => {
    const lines = [
      ...added.map(
        (task) =>
          `${task.status === 'running' ? 'Following' : 'Imported'} ${task.id}: ${task.system} on ${task.datasets.join(', ')}`,
      ),
      ...superseded.map(({ id, by }) => `${by} supersedes ${id}`),
      ...skipped.flatMap(({ name, reason, failed, mendable }) => {
        if (failed) return `Could not read ${reason}`;
        return mendable ? `Skipped ${name}: ${reason}` : [];
      }),
      ...notes,
    ];
    return lines.filter((line) => !told.has(line) && told.add(line));
  };
}

/** Imports `paths`, and again whenever files under them change. Resolves, after the first import, to what stops it. */
export async function keepImporting(
  db: Db,
  named: string[],
  options: ImportOptions,
  log: (line: string) => void,
): Promise<() => Promise<void>> {
  await refuseDemoStore(db);
  const paths = named.map(wholeRun);
  await listFiles(paths);
  const rescanner = new Rescanner(db, paths, options);
  const news = newsFilter();
  let timer: NodeJS.Timeout | undefined;
  let nextAt = Number.POSITIVE_INFINITY;
  let restUntil = 0;
  let scanning: Promise<void> | undefined;
  let changedMeanwhile = false;
  let stopped = false;

  function scanAt(wanted: number): void {
    const time = Math.max(wanted, restUntil);
    if (stopped || time >= nextAt) return;
    clearTimeout(timer);
    nextAt = time;
    timer = setTimeout(() => (scanning = scan()), time - Date.now());
  }

  async function scan(): Promise<void> {
    const started = Date.now();
    changedMeanwhile = false;
    nextAt = Number.POSITIVE_INFINITY;
    let due: number | null;
    try {
      const scanned = await rescanner.rescan();
      due = scanned.due;
      for (const line of news(scanned.result)) log(line);
    } catch (error) {
      log(redactText(`Could not import, and will try again: ${messageOf(error)}`));
      due = Date.now() + RETRY_MS;
    }
    scanning = undefined;
    // The first scan reads everything, so it says nothing of how long the next will take.
    restUntil = Date.now() + (restUntil === 0 ? 0 : REST_PER_WORK * (Date.now() - started));
    if (due !== null) scanAt(due + 1);
    if (changedMeanwhile) scanAt(Date.now() + GATHER_MS);
  }

  // The store may lie in a watched folder, and every import writes to it.
  const store = path.resolve(db.label);
  const watcher = watch(
    paths.map((given) => path.resolve(given)),
    {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ignored: (file) => ['.git', 'node_modules'].includes(path.basename(file)) || path.resolve(file).startsWith(store),
    },
  );
  watcher.on('all', () => {
    if (scanning) changedMeanwhile = true;
    else scanAt(Date.now() + GATHER_MS);
  });
  watcher.on('error', (error) => log(redactText(`Some changes will be missed: ${messageOf(error)}`)));
  scanning = new Promise<void>((resolve) => watcher.once('ready', resolve)).then(scan);
  await scanning;

  return async () => {
    stopped = true;
    clearTimeout(timer);
    await Promise.all([watcher.close(), scanning]);
  };
}
