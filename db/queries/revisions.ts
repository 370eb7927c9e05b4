/** Numbers that change whenever what they stand for does. `db/revising.ts` raises them. */
import { createHash, randomInt } from 'node:crypto';
import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import { insertFrom, pick, select, withTables } from '../sql';
import { revisions, runs, tasks } from '../sqlite/schema';

/** Everything that a view can show. */
export const WHOLE_STORE = 'store';
/** What may bear on any dataset, such as definitions and what is known of metrics. */
export const ALL_DATASETS = 'datasets';
/** A hash, because the row outlives the dataset's tasks, which may be deleted for a secret in its name. */
export const scopeOf = (dataset: string) => `dataset ${createHash('sha256').update(dataset).digest('base64url')}`;

/** Steps are random, so that a store that is put back to a backup does not pass through the same revisions again. */
const LARGEST_STEP = 2 ** 16;

export async function raiseRevisions(tx: Writer, scopes: readonly string[], lane: number): Promise<void> {
  const step = randomInt(1, LARGEST_STEP);
  const fields = { scope: sql`raised`, lane: sql`cast(${lane} as bigint)`, revision: sql`cast(${step} as bigint)` };
  const key = sql`${sql.identifier(revisions.scope.name)}, ${sql.identifier(revisions.lane.name)}`;
  // In order, so that two writers cannot deadlock.
  const rest = sql`from scopes where true order by raised
    on conflict (${key}) do update set ${sql.identifier(revisions.revision.name)} = ${revisions.revision} + ${step}`;
  await tx.run(withTables(sql`scopes (raised) as ${tx.list(scopes)}`, insertFrom(revisions, fields, rest)));
}

export async function readDatasetsOf(db: Reader, runKeys: readonly number[], taskKeys: readonly number[]) {
  if (runKeys.length + taskKeys.length === 0) return [];
  const rows = await db.all(
    select(
      pick(runs, 'dataset'),
      sql`from ${runs} where ${runs.key} in ${db.list(runKeys)}
      union select ${runs.dataset} from ${runs} where ${runs.task_key} in ${db.list(taskKeys)}`,
    ),
  );
  return rows.map(({ dataset }) => dataset);
}

const total = sql<number>`coalesce(sum(${revisions.revision}), 0)`;

/** Only the scopes that have been raised. */
export async function readRevisions(db: Reader, scopes: readonly string[]): Promise<Map<string, number>> {
  const { scope } = revisions;
  const rows = await db.all(
    select({ scope, total }, sql`from ${revisions} where ${scope} in ${db.list(scopes)} group by ${scope}`),
  );
  return new Map(rows.map((row) => [row.scope, row.total]));
}

/** The revision of the whole store, and how many running tasks were last heard from before `silentSince`. */
export async function readStanding(db: Reader, silentSince: number) {
  const silent = sql<number>`(
    select count(*) from ${tasks} where ${tasks.status} = 'running' and ${tasks.heard_at} < ${silentSince})`;
  return (await db.get(select({ total, silent }, sql`from ${revisions} where ${revisions.scope} = ${WHOLE_STORE}`)))!;
}
