import { type Column, count, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import type { Reader, Writer } from '../executor';
import type { ItemSetRow, RunRow } from '../rows';
import { type Bounds, pick, rowsOf, select, update, within } from '../sql';
import {
  chunkGrams,
  chunks,
  itemSets,
  metricSets,
  pushedSamples,
  runColumns,
  runLayouts,
  runMetrics,
  runs,
} from '../sqlite/schema';

export function readRuns(db: Reader, taskKeys: readonly number[]): Promise<RunRow[]> {
  return db.all(rowsOf(runs, sql`where ${runs.task_key} in ${db.list(taskKeys)} order by ${runs.key}`));
}

/** A task's metrics over all its runs, counted no further than `most`. */
export async function countFiguresOfTask(db: Reader, taskKey: number, most: number): Promise<number> {
  const ofTask = sql`${runs.task_key} = ${taskKey} and ${runMetrics.run_key} = ${runs.key}`;
  const some = sql`select 1 from ${runs} cross join ${runMetrics} where ${ofTask} limit ${most}`;
  return (await db.get(select({ count: count() }, sql`from (${some}) as figures`)))!.count;
}

export function readItemSetRows(db: Reader, keys: readonly number[]): Promise<ItemSetRow[]> {
  return db.all(rowsOf(itemSets, sql`where ${itemSets.key} in ${db.list(keys)}`));
}

/**
 * Leaves out what a large batch has written past the end of its run, and not yet made part of it. A run that an import
 * is still staging has no end.
 */
export const isInRun = (position: Column, runKey: number) =>
  sql`${position} < coalesce((select ${runs.samples} from ${runs} where ${runs.key} = ${runKey}), ${Number.MAX_SAFE_INTEGER})`;

/** For each of a task's runs: its samples, about how many metrics it has, and the length of its settings. */
export function readRunSizes(db: Reader, taskKey: number) {
  const listed = metricSets.metrics;
  const fields = {
    samples: runs.samples,
    metrics: sql<number>`1 + length(${listed}) - length(replace(${listed}, ',', ''))`,
    characters: sql<number>`length(${runs.settings})`,
  };
  const joined = sql`from ${runs} join ${metricSets} on ${metricSets.key} = ${runs.metric_set_key}`;
  return db.all(select(fields, sql`${joined} where ${runs.task_key} = ${taskKey}`));
}

/** Writes the columns that change while a run grows. */
export async function updateRun(tx: Writer, { key, samples, metric_set_key }: RunRow): Promise<void> {
  await tx.run(update(runs, { samples, metric_set_key }, sql`${runs.key} = ${key}`));
}

export async function hasRepeats(db: Reader, { key, arm_key }: RunRow): Promise<boolean> {
  const other = await db.get(
    sql`select 1 from ${runs} where ${runs.arm_key} = ${arm_key} and ${runs.counted} = 1 and ${runs.key} <> ${key} limit 1`,
  );
  return other !== undefined;
}

/** Call after runs are added, removed or stop counting. */
export async function refreshRepeated(tx: Writer, changed: readonly Pick<RunRow, 'arm_key'>[]): Promise<void> {
  const other = alias(runs, 'other');
  const stale = sql`${runs.arm_key} in ${tx.list(changed.map((run) => run.arm_key))}
    and ${runs.repeated} <> case when exists (
      select 1 from ${runs} ${other}
      where ${other.arm_key} = ${runs.arm_key} and ${other.counted} = 1 and ${other.key} <> ${runs.key}
    ) then 1 else 0 end`;
  await tx.run(update(runs, { repeated: sql`1 - ${runs.repeated}` }, stale));
}

/** The tables that hold what is inside a run. */
export const RUN_CONTENTS = [chunks, chunkGrams, runMetrics, runLayouts, runColumns, pushedSamples];

export async function eraseRunContents(tx: Writer, runKeys: readonly number[]): Promise<void> {
  if (runKeys.length === 0) return;
  for (const table of RUN_CONTENTS) {
    await tx.run(sql`delete from ${table} where ${table.run_key} in ${tx.list(runKeys)}`);
  }
}

/** Leaves only the runs' samples. The caller writes the runs again, under the same keys. */
export async function eraseDerived(tx: Writer, erased: readonly RunRow[]): Promise<void> {
  await tx.run(sql`delete from ${runMetrics} where ${runMetrics.run_key} in ${tx.list(erased.map((run) => run.key))}`);
  await eraseRunRows(tx, erased);
}

/** The same, but it leaves their figures too. */
export async function eraseRunRows(tx: Writer, erased: readonly RunRow[]): Promise<void> {
  const keys = tx.list(erased.map((run) => run.key));
  await tx.run(sql`delete from ${runLayouts} where ${runLayouts.run_key} in ${keys}`);
  await tx.run(sql`delete from ${runColumns} where ${runColumns.run_key} in ${keys}`);
  await tx.run(sql`delete from ${runs} where ${runs.key} in ${keys}`);
  await refreshRepeated(tx, erased);
}

export async function eraseItemSets(tx: Writer): Promise<void> {
  await tx.run(sql`delete from ${itemSets}`);
}

/** Those of `keys` that are stored. */
export async function readItemSetKeys(db: Reader, keys: readonly number[]): Promise<number[]> {
  const rows = await db.all(
    select(pick(itemSets, 'key'), sql`from ${itemSets} where ${itemSets.key} in ${db.list(keys)}`),
  );
  return rows.map((row) => row.key);
}

/** The counted runs on these datasets. */
export function readRunsOnDatasets(db: Reader, datasets: readonly string[], bounds: Bounds): Promise<RunRow[]> {
  return db.all(
    rowsOf(
      runs,
      sql`where ${runs.dataset} in ${db.list(datasets)} and ${runs.counted} = 1 and ${within(runs.started_at, bounds)}`,
    ),
    'bulk',
  );
}

export function readRunsOfArm(db: Reader, armKey: number, bounds: Bounds): Promise<RunRow[]> {
  return db.all(
    rowsOf(runs, sql`where ${runs.arm_key} = ${armKey} and ${runs.counted} = 1 and ${within(runs.started_at, bounds)}`),
  );
}

export async function hasDataset(db: Reader, dataset: string): Promise<boolean> {
  return (await db.get(sql`select 1 from ${runs} where ${runs.dataset} = ${dataset} limit 1`)) !== undefined;
}

/** Writes runs again under their keys, as that is quicker than changing each. Call `refreshRepeated` after it. */
export async function replaceRuns(tx: Writer, rows: readonly RunRow[]): Promise<void> {
  await tx.run(sql`delete from ${runs} where ${runs.key} in ${tx.list(rows.map((run) => run.key))}`);
  await tx.insert(runs, rows);
}
