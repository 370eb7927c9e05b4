/** Finds a saved set's items in runs, by the rule that pairs items everywhere. */
import type { Reader } from '@/db/executor';
import { readRuns } from '@/db/queries/runs';
import type { RunRow } from '@/db/rows';
import { Problem } from '@/lib/domain/errors';
import type { SavedSet, SetMember, SetPart } from '@/lib/domain/saved-set';
import { type Alignment, alignRuns } from '../arms/items';
import { readItemOfSamples } from '../arms/verdicts';
import type { Within } from '../arms/within';
import { findTask } from '../task/find';
import { membersOn } from './find';

/** A set on one dataset, among some runs. */
export interface LocatedSet {
  set: SavedSet;
  part: SetPart;
  members: SetMember[];
  alignment: Alignment;
  /** The runs that its ids were taken from, as far as they are still stored. */
  sources: RunRow[];
  /** Each member's aligned item; -1 where no run has it. */
  places: Int32Array;
}

async function readSources(db: Reader, { tasks }: SetPart, dataset: string): Promise<RunRow[]> {
  const found = await Promise.all(tasks.map((id) => findTask(db, id)));
  const runs = await readRuns(
    db,
    found.flatMap((task) => task?.key ?? []),
  );
  return runs.filter((run) => run.dataset === dataset && run.item_set_key !== null);
}

/** Null where the set has no item of the dataset. Its sources are aligned too, since their wording settles doubts. */
export async function locateSet(
  db: Reader,
  set: SavedSet,
  dataset: string,
  runs: readonly RunRow[],
): Promise<LocatedSet | null> {
  const members = membersOn(set, dataset);
  if (members.length === 0) return null;
  const part = set.datasets.find((own) => own.dataset === members[0]!.dataset)!;
  const sources = await readSources(db, part, dataset);
  const alignment = await alignRuns(db, [...sources, ...runs]);
  const places = alignment.find(members, {
    unstable: part.unstable_ids,
    isSource: (run) => sources.some(({ item_set_key }) => item_set_key === run.item_set_key),
    isSameTest: (run) => run.framework === part.framework && run.revision === part.revision && run.test === part.test,
  });
  return { set, part, members, alignment, sources, places };
}

/** 1 for each aligned item that is in the set. */
export function membershipOf({ alignment, places }: LocatedSet): Uint8Array {
  const isMember = new Uint8Array(alignment.ids.length);
  for (const place of places) if (place >= 0) isMember[place] = 1;
  return isMember;
}

function picked(flags: Uint8Array, indexes: Int32Array | Uint32Array): Uint8Array {
  const own = new Uint8Array(indexes.length);
  for (let at = 0; at < own.length; at++) own[at] = flags[indexes[at]!]!;
  return own;
}

export async function narrowRuns<Run extends RunRow>(db: Reader, located: LocatedSet | null, runs: readonly Run[]) {
  const isMember = located && membershipOf(located);
  const narrowed: (Run & { within: Within })[] = [];
  for (const run of runs) {
    const places = located?.alignment.placementOf(run)?.places;
    const items = places ? picked(isMember!, places) : new Uint8Array(run.recorded ?? 0);
    const itemOf = items.includes(1) ? await readItemOfSamples(db, run) : null;
    const samples = itemOf ? picked(items, itemOf) : run.samples === items.length ? items : new Uint8Array(run.samples);
    narrowed.push({ ...run, within: { items, samples } });
  }
  return narrowed;
}

/** A pushed run's items are listed only when it is sealed. */
export function refuseWhilePushed(runs: readonly RunRow[]): void {
  const pushed = runs.find((run) => run.samples > 0 && run.item_set_key === null);
  if (!pushed) return;
  const message = `Task ${pushed.task_id} is still being pushed. It can be narrowed to a set once it has finished.`;
  throw new Problem('conflict', message, { field: 'set' });
}
