/**
 * Counts of arms, read from one index of `runs` by metric set. An arm with a single run is counted by counting index
 * entries; only arms with several runs need grouping.
 */
import { countDistinct, type SQL, sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import type { MetricSetRow, RunRow } from '../rows';
import { type Bounds, pick, rowsOf, select, within, withTables } from '../sql';
import { metricSets, runs, tasks } from '../sqlite/schema';

const SINGLE = sql`${runs.counted} = 1 and ${runs.repeated} = 0`;
const REPEATED = sql`${runs.counted} = 1 and ${runs.repeated} = 1`;
const OF_SET = sql`${runs.metric_set_key} = ${metricSets.key}`;

const TASKS_PER_ARM = 5;

const startedIn = (bounds: Bounds) => within(runs.started_at, bounds);

/** `arms` arms whose runs in the bounds have, between them, exactly these metric sets. */
export interface ArmsWithSets {
  sets: number[];
  arms: number;
}

export async function countArmsBySets(db: Reader, setKeys: number[], bounds: Bounds): Promise<ArmsWithSets[]> {
  const keys = db.list(setKeys);
  const single = {
    sets: sql<string>`cast(${metricSets.key} as text)`,
    arms: sql<number>`(select count(*) from ${runs} where ${SINGLE} and ${OF_SET} and ${startedIn(bounds)})`,
  };
  const rows = await db.all(
    select(
      single,
      sql`from ${metricSets} where ${metricSets.key} in ${keys}
      union all
      select sets, count(*) from (
        select string_agg(cast(set_key as text), ',') as sets from (
          select distinct ${runs.arm_key} as arm, ${runs.metric_set_key} as set_key from ${runs}
          where ${REPEATED} and ${runs.metric_set_key} in ${keys} and ${startedIn(bounds)}
        ) as pairs group by arm
      ) as repeats group by sets`,
    ),
  );
  return rows.filter((row) => row.arms > 0).map(({ sets, arms }) => ({ sets: sets.split(',').map(Number), arms }));
}

/** Which runs to look at. */
export interface RunScope extends Bounds {
  setKeys: number[];
  systems?: string[];
}

/**
 * A `from` clause with an open `where`. Named systems are reached through their tasks; `+ 0` stops SQLite from
 * scanning the index by metric set once for each of those.
 */
function runsIn(db: Reader, { setKeys, systems, ...bounds }: RunScope): SQL {
  const source = systems
    ? sql`(select ${tasks.key} as named from ${tasks} where ${tasks.system} in ${db.list(systems)}) as named
      cross join ${runs} where ${runs.task_key} = named and ${runs.counted} + 0 = 1`
    : sql`${runs} where ${runs.counted} = 1`;
  return sql`${source} and ${runs.metric_set_key} in ${db.list(setKeys)} and ${startedIn(bounds)}`;
}

export async function countArms(db: Reader, scope: RunScope): Promise<number> {
  const arms = sql<number>`(select count(*) from ${runsIn(db, scope)} and ${runs.repeated} = 0)
    + (select count(distinct ${runs.arm_key}) from ${runsIn(db, scope)} and ${runs.repeated} = 1)`;
  return (await db.get(select({ arms }, sql``)))!.arms;
}

/** The runs in scope of one page of the arms that ran at `since` or later. */
function readRunsOfLatestArms(db: Reader, scope: RunScope, since: number | null, offset: number, limit: number) {
  const latest = runsIn(db, { ...scope, start: since });
  const { key, arm_key, started_at, repeated, counted, metric_set_key } = runs;
  const fields = pick(runs, 'system', 'dataset', 'revision', 'framework', 'scoring', 'task_id', 'finished');
  return db.all(
    select(
      { ...fields, arm_key, started_at },
      sql`from (
        select * from (
          select ${arm_key} as arm, ${started_at} as latest from ${latest} and ${repeated} = 0
          union all
          select ${arm_key}, max(${started_at}) from ${latest} and ${repeated} = 1 group by ${arm_key}
        ) as arms order by latest desc, arm limit ${limit} offset ${offset}
      ) as page cross join ${runs}
      where ${arm_key} = page.arm and ${counted} = 1 and ${metric_set_key} in ${db.list(scope.setKeys)}
        and ${startedIn(scope)}
      order by ${started_at} desc, ${arm_key}, ${key} desc`,
    ),
  );
}

/** The runs in scope of one page of arms, latest first. The latest tasks mostly fill it, which spares sorting every arm. */
export async function readRunsOfArmPage(db: Reader, scope: RunScope, offset: number, limit: number) {
  const edge = await db.get(
    select(
      pick(tasks, 'started_at'),
      sql`from ${tasks} where ${tasks.archived} = 0 and ${within(tasks.started_at, scope)}
      order by ${tasks.started_at} desc limit 1 offset ${TASKS_PER_ARM * (offset + limit)}`,
    ),
  );
  const recent = edge ? await readRunsOfLatestArms(db, scope, edge.started_at, offset, limit) : [];
  const isFull = new Set(recent.map(({ arm_key }) => arm_key)).size === limit;
  return isFull ? recent : readRunsOfLatestArms(db, scope, scope.start, offset, limit);
}

/** One run of each arm in scope. */
export function readRunOfEachArm(db: Reader, scope: RunScope): Promise<RunRow[]> {
  const keys = sql`select max(${runs.key}) from ${runsIn(db, scope)} group by ${runs.arm_key}`;
  return db.all(rowsOf(runs, sql`where ${runs.key} in (${keys})`));
}

/** The systems with the most arms in scope. */
export function countArmsBySystem(db: Reader, scope: RunScope, limit: number) {
  return db.all(
    select(
      { system: runs.system, arms: countDistinct(runs.arm_key) },
      sql`from ${runsIn(db, scope)} and ${runs.repeated} in (0, 1) group by ${runs.system}
      order by arms desc, max(${runs.started_at}) desc, min(${runs.arm_key}) limit ${limit}`,
    ),
  );
}

export function readRunTimes(db: Reader, scope: RunScope) {
  return db.all(
    select(
      pick(runs, 'system', 'arm_key', 'started_at', 'metric_set_key'),
      sql`from ${runsIn(db, scope)} order by ${runs.started_at}`,
    ),
  );
}

type Slots = readonly { start: number; end: number }[];

/** Each metric set beside the slots of time that lie within its first and last run, so that sparse sets cost little. */
function cellsOf(db: Reader, setKeys: number[], slots: Slots, kind: SQL): SQL {
  const rows = slots.map(({ start, end }, slot) => `(${slot}, ${start}, ${end})`).join(', ');
  const ofSet = sql`from ${runs} where ${kind} and ${OF_SET}`;
  return sql`
    slots (slot, start_at, end_at) as (values ${sql.raw(rows)}),
    spans (set_key, set_dataset, set_framework, first_at, last_at) as materialized (
      select ${metricSets.key}, ${metricSets.dataset}, ${metricSets.framework},
        (select min(${runs.started_at}) ${ofSet}), (select max(${runs.started_at}) ${ofSet})
      from ${metricSets} where ${metricSets.key} in ${db.list(setKeys)}),
    cells as materialized (
      select set_key, set_dataset, set_framework, slot, start_at, end_at from spans cross join slots
      where start_at <= last_at and end_at > first_at)`;
}

const IN_CELL = sql`${runs.metric_set_key} = set_key and ${runs.started_at} >= start_at and ${runs.started_at} < end_at`;
const CELL = {
  slot: sql<number>`slot`,
  dataset: sql<string>`set_dataset`,
  framework: sql<string | null>`set_framework`,
};

export interface SlotCount extends Pick<MetricSetRow, 'dataset' | 'framework'> {
  /** The slot's index. */
  slot: number;
  arms: number;
}

/** The arms that ran in each slot of time. Rows for one slot, dataset and framework add up. */
export async function countArmsBySlot(db: Reader, setKeys: number[], slots: Slots): Promise<SlotCount[]> {
  const arms = sql<number>`(select count(*) from ${runs} where ${SINGLE} and ${IN_CELL})`;
  const single = await db.all(
    withTables(cellsOf(db, setKeys, slots, SINGLE), select({ ...CELL, arms }, sql`from cells`)),
  );
  const repeated = await db.all(
    withTables(
      cellsOf(db, setKeys, slots, REPEATED),
      select(
        { ...CELL, arms: countDistinct(runs.arm_key) },
        sql`from cells cross join ${runs} where ${REPEATED} and ${IN_CELL} group by slot, set_dataset, set_framework`,
      ),
    ),
  );
  return [...single, ...repeated].filter((row) => row.arms > 0);
}

/** Rows for one dataset add up. Arms with one run are counted from the index alone; only the others need grouping. */
export function readDatasetCounts(db: Reader, bounds: Bounds) {
  const ofSet = (kind: SQL) => sql`${kind} and ${OF_SET} and ${startedIn(bounds)}`;
  const single = {
    name: sql<string>`set_dataset`,
    arms: sql<number>`size`,
    runs: sql<number>`size`,
    last_run_at: sql<number>`last_at`,
  };
  return db.all(
    withTables(
      sql`
      singles (set_dataset, size, last_at) as materialized (
        select ${metricSets.dataset}, (select count(*) from ${runs} where ${ofSet(SINGLE)}),
          (select max(${runs.started_at}) from ${runs} where ${ofSet(SINGLE)})
        from ${metricSets})`,
      select(
        single,
        sql`from singles where size > 0
        union all
        select ${metricSets.dataset}, count(distinct ${runs.arm_key}), count(*), max(${runs.started_at})
        from ${metricSets} cross join ${runs} where ${ofSet(REPEATED)} group by ${metricSets.dataset}`,
      ),
    ),
  );
}
