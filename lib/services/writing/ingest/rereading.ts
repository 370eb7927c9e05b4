/**
 * Finds the tasks that are a second reading of files which the importers of store format 1 read. Today's importers may
 * give such files other keys and names, or split them, and the store knows no paths. So it goes by what both readings hold.
 */
import { sum } from 'd3-array';
import type { Reader } from '@/db/executor';
import { readSummaries } from '@/db/queries/figures';
import { type OldReading, readOldReadings } from '@/db/queries/old-readings';
import { readRuns } from '@/db/queries/runs';
import type { SummaryRow } from '@/db/rows';
import { groupBy } from '@/lib/domain/group-by';
import { isAmount } from '@/lib/domain/metric-id';
import { taskColumns } from '@/lib/services/figures/rows';
import { sampleCount } from './extent';
import type { Arrival } from './placement';

export type Identified = Pick<Arrival, 'task' | 'id' | 'source_key'>;

/** When a source's files were last changed. `newest` dates a task that states no time. */
export interface FileTimes {
  newest: number;
  all: readonly number[];
}

interface Results {
  dataset: string;
  samples: number;
  figures: Pick<SummaryRow, 'metric' | 'value' | 'n'>[];
}

type NewResults = Results & { arrival: Identified };

async function storedResults(db: Reader, old: OldReading): Promise<Results[]> {
  const runs = await readRuns(db, [old.key]);
  const figures = groupBy(
    await readSummaries(
      db,
      runs.map((run) => run.key),
    ),
    (row) => row.run_key,
  );
  return runs.map(({ key, dataset, samples }) => ({ dataset, samples, figures: figures.get(key) ?? [] }));
}

async function newResults(db: Reader, arrivals: Identified[]): Promise<NewResults[]> {
  const results: NewResults[] = [];
  for (const arrival of arrivals) {
    for (const { record, staged, derived } of arrival.task.runs) {
      const written = staged.key === null ? [] : await readSummaries(db, [staged.key]);
      const figures = [...written, ...staged.figures];
      results.push({ arrival, dataset: record.dataset, samples: derived.counts.samples, figures });
    }
  }
  return results;
}

/** Whether `parts` together hold the samples of `whole`, and give its value on every score that they share with it. */
function addUpTo(parts: Results[], whole: Results): boolean {
  if (sum(parts.map(({ samples }) => samples)) !== whole.samples) return false;
  const byMetric = groupBy(
    parts.flatMap(({ figures }) => figures.filter(({ value }) => value !== null)),
    ({ metric }) => metric,
  );
  const shared = whole.figures.filter(
    ({ metric, value }) => value !== null && !isAmount(metric) && byMetric.has(metric),
  );
  return (
    shared.length > 0 &&
    shared.every(({ metric, value }) => {
      const own = byMetric.get(metric)!;
      const pooled = sum(own.map((part) => part.value! * (part.n || 1))) / sum(own.map(({ n }) => n || 1));
      return Math.abs(pooled - value!) <= 1e-9 * Math.abs(value!);
    })
  );
}

const hasKeyOf = (old: OldReading, { id, source_key }: Identified) =>
  source_key === null ? id === old.id : source_key === old.source_key;

const hasSystemOf = (old: OldReading, { task: { record } }: Identified) =>
  record.system === (old.recorded_system ?? old.system) && (record.scoring ?? '') === old.scoring;

/** A table's systems are named by its user, so another name is another system, unless redaction changed it. */
const mayBeRenamed = (old: OldReading, { task: { record } }: Identified) =>
  old.framework !== null ||
  [old.recorded_system ?? old.system, record.system].some((system) => system.includes('[redacted'));

/** The arrivals whose runs add up to each of the old reading's, trying the likeliest first. */
function withSameResults(old: OldReading, runs: Results[], offered: NewResults[]): Identified[] {
  const datasets = new Set(runs.map(({ dataset }) => dataset));
  const byDataset = groupBy(offered, ({ dataset }) => (datasets.has(dataset) ? dataset : null));
  const found = runs.map((run) => {
    const near = byDataset.get(run.dataset) ?? byDataset.get(null) ?? [];
    const groups = [
      near.filter(({ arrival }) => hasKeyOf(old, arrival)),
      near.filter(({ arrival }) => hasSystemOf(old, arrival)),
      ...near.filter(({ arrival }) => hasSystemOf(old, arrival)).map((one) => [one]),
      ...near.map((one) => [one]),
      near,
    ];
    // A run with no value, as one that failed at its start, has nothing to lose.
    return groups.find((group) => addUpTo(group, run)) ?? (run.figures.length === 0 && run.samples === 0 ? [] : null);
  });
  return found.includes(null) ? [] : [...new Set(found.flatMap((group) => group!.map(({ arrival }) => arrival)))];
}

/** Where today's reading gives other values, only the time that dated the old one shows that the files are the same. */
function fromSameFiles(old: OldReading, runs: Results[], near: Identified[], times: FileTimes): Identified[] {
  const named = near.filter((arrival) => hasKeyOf(old, arrival) || hasSystemOf(old, arrival));
  const datasets = new Set(named.flatMap(({ task }) => task.record.runs.map(({ dataset }) => dataset)));
  const [now, before] = [sum(named.map(({ task }) => sampleCount(task))), sum(runs.map(({ samples }) => samples))];
  // Files that were copied together share a time, so without the key the source must state the same start.
  if (!named.some((arrival) => hasKeyOf(old, arrival) || arrival.task.record.started_at != null)) return [];
  if (!runs.every(({ dataset }) => datasets.has(dataset))) return [];
  const isUntouched = times.all.some((time) => Math.round(time) === old.heard_at) && (now > 0 || before === 0);
  const isSameRun = now >= before && named.every(({ task }) => task.fallbackTime === old.heard_at);
  return isUntouched || isSameRun ? named : [];
}

/** For each arrival that has any, the old readings of its files. `fresh` are those that the store does not hold yet. */
export async function findOldReadings(
  db: Reader,
  arrivals: Identified[],
  fresh: Identified[],
  times: FileTimes,
): Promise<Map<Identified, OldReading[]>> {
  const byStart = groupBy(fresh, ({ task }) => taskColumns(task.record, task.fallbackTime ?? times.newest).started_at);
  const byKey = new Map(fresh.map((arrival) => [arrival.source_key ?? arrival.id, arrival]));
  const unchanged = new Set(arrivals.map(({ task }) => task.digest));
  const found = new Map<Identified, OldReading[]>();
  const olds = await readOldReadings(db, [...byKey.keys()], [...byStart.keys()]);
  const oldKeys = new Set(olds.map(({ id, source_key }) => source_key ?? id));
  // An arrival that has the key of one old reading is no reading of another.
  const unclaimed = (arrivals: Identified[] = []) =>
    arrivals.filter(({ id, source_key }) => !oldKeys.has(source_key ?? id));
  for (const old of olds) {
    const keyed = byKey.get(old.source_key ?? old.id) ?? byKey.get(old.id);
    // A running task is replaced by its own later state.
    if (unchanged.has(old.digest!) || (keyed && old.status === 'running')) continue;
    const near = [...new Set([keyed ?? [], unclaimed(byStart.get(old.started_at))].flat())].filter(
      (arrival) =>
        arrival.task.record.framework === old.framework && (hasSystemOf(old, arrival) || mayBeRenamed(old, arrival)),
    );
    if (near.length === 0) continue;
    const runs = await storedResults(db, old);
    const same = withSameResults(old, runs, await newResults(db, near));
    const isCurrent = old.superseded_by === null;
    for (const arrival of same.length > 0 || !isCurrent ? same : fromSameFiles(old, runs, near, times))
      found.set(arrival, [...(found.get(arrival) ?? []), old]);
  }
  return found;
}
