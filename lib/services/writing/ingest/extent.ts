import type { Reader } from '@/db/executor';
import { readRuns } from '@/db/queries/runs';
import { readRecord } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import type { TaskRecord } from '@/lib/domain/records';
import type { PreparedTask } from './prepare';

/** How much of a run a report holds. A summary has no samples, so its stated items and its values have to tell. */
export interface Extent {
  samples: number;
  items: number;
  values: number;
}

export const sampleCount = ({ runs }: PreparedTask) => runs.reduce((sum, run) => sum + run.derived.counts.samples, 0);

export function extentOf(samples: number, record?: TaskRecord): Extent {
  const reported = samples > 0 ? [] : (record?.runs ?? []).map((run) => run.reported ?? []);
  const items = reported.reduce((sum, values) => sum + values.reduce((most, { n }) => Math.max(most, n ?? 0), 0), 0);
  return { samples, items, values: reported.flat().length };
}

export async function storedExtent(db: Reader, { key }: TaskRow): Promise<Extent> {
  const samples = (await readRuns(db, [key])).reduce((sum, run) => sum + run.samples, 0);
  return extentOf(samples, samples > 0 ? undefined : await readRecord(db, key));
}

/** A summary that states no count is not known to be smaller than another. */
export function isSmaller(one: Extent, other: Extent): boolean {
  return one.samples < other.samples || (one.items > 0 && one.items < other.items);
}

/** More samples or, in a summary, more values. */
export function hasGrown(now: Extent, before: Extent): boolean {
  return now.samples > before.samples || (before.samples === 0 && now.values > before.values);
}
