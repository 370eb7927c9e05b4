/** What is derived from a run's samples: its values, scores and layout. */

import { count, getTableColumns, max, sql } from 'drizzle-orm';
import { byText } from '@/lib/domain/decision/order';
import type { Reader } from '../executor';
import { gatheredByMetric } from '../gathered';
import type { RunLayoutRow, RunMetricRow, SummaryRow } from '../rows';
import { pick, rowsOf, select } from '../sql';
import { runLayouts, runMetrics } from '../sqlite/schema';

const ofRun = (runKey: number, metric: string) =>
  sql`${runMetrics.run_key} = ${runKey} and ${runMetrics.metric} = ${metric}`;

function onMetrics(db: Reader, runKeys: readonly number[], metrics: string[]) {
  const named = metrics.length === 1 ? sql`= ${metrics[0]}` : sql`in ${db.list(metrics)}`;
  return sql`from ${runMetrics} where ${runMetrics.run_key} in ${db.list(runKeys)} and ${runMetrics.metric} ${named}`;
}

const byRun = <Row extends { run_key: number }>(rows: Row[]) => new Map(rows.map((row) => [row.run_key, row]));

export function readSummaries(db: Reader, runKeys: readonly number[]): Promise<SummaryRow[]> {
  const { scores: _scores, item_scores: _itemScores, subsets: _subsets, ...summary } = getTableColumns(runMetrics);
  return db.all(select(summary, sql`from ${runMetrics} where ${runMetrics.run_key} in ${db.list(runKeys)}`));
}

export function readFigures(db: Reader, runKey: number, metric: string): Promise<RunMetricRow | undefined> {
  return db.get(rowsOf(runMetrics, sql`where ${ofRun(runKey, metric)}`));
}

export async function countFigures(db: Reader, runKey: number): Promise<number> {
  return (await db.get(select({ count: count() }, sql`from ${runMetrics} where ${runMetrics.run_key} = ${runKey}`)))!
    .count;
}

export async function readSampleScores(db: Reader, runKey: number, metric: string): Promise<Buffer | null> {
  const row = await db.get(select(pick(runMetrics, 'scores'), sql`from ${runMetrics} where ${ofRun(runKey, metric)}`));
  return row?.scores ?? null;
}

/** Each run's largest n on any metric. A source may count more items than it kept samples of. */
export async function readLargestCounts(db: Reader, runKeys: readonly number[]): Promise<Map<number, number | null>> {
  if (runKeys.length === 0) return new Map();
  const rows = await db.all(
    select(
      { run_key: runMetrics.run_key, n: max(runMetrics.n) },
      sql`from ${runMetrics} where ${runMetrics.run_key} in ${db.list(runKeys)} group by ${runMetrics.run_key}`,
    ),
  );
  return new Map(rows.map((row) => [row.run_key, row.n]));
}

export type ValueRow = Omit<SummaryRow, 'metric' | 'subsets'> & { has_subsets: number };

export const readValues = gatheredByMetric<[], ValueRow & { metric: string }>((db, metrics, runKeys) => {
  const fields = {
    ...pick(runMetrics, 'run_key', 'metric', 'value', 'n', 'ci_low', 'ci_high', 'scale', 'usable', 'detail'),
    has_subsets: sql<number>`case when ${runMetrics.subsets} is null then 0 else 1 end`,
  };
  return db.all(select(fields, sql`${onMetrics(db, runKeys, metrics)} and ${runMetrics.value} is not null`));
});

export async function readSubsetValues(db: Reader, runKeys: readonly number[], metric: string) {
  const fields = { run_key: runMetrics.run_key, subsets: sql<string>`${runMetrics.subsets}` };
  return byRun(
    await db.all(select(fields, sql`${onMetrics(db, runKeys, [metric])} and ${runMetrics.subsets} is not null`)),
  );
}

/** By metric. */
export async function readSubsetsOfRun(db: Reader, runKey: number, metrics: readonly string[]) {
  if (metrics.length === 0) return new Map<string, string | null>();
  const rows = await db.all(
    select(
      pick(runMetrics, 'metric', 'subsets'),
      sql`from ${runMetrics} where ${runMetrics.run_key} = ${runKey} and ${runMetrics.metric} in ${db.list(metrics)}`,
    ),
  );
  return new Map(rows.map((row) => [row.metric, row.subsets]));
}

export type VectorRow = Pick<RunMetricRow, 'run_key' | 'scale'> & { packed: Buffer };

/** The usable scores of these runs, or those that are not, or with null either: one for each item, or one for each sample. */
export const readVectors = gatheredByMetric(
  (db, metrics, runKeys, per: 'item' | 'sample', isUsable: boolean | null = true) => {
    const { run_key, metric, scale, scores, item_scores, usable } = runMetrics;
    const ofKind = isUsable === null ? sql`` : sql`and ${usable} = ${Number(isUsable)}`;
    const packed = per === 'item' ? sql<Buffer>`coalesce(${item_scores}, ${scores})` : sql<Buffer>`${scores}`;
    return db.all(
      select(
        { run_key, metric, scale, packed },
        sql`${onMetrics(db, runKeys, metrics)} ${ofKind} and ${scores} is not null`,
      ),
    );
  },
);

export async function readTagNames(db: Reader, runKeys: readonly number[]): Promise<string[]> {
  const rows = await db.all(
    select(
      pick(runLayouts, 'tags'),
      sql`from ${runLayouts} where ${runLayouts.run_key} in ${db.list(runKeys)} group by ${runLayouts.tags}`,
    ),
  );
  return [...new Set(rows.flatMap((row): string[] => JSON.parse(row.tags)))].sort(byText);
}

export function readLayout(db: Reader, runKey: number): Promise<RunLayoutRow | undefined> {
  return db.get(rowsOf(runLayouts, sql`where ${runLayouts.run_key} = ${runKey}`));
}

export type LayoutSummary = Pick<RunLayoutRow, 'run_key' | 'tags' | 'errored_samples'>;

export function readLayoutSummaries(db: Reader, runKeys: readonly number[]): Promise<LayoutSummary[]> {
  return db.all(
    select(
      pick(runLayouts, 'run_key', 'tags', 'errored_samples'),
      sql`from ${runLayouts} where ${runLayouts.run_key} in ${db.list(runKeys)}`,
    ),
  );
}
