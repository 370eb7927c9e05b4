/** Where people's labels of judged samples are. */
import { count, sql } from 'drizzle-orm';
import type { Reader } from '../executor';
import { pick, rowsOf, select } from '../sql';
import { reviews, runs } from '../sqlite/schema';

/** How many reviews each counted run has had on each metric. The join starts from the reviews, which are few. */
export function countReviewsByMetric(db: Reader) {
  return db.all(
    select(
      { run_key: runs.key, task_key: runs.task_key, metric: sql<string>`${reviews.metric}`, marks: count() },
      sql`from ${reviews} cross join ${runs}
      where ${runs.task_key} = ${reviews.task_key} and ${runs.dataset} || '' = ${reviews.dataset}
        and ${runs.counted} + 0 = 1 and ${reviews.metric} is not null
      group by ${runs.key}, ${runs.task_key}, ${reviews.metric}`,
    ),
  );
}

const inSets = (db: Reader, keys: readonly number[]) =>
  sql`where ${runs.counted} = 1 and ${runs.repeated} in (0, 1) and ${runs.metric_set_key} in ${db.list(keys)}`;

export function readRunsOfMetricSets(db: Reader, keys: readonly number[]) {
  return db.all(rowsOf(runs, sql`${inSets(db, keys)} order by ${runs.key}`));
}

/** The judges behind the counted runs of these metric sets, each once. */
export function readJudgesOfMetricSets(db: Reader, keys: readonly number[]) {
  return db.all(
    select(
      pick(runs, 'metric_set_key', 'dataset', 'judged_metrics'),
      sql`from ${runs} ${inSets(db, keys)} group by ${runs.metric_set_key}, ${runs.dataset}, ${runs.judged_metrics}`,
    ),
  );
}

/** The counted runs on a dataset that are a later scoring. */
export function readRescoredRuns(db: Reader, dataset: string) {
  return db.all(
    rowsOf(
      runs,
      sql`where ${runs.dataset} = ${dataset} and ${runs.counted} = 1 and ${runs.scoring} <> '' order by ${runs.key}`,
    ),
  );
}
