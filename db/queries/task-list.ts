import { count, type SQL, sql } from 'drizzle-orm';
import type { TaskStatus } from '@/lib/domain/records';
import type { Reader } from '../executor';
import type { TaskRow } from '../rows';
import { rowsOf, select } from '../sql';
import { metricSets, runs, tasks } from '../sqlite/schema';

export interface TaskFilter {
  /** Each must occur in the id, system, framework, scoring or a dataset. */
  words?: string[];
  status?: TaskStatus;
  systems?: string[];
  /** The name in the record, where the project shows another. */
  recorded?: string;
  framework?: string;
  dataset?: string;
  archived?: boolean;
  /** Epoch milliseconds, as in a period. */
  start?: number | null;
  end?: number | null;
}

const SEARCHED = sql`${tasks.id} || ' ' || ${tasks.system} || ' ' || coalesce(${tasks.recorded_system}, '') || ' ' || ${tasks.scoring} || ' ' || coalesce(${tasks.framework}, '')`;

function conditions(db: Reader, filter: TaskFilter): SQL {
  const { words = [], status, systems, recorded, framework, dataset, archived, start, end } = filter;
  const hasRun = (condition: SQL) => sql`${tasks.key} in (select ${runs.task_key} from ${runs} where ${condition})`;
  // Nearly every task is unarchived, so `+ 0` keeps SQLite off that index where another narrows the search more.
  const narrow = !archived && (systems || dataset || (status && status !== 'completed'));
  const all = [
    sql`${tasks.archived} ${narrow ? sql`+ 0` : sql``} = ${Number(archived ?? false)}`,
    status && sql`${tasks.status} = ${status}`,
    systems && sql`${tasks.system} in ${db.list(systems)}`,
    recorded && sql`${tasks.recorded_system} = ${recorded}`,
    framework && sql`${tasks.framework} = ${framework}`,
    dataset && hasRun(sql`${runs.dataset} = ${dataset}`),
    typeof start === 'number' && sql`${tasks.started_at} >= ${start}`,
    typeof end === 'number' && sql`${tasks.started_at} < ${end}`,
    ...words.map((word) => {
      const pattern = `%${word.replace(/[!%_]/g, '!$&').replace(/[A-Z]/g, (letter) => letter.toLowerCase())}%`;
      const matches = (column: SQL) => sql`lower(${column}) like ${pattern} escape '!'`;
      const inDataset = hasRun(
        sql`${runs.dataset} in (select ${metricSets.dataset} from ${metricSets} where ${matches(sql`${metricSets.dataset}`)})`,
      );
      return sql`(${matches(SEARCHED)} or ${inDataset})`;
    }),
  ];
  return sql.join(
    all.filter((condition) => typeof condition === 'object'),
    sql` and `,
  );
}

/** Newest first. */
export function readTaskList(db: Reader, filter: TaskFilter, offset: number, limit: number): Promise<TaskRow[]> {
  return db.all(
    rowsOf(
      tasks,
      sql`where ${conditions(db, filter)} order by ${tasks.started_at} desc, ${tasks.id} desc limit ${limit} offset ${offset}`,
    ),
  );
}

export async function countTasks(db: Reader, filter: TaskFilter): Promise<number> {
  return (await db.get(select({ count: count() }, sql`from ${tasks} where ${conditions(db, filter)}`)))!.count;
}

/** The latest earlier task of the same system and scoring that counts and has one of these datasets. */
export function readPreviousTask(db: Reader, task: TaskRow, datasets: readonly string[]) {
  return db.get(
    select(
      { id: tasks.id, dataset: runs.dataset },
      sql`from ${tasks} cross join ${runs}
      where ${tasks.system} = ${task.system} and ${tasks.scoring} = ${task.scoring} and ${runs.task_key} = ${tasks.key}
        and ${runs.counted} = 1 and ${runs.dataset} in ${db.list(datasets)}
        and (${tasks.started_at} < ${task.started_at}
          or (${tasks.started_at} = ${task.started_at} and ${tasks.key} < ${task.key}))
      order by ${tasks.started_at} desc, ${tasks.key} desc, ${runs.key} limit 1`,
    ),
  );
}

/** When the first and the last counted task started; null with none. */
export async function readResultSpan(db: Reader): Promise<{ first: number; last: number } | null> {
  const edge = (order: SQL) => sql<number | null>`(
    select ${tasks.started_at} from ${tasks} where ${tasks.archived} = 0 and ${tasks.superseded_by} is null
    order by ${tasks.started_at} ${order} limit 1)`;
  const { first, last } = (await db.get(select({ first: edge(sql`asc`), last: edge(sql`desc`) }, sql``)))!;
  return first === null || last === null ? null : { first, last };
}
