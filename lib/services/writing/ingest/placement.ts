/** The rules that decide what a task is to those in the store: new, the same, a later state, or a correction. */
import type { OldReading } from '@/db/queries/old-readings';
import type { TaskRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { hashSourceKey } from '@/lib/packing/digest';
import { type Extent, hasGrown, isSmaller } from './extent';
import type { PreparedTask } from './prepare';

export interface Report {
  row: TaskRow;
  extent: Extent;
}

/** A task, with what the store holds of its source. */
export interface Arrival {
  task: PreparedTask;
  id: string;
  /** Null where the user chose the id. */
  source_key: string | null;
  extent: Extent;
  /** The stored task that has this id. */
  holder?: TaskRow;
  /** Every stored task of the source, oldest first. */
  versions: TaskRow[];
  /** The sealed versions that nothing supersedes. */
  current: Report[];
  /** What the store made of its shards, where those were imported alone and have keys of their own. */
  parts: Report[];
  /** The report that holds this task's source as one of its parts. */
  whole?: TaskRow;
  /** What the importers of store format 1 made of the same files. */
  rereads: OldReading[];
}

export interface Placement extends Pick<Arrival, 'task' | 'id' | 'source_key'> {
  /** The stored task that makes this one needless. */
  same?: TaskRow;
  /** The running task that this one is a later state of. */
  replaces?: TaskRow;
  /** The running tasks of its shards. */
  absorbs?: TaskRow[];
  /** The report that has the id which the user chose for this one. From now on the two share a source key. */
  follows?: TaskRow;
  /** The old readings that this one takes the place of. */
  rereads?: OldReading[];
  supersedes: TaskRow[];
  superseded_by: string | null;
}

/** The source key of the reports of one chosen id, once there are several. */
export const chosenKey = (id: string) => hashSourceKey(JSON.stringify(['task', id]));

export const partKeysOf = ({ partKeys = [] }: Pick<PreparedTask, 'partKeys'>) =>
  [...new Set(partKeys)].map(hashSourceKey);

export const isCurrent = (row: TaskRow) => row.status !== 'running' && row.superseded_by === null;

const isRunning = ({ task }: Arrival) => task.record.status === 'running';

/** It has more than the reports of its source, which is therefore being written again. */
const hasResumed = ({ extent, current }: Arrival) => current.every((report) => hasGrown(extent, report.extent));

/** A correction superseded it, not a second reading. */
const wasCorrected = ({ superseded_by, reread_as }: OldReading) =>
  superseded_by !== null && !reread_as.includes(superseded_by);

/** It began after the reports of its source. */
function isRetry({ task, id, source_key, current }: Arrival): boolean {
  const started = task.record.started_at ?? 0;
  return source_key !== null && current.every(({ row }) => row.id !== id && row.started_at < started);
}

/** A report never changes, so what has outgrown the report of a chosen id gets an id of its own beside it. */
function asSuccessor(arrival: Arrival): Arrival | undefined {
  const { task, id, source_key, holder } = arrival;
  if (source_key !== null || task.restored || holder?.origin !== 'import' || holder.status === 'running') return;
  const isSameSystem =
    (holder.recorded_system ?? holder.system) === task.record.system && holder.framework === task.record.framework;
  if (!(isSameSystem && hasResumed(arrival)) && !arrival.rereads.some(({ key }) => key === holder.key)) return;
  const suffix = isRunning(arrival) ? 'continued' : task.digest.slice(0, 8);
  return { ...arrival, id: `${id}-${suffix}`, source_key: chosenKey(id), holder: undefined };
}

/** The stored task that makes this one needless. */
function sameAs(arrival: Arrival): TaskRow | undefined {
  const { task, holder, versions, current, rereads } = arrival;
  // Reading files again neither undoes their correction nor reopens their report.
  if (rereads.length > 0 && (isRunning(arrival) || rereads.every(wasCorrected))) return rereads.at(-1);
  // An export's copy never displaces a task that is, or was, being pushed to this store.
  if (isRunning(arrival) && task.restored && holder?.origin === 'push') return holder;
  if (isRunning(arrival) && arrival.whole) return arrival.whole;
  // Nor does a copy taken mid-run displace the report of that run.
  const isStale = isRunning(arrival) && !task.restored && !isRetry(arrival) && !hasResumed(arrival);
  return versions.find((row) => row.digest === task.digest) ?? (isStale ? current[0]?.row : undefined);
}

/** The report that goes on counting, though this task comes after it. */
function outranking(arrival: Arrival): TaskRow | undefined {
  const { task, extent, current } = arrival;
  const { status, started_at } = task.record;
  if (arrival.whole) return arrival.whole;
  // A failed attempt never displaces its own retry, whichever is imported first.
  const retry = current.find(({ row }) => status !== 'completed' && row.started_at > (started_at ?? Infinity));
  if (retry || isRunning(arrival) || task.restored) return retry?.row;
  // Nor does a smaller report displace a fuller one, unless it is the retry of one that broke off.
  const fuller = current.filter((report) => isSmaller(extent, report.extent));
  return fuller.find(({ row }) => row.status === 'completed' || !isRetry(arrival))?.row;
}

function refuseTakenId({ id, holder }: Arrival, replaces: TaskRow | undefined): void {
  if (!holder || holder.key === replaces?.key) return;
  throw new Problem(
    'conflict',
    `task ${id} is already stored with other content, and a report never changes. Give the new results another task id.`,
  );
}

export function place(given: Arrival): Placement {
  const same = sameAs(given);
  const successor = same ? undefined : asSuccessor(given);
  const arrival = successor ?? given;
  const { task, id, source_key, versions, current } = arrival;
  if (same) return { task, id, source_key, same, supersedes: [], superseded_by: null };

  const replaces = versions.find((row) => row.status === 'running' && row.origin === 'import');
  refuseTakenId(arrival, replaces);
  const superseded_by = task.restored?.supersededBy ?? outranking(arrival)?.id ?? null;
  const takesOver = source_key !== null && !isRunning(arrival) && !superseded_by;
  const rereads = arrival.rereads.filter((old) => !wasCorrected(old));
  const parts = arrival.parts.filter(({ extent }) => !isSmaller(arrival.extent, extent)).map(({ row }) => row);
  const absorbs = parts.filter((row) => row.status === 'running' && row.origin === 'import');
  const supersedes = [
    ...(takesOver ? parts.filter(isCurrent) : []),
    ...(takesOver ? current.map(({ row }) => row) : []),
    ...rereads.filter((old) => old.superseded_by === null),
  ];
  return {
    task,
    id,
    source_key,
    replaces,
    absorbs,
    follows: successor && given.holder,
    rereads,
    supersedes,
    superseded_by,
  };
}
