import type { Writer } from '@/db/executor';
import { readTasks, readTasksOfSources, readWholesOf } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import { hashSourceKey } from '@/lib/packing/digest';
import { extentOf, sampleCount, storedExtent } from './extent';
import { type Arrival, chosenKey, isCurrent, type Placement, partKeysOf, place, type Report } from './placement';
import type { PreparedTask } from './prepare';
import { type FileTimes, findOldReadings, type Identified } from './rereading';

function identify({ identity, restored, record, digest }: PreparedTask): Pick<Arrival, 'id' | 'source_key'> {
  if ('id' in identity) return { id: identity.id, source_key: restored?.sourceKey ?? null };
  const source_key = hashSourceKey(identity.sourceKey);
  return { id: record.status === 'running' ? source_key : `${source_key}-${digest.slice(0, 8)}`, source_key };
}

function refuseTwins(arrivals: Identified[]): void {
  const taken = new Set<string>();
  for (const { task, id, source_key } of arrivals) {
    const claim = task.restored ? id : (source_key ?? id);
    if (taken.has(claim))
      throw new Problem('invalid', `two tasks of ${task.record.system} have the same id or run key`);
    taken.add(claim);
  }
}

/** Finds what the store holds of each task's source, and lets the rules of `place` decide what the task is to that. */
export async function placeTasks(tx: Writer, tasks: readonly PreparedTask[], times: FileTimes): Promise<Placement[]> {
  const identified = tasks.map((task) => ({ task, ...identify(task) }));
  refuseTwins(identified);
  const ids = identified.map(({ id }) => id);
  const sourceKeys = identified.map(({ id, source_key }) => source_key ?? chosenKey(id));
  const byId = new Map((await readTasks(tx, ids)).map((row) => [row.id, row]));
  const bySource = groupBy(
    await readTasksOfSources(tx, [...sourceKeys, ...tasks.flatMap(partKeysOf)]),
    (row) => row.source_key,
  );
  const wholes = new Map((await readWholesOf(tx, sourceKeys)).filter(isCurrent).map((row) => [row.part_key, row]));

  const versionsOf = ({ id, source_key }: Identified): TaskRow[] =>
    bySource.get(source_key ?? chosenKey(id)) ?? (byId.has(id) ? [byId.get(id)!] : []);
  const fresh = identified.filter(
    (one) => !one.task.restored && !versionsOf(one).some((row) => row.digest === one.task.digest),
  );
  const oldReadings = await findOldReadings(tx, identified, fresh, times);
  const reread = new Set([...oldReadings.values()].flat().map(({ key }) => key));

  const placements: Placement[] = [];
  for (const one of identified) {
    const { task, id, source_key } = one;
    const holder = byId.get(id);
    const versions = versionsOf(one);
    const current: Report[] = [];
    for (const row of versions) {
      if (isCurrent(row) && !reread.has(row.key)) current.push({ row, extent: await storedExtent(tx, row) });
    }
    const parts: Report[] = [];
    for (const row of partKeysOf(task).flatMap((key) => bySource.get(key) ?? []))
      parts.push({ row, extent: await storedExtent(tx, row) });
    const extent = extentOf(sampleCount(task), task.record);
    const whole = source_key === null || task.restored ? undefined : wholes.get(source_key);
    const rereads = oldReadings.get(one) ?? [];
    placements.push(place({ task, id, source_key, extent, holder, versions, current, parts, whole, rereads }));
  }
  return placements;
}
