import type { Writer } from '@/db/executor';
import { readRuns } from '@/db/queries/runs';
import { readTasks, readTasksOfSources } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { hashSourceKey } from '@/lib/packing/digest';
import type { PreparedTask } from './prepare';

export interface Placement {
  task: PreparedTask;
  id: string;
  source_key: string | null;
  /** The stored task that makes this one needless. */
  same?: TaskRow;
  /** The running task that this one is a later state of. */
  replaces?: TaskRow;
  supersedes: TaskRow[];
  superseded_by: string | null;
}

function identify({ identity, restored, record, digest }: PreparedTask): Pick<Placement, 'id' | 'source_key'> {
  if ('id' in identity) return { id: identity.id, source_key: restored?.sourceKey ?? null };
  const source_key = hashSourceKey(identity.sourceKey);
  return { id: record.status === 'running' ? source_key : `${source_key}-${digest.slice(0, 8)}`, source_key };
}

/** The samples of a task, and those of the reports that stand for its source. */
async function sampleCounts(tx: Writer, task: PreparedTask, current: TaskRow[]) {
  const keys = current.map(({ key }) => key);
  const stored = keys.length > 0 ? await readRuns(tx, keys) : [];
  return {
    own: task.runs.reduce((sum, run) => sum + run.derived.counts.samples, 0),
    stored: stored.reduce((sum, run) => sum + run.samples, 0),
  };
}

/** Decides what each task is to those in the store: new, the same, a later state, or a correction. */
export async function placeTasks(tx: Writer, tasks: readonly PreparedTask[]): Promise<Placement[]> {
  const placements = tasks.map((task): Placement => ({ task, ...identify(task), supersedes: [], superseded_by: null }));
  const ids = placements.map(({ id }) => id);
  const sourceKeys = placements.flatMap(({ source_key }) => source_key ?? []);
  const byId = new Map((await readTasks(tx, ids)).map((row) => [row.id, row]));
  const bySource = groupBy(await readTasksOfSources(tx, sourceKeys), (row) => row.source_key);

  const taken = new Set<string>();
  for (const placement of placements) {
    const { task, id, source_key } = placement;
    const claim = task.restored ? id : (source_key ?? id);
    if (taken.has(claim))
      throw new Problem('invalid', `two tasks of ${task.record.system} have the same id or run key`);
    taken.add(claim);

    const holder = byId.get(id);
    const versions = bySource.get(source_key) ?? (holder ? [holder] : []);
    const current = versions.filter((row) => row.status !== 'running' && row.superseded_by === null);
    const { status, started_at } = task.record;
    const isRetry = source_key !== null && current.every((row) => row.id !== id && row.started_at < (started_at ?? 0));
    const samples = await sampleCounts(tx, task, current);
    // A source that has more samples than its report is being written again. A chosen id cannot have a second report.
    const hasResumed = source_key !== null && samples.own > samples.stored;
    // A copy taken mid-run never displaces the report of that run.
    const isStale = status === 'running' && !isRetry && !task.restored && !hasResumed;
    placement.same = versions.find((row) => row.digest === task.digest) ?? (isStale ? current[0] : undefined);
    // Nor does an export's copy of a task that is, or was, being pushed to this store.
    if (status === 'running' && task.restored && holder?.origin === 'push') placement.same = holder;
    if (placement.same) continue;

    placement.replaces = versions.find((row) => row.status === 'running' && row.origin === 'import');
    if (holder && holder.key !== placement.replaces?.key) {
      throw new Problem(
        'conflict',
        `task ${id} is already stored with other content, and a report never changes. Give the new results another task id.`,
      );
    }
    // Nor does a failed attempt displace its own retry, whichever is imported first.
    const retry = current.find((row) => status !== 'completed' && row.started_at > (started_at ?? Infinity));
    // Nor does a summary, or a copy of the results alone, displace the samples behind it.
    const isSummary = samples.own === 0 && samples.stored > 0 && status !== 'running' && !isRetry && !task.restored;
    const fuller = current.find((row) => isSummary && row.status === 'completed');
    placement.superseded_by = task.restored?.supersededBy ?? (retry ?? fuller)?.id ?? null;
    if (source_key !== null && status !== 'running' && !placement.superseded_by) placement.supersedes = current;
  }
  return placements;
}
