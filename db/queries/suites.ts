import { sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import { type Bounds, pick, select, within } from '../sql';
import { runs } from '../sqlite/schema';

/** Which system finished a run on which of these datasets. */
export function readSystemsOnDatasets(db: Reader, datasets: readonly string[], bounds: Bounds) {
  return db.all(
    select(
      pick(runs, 'system', 'dataset'),
      sql`from ${runs} where ${runs.dataset} in ${db.list(datasets)} and ${runs.counted} = 1 and ${runs.finished} = 1
        and ${within(runs.started_at, bounds)} group by ${runs.dataset}, ${runs.system}`,
    ),
    'bulk',
  );
}
