import { sql } from 'drizzle-orm';
import { byText } from '@/lib/domain/decision/order';
import type { Direction } from '@/lib/domain/records';
import type { Reader, Writer } from '../executor';
import type { MetricRow, MetricSetRow } from '../rows';
import { pick, rowsOf, select, update } from '../sql';
import { metricSets, metrics, runs } from '../sqlite/schema';

export interface KnownMetric extends Omit<MetricRow, 'direction'> {
  /** Null where no source states one, and where they disagree. */
  direction: Direction | null;
  /** Sources disagree on its direction, as two benchmarks may that each have a `score`. */
  mixed: boolean;
}

/** What sources have said about these metrics, or about all. */
export async function readMetrics(db: Reader, ids?: readonly string[]): Promise<Map<string, KnownMetric>> {
  const rows = await db.all(rowsOf(metrics, ids && sql`where ${metrics.id} in ${db.list(ids)}`));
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
    const learned = {
      kind: sql`coalesce(${metrics.kind}, ${kind})`,
      description: sql`coalesce(${metrics.description}, ${description})`,
      direction: sql`case when ${metrics.direction} <> ${direction} then 'mixed' else coalesce(${metrics.direction}, ${direction}) end`,
    };
    await tx.run(update(metrics, learned, sql`${metrics.id} = ${id}`));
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
  const rows = await db.all(
    select(pick(metricSets, 'key', 'metrics'), sql`from ${metricSets} where ${metricSets.key} in ${db.list(keys)}`),
  );
  return new Map(rows.map((row) => [row.key, JSON.parse(row.metrics)]));
}

/** The datasets and metrics that some counted run has. */
export async function readRecordedNames(db: Reader): Promise<{ datasets: string[]; metrics: string[] }> {
  const rows = await readLiveMetricSets(db);
  return {
    datasets: [...new Set(rows.map((row) => row.dataset))].sort(byText),
    metrics: [...new Set(rows.flatMap((row): string[] => JSON.parse(row.metrics)))].sort(byText),
  };
}

export function readMetricSetRow(db: Reader, key: number): Promise<MetricSetRow | undefined> {
  return db.get(rowsOf(metricSets, sql`where ${metricSets.key} = ${key}`));
}

export async function eraseUnusedMetricSets(tx: Writer): Promise<void> {
  await tx.run(
    sql`delete from ${metricSets} where ${metricSets.key} not in (select distinct ${runs.metric_set_key} from ${runs})`,
  );
}

/** The sets that some counted run has. */
export function readLiveMetricSets(db: Reader): Promise<MetricSetRow[]> {
  return db.all(
    rowsOf(
      metricSets,
      sql`where exists (
        select 1 from ${runs}
        where ${runs.counted} = 1 and ${runs.repeated} in (0, 1) and ${runs.metric_set_key} = ${metricSets.key})`,
    ),
  );
}
