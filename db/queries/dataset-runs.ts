import { sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import { type Bounds, pick, select, within } from '../sql';
import { runs, tasks } from '../sqlite/schema';

/** The settings that were ever used on a dataset, in the order of their first use. */
export function readSettingsUsed(db: Reader, dataset: string) {
  return db.all(
    select(
      pick(runs, 'settings'),
      sql`from ${runs} where ${runs.dataset} = ${dataset} and ${runs.counted} = 1
      group by ${runs.settings} order by min(${runs.started_at}), min(${runs.key})`,
    ),
  );
}

export async function readSystemNames(db: Reader): Promise<string[]> {
  const rows = await db.all(select(pick(tasks, 'system'), sql`from ${tasks} group by ${tasks.system}`));
  return rows.map(({ system }) => system);
}

export async function readDatasetsOfSystems(db: Reader, systems: string[], bounds: Bounds): Promise<Set<string>> {
  const rows = await db.all(
    select(
      pick(runs, 'dataset'),
      sql`from ${runs} where ${runs.system} in ${db.list(systems)} and ${runs.counted} = 1
        and ${within(runs.started_at, bounds)} group by ${runs.dataset}`,
    ),
  );
  return new Set(rows.map(({ dataset }) => dataset));
}
