/** What the counted runs on some datasets hold, for checking a goal against them. */
import { sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import { pick, select } from '../sql';
import { runMetrics, runs } from '../sqlite/schema';

const onDatasets = (db: Reader, datasets: readonly string[]) =>
  sql`${runs.counted} = 1 and ${runs.dataset} in ${db.list(datasets)}`;

export async function readSystemsOn(db: Reader, datasets: readonly string[]): Promise<string[]> {
  const rows = await db.all(
    select(pick(runs, 'system'), sql`from ${runs} where ${onDatasets(db, datasets)} group by ${runs.system}`),
  );
  return rows.map((row) => row.system).sort();
}

/** The value furthest from 0, without its sign. Null where there is none. */
export async function readLargestValue(db: Reader, datasets: readonly string[], metric: string) {
  const row = await db.get(
    select(
      { largest: sql<number | null>`max(abs(${runMetrics.value}))` },
      sql`from ${runs} join ${runMetrics} on ${runMetrics.run_key} = ${runs.key}
        where ${onDatasets(db, datasets)} and ${runMetrics.metric} = ${metric}`,
    ),
  );
  return row!.largest;
}
