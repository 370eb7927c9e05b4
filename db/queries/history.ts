import { count, max, sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import type { RunRow } from '../rows';
import { type Bounds, pick, rowsOf, select, within } from '../sql';
import { runs, tasks } from '../sqlite/schema';

/** The systems with a counted task in the bounds. */
export function readSystemCounts(db: Reader, bounds: Bounds) {
  return db.all(
    select(
      { system: tasks.system, tasks: count(), last_run_at: sql<number>`${max(tasks.started_at)}` },
      sql`from ${tasks} where ${tasks.archived} + 0 = 0 and ${tasks.superseded_by} is null
        and ${within(tasks.started_at, bounds)} group by ${tasks.system}`,
    ),
  );
}

/** Runs are reached through their tasks, which have an index by system; `+ 0` keeps SQLite to it. */
const ofSystems = (db: Reader, systems: readonly string[], bounds: Bounds) =>
  sql`where ${runs.task_key} in (select ${tasks.key} from ${tasks} where ${tasks.system} in ${db.list(systems)})
    and ${runs.counted} + 0 = 1 and ${within(runs.started_at, bounds)}`;

/** With `datasets`, only the runs on those. */
export function readRunsOfSystems(
  db: Reader,
  systems: readonly string[],
  bounds: Bounds,
  datasets?: readonly string[],
): Promise<RunRow[]> {
  const chosen = datasets ? sql`and ${runs.dataset} || '' in ${db.list(datasets)}` : sql``;
  return db.all(rowsOf(runs, sql`${ofSystems(db, systems, bounds)} ${chosen}`), 'bulk');
}

export function readDatasetsBySystem(db: Reader, systems: readonly string[], bounds: Bounds) {
  return db.all(
    select(
      pick(runs, 'system', 'dataset'),
      sql`from ${runs} ${ofSystems(db, systems, bounds)} group by ${runs.system}, ${runs.dataset}`,
    ),
  );
}

/** The finished measurements of the latest tasks before `end`, latest first. Checkpoints that ran once are left out. */
export function readLatestRuns(db: Reader, end: number | null, most: { tasks: number; runs: number }) {
  const untilEnd = { start: null, end };
  return db.all(
    select(
      pick(runs, 'key', 'system', 'dataset', 'started_at', 'recorded'),
      sql`from (
          select ${tasks.key} as latest from ${tasks}
          where ${tasks.archived} = 0 and ${within(tasks.started_at, untilEnd)}
          order by ${tasks.started_at} desc limit ${most.tasks}
        ) as latest cross join ${runs}
        where ${runs.task_key} = latest and ${runs.counted} + 0 = 1 and ${runs.finished} = 1 and ${runs.scoring} = ''
          and (${runs.repeated} = 1 or ${runs.settings} not like '%"step":%')
        order by ${runs.started_at} desc, ${runs.key} limit ${most.runs}`,
    ),
  );
}

export function readRunsByKey(db: Reader, keys: readonly number[]): Promise<RunRow[]> {
  return db.all(rowsOf(runs, sql`where ${runs.key} in ${db.list(keys)}`), 'bulk');
}

/** Whether more than this many tasks started in the bounds. */
export async function hasTasksBeyond(db: Reader, bounds: Bounds, most: number): Promise<boolean> {
  const beyond = await db.get(
    sql`select 1 from ${tasks} where ${tasks.archived} = 0 and ${within(tasks.started_at, bounds)} limit 1 offset ${most}`,
  );
  return beyond !== undefined;
}

/** Those with the most runs first. */
export async function readSystemsOnDataset(db: Reader, dataset: string, bounds: Bounds): Promise<string[]> {
  const rows = await db.all(
    select(
      pick(runs, 'system'),
      sql`from ${runs} where ${runs.dataset} = ${dataset} and ${runs.counted} = 1 and ${within(runs.started_at, bounds)}
        group by ${runs.system} order by count(*) desc, ${runs.system}`,
    ),
  );
  return rows.map(({ system }) => system);
}
