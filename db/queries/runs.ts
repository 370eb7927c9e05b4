import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import type { ItemSetRow, RunLayoutRow, RunMetricRow, RunRow, SummaryRow } from '../rows';

export function readRuns(db: Reader, taskKeys: readonly number[]): Promise<RunRow[]> {
  return db.all(sql`select * from runs where task_key in ${db.list(taskKeys)} order by key`);
}

export function readSummaries(db: Reader, runKeys: readonly number[]): Promise<SummaryRow[]> {
  return db.all(sql`
    select run_key, metric, value, n, ci_low, ci_high, scale, usable, detail, subsets
    from run_metrics where run_key in ${db.list(runKeys)}`);
}

export async function readSampleScores(db: Reader, runKey: number, metric: string): Promise<Buffer | null> {
  const row = await db.get<{ scores: Buffer | null }>(
    sql`select scores from run_metrics where run_key = ${runKey} and metric = ${metric}`,
  );
  return row?.scores ?? null;
}

export function readLayout(db: Reader, runKey: number): Promise<RunLayoutRow | undefined> {
  return db.get(sql`select * from run_layouts where run_key = ${runKey}`);
}

export type LayoutSummary = Pick<RunLayoutRow, 'run_key' | 'tags' | 'errored_samples'>;

export function readLayoutSummaries(db: Reader, runKeys: readonly number[]): Promise<LayoutSummary[]> {
  return db.all(sql`select run_key, tags, errored_samples from run_layouts where run_key in ${db.list(runKeys)}`);
}

export function readItemSetRows(db: Reader, keys: readonly number[]): Promise<ItemSetRow[]> {
  return db.all(sql`select key, items from item_sets where key in ${db.list(keys)}`);
}

/** Writes the columns that change while a run grows. */
export async function updateRun(tx: Writer, { key, samples, metric_set_key }: RunRow): Promise<void> {
  await tx.run(sql`update runs set samples = ${samples}, metric_set_key = ${metric_set_key} where key = ${key}`);
}

export async function hasRepeats(db: Reader, { key, arm_key }: RunRow): Promise<boolean> {
  const other = await db.get(
    sql`select 1 from runs where arm_key = ${arm_key} and counted = 1 and key <> ${key} limit 1`,
  );
  return other !== undefined;
}

/** Call after runs are added, removed or stop counting. */
export async function refreshRepeated(tx: Writer, changed: readonly Pick<RunRow, 'arm_key'>[]): Promise<void> {
  await tx.run(sql`
    update runs set repeated = 1 - repeated where arm_key in ${tx.list(changed.map((run) => run.arm_key))}
    and repeated <> case when exists (
      select 1 from runs other where other.arm_key = runs.arm_key and other.counted = 1 and other.key <> runs.key
    ) then 1 else 0 end`);
}

export async function eraseRunContents(tx: Writer, runKeys: readonly number[]): Promise<void> {
  if (runKeys.length === 0) return;
  for (const table of ['chunks', 'run_metrics', 'run_layouts', 'pushed_samples']) {
    await tx.run(sql`delete from ${sql.identifier(table)} where run_key in ${tx.list(runKeys)}`);
  }
}

/** Leaves only the runs' samples. The caller writes the runs again, under the same keys. */
export async function eraseDerived(tx: Writer, runs: readonly RunRow[]): Promise<void> {
  const keys = tx.list(runs.map((run) => run.key));
  await tx.run(sql`delete from run_metrics where run_key in ${keys}`);
  await tx.run(sql`delete from run_layouts where run_key in ${keys}`);
  await tx.run(sql`delete from runs where key in ${keys}`);
  await refreshRepeated(tx, runs);
}

export async function eraseItemSets(tx: Writer): Promise<void> {
  await tx.run(sql`delete from item_sets`);
}

/** Those of `keys` that are stored. */
export async function readItemSetKeys(db: Reader, keys: readonly number[]): Promise<number[]> {
  const rows = await db.all<ItemSetRow>(sql`select key from item_sets where key in ${db.list(keys)}`);
  return rows.map((row) => row.key);
}

export function readFigures(db: Reader, runKey: number, metric: string): Promise<RunMetricRow | undefined> {
  return db.get(sql`select * from run_metrics where run_key = ${runKey} and metric = ${metric}`);
}

export async function countFigures(db: Reader, runKey: number): Promise<number> {
  const row = await db.get<{ count: number }>(sql`select count(*) as count from run_metrics where run_key = ${runKey}`);
  return row!.count;
}
