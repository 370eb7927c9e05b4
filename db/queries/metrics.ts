import { sql } from 'drizzle-orm';
import type { Direction } from '@/lib/domain/records';
import type { Reader, Writer } from '../executor';
import type { MetricRow, MetricSetRow } from '../rows';
import { metricSets, metrics } from '../sqlite/schema';
import { readLiveMetricSets } from './arm-counts';

export interface KnownMetric extends Omit<MetricRow, 'direction'> {
  /** Null where no source states one, and where they disagree. */
  direction: Direction | null;
  /** Sources disagree on its direction, as two benchmarks may that each have a `score`. */
  mixed: boolean;
}

/** What sources have said about these metrics, or about all. */
export async function readMetrics(db: Reader, ids?: readonly string[]): Promise<Map<string, KnownMetric>> {
  const rows = await db.all<MetricRow>(sql`select * from metrics ${ids ? sql`where id in ${db.list(ids)}` : sql``}`);
  return new Map(
    rows.map(({ direction, ...row }) => [
      row.id,
      { ...row, direction: direction === 'mixed' ? null : direction, mixed: direction === 'mixed' },
    ]),
  );
}

/** The first source to state a fact about a metric sets it, and later ones fill gaps. No direction wins by coming first. */
export async function learnMetrics(tx: Writer, rows: MetricRow[]): Promise<void> {
  const known = await readMetrics(
    tx,
    rows.map((row) => row.id),
  );
  const fresh = new Map(rows.filter((row) => !known.has(row.id)).map((row) => [row.id, row]));
  // Sorted, so that two tasks that bring the same new metrics at once cannot deadlock.
  await tx.insert(
    metrics,
    [...fresh.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    'skip',
  );
  for (const { id, kind, direction, description } of rows) {
    const old = known.get(id) ?? { ...fresh.get(id)!, mixed: false };
    const turns = direction && direction !== old.direction && !old.mixed;
    if (!(turns || (kind && !old.kind) || (description && !old.description))) continue;
    await tx.run(sql`
      update metrics set kind = coalesce(kind, ${kind}), description = coalesce(description, ${description}),
        direction = case when direction <> ${direction} then 'mixed' else coalesce(direction, ${direction}) end
      where id = ${id}`);
  }
}

export async function learnMetricSets(tx: Writer, rows: MetricSetRow[]): Promise<void> {
  await tx.insert(
    metricSets,
    rows.toSorted((a, b) => a.key - b.key),
    'skip',
  );
}

/** The metric ids of each of these sets. */
export async function readMetricSets(db: Reader, keys: readonly number[]): Promise<Map<number, string[]>> {
  const rows = await db.all<MetricSetRow>(sql`select key, metrics from metric_sets where key in ${db.list(keys)}`);
  return new Map(rows.map((row) => [row.key, JSON.parse(row.metrics)]));
}

/** The datasets and metrics that some counted run has. */
export async function readRecordedNames(db: Reader): Promise<{ datasets: string[]; metrics: string[] }> {
  const rows = await readLiveMetricSets(db);
  return {
    datasets: [...new Set(rows.map((row) => row.dataset))].sort(),
    metrics: [...new Set(rows.flatMap((row): string[] => JSON.parse(row.metrics)))].sort(),
  };
}

export function readMetricSetRow(db: Reader, key: number): Promise<MetricSetRow | undefined> {
  return db.get(sql`select * from metric_sets where key = ${key}`);
}

export async function eraseUnusedMetricSets(tx: Writer): Promise<void> {
  await tx.run(sql`delete from metric_sets where key not in (select distinct metric_set_key from runs)`);
}
