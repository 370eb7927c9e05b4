import { sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import type { Reader, Writer } from '../executor';
import type { RunRow } from '../rows';
import { type Bounds, rowsOf, select, within } from '../sql';
import { gateCheckReports, gateChecks, runs, tasks } from '../sqlite/schema';

export type GateCheckRow = typeof gateChecks.$inferSelect;

/** `reportIds` are all that the check rests on. */
export async function writeGateCheck(tx: Writer, row: GateCheckRow, reportIds: readonly string[]): Promise<void> {
  await tx.insert(gateChecks, [row]);
  await tx.insert(
    gateCheckReports,
    [...new Set(reportIds)].map((report_id) => ({ report_id, check_key: row.key })),
  );
}

const { key, gate_id, report_id, passed, checked_at } = gateChecks;

/** Newest first. */
export function readGateChecks(db: Reader, gateId: string, bounds: Bounds, limit: number, offset = 0) {
  return db.all(
    rowsOf(
      gateChecks,
      sql`where ${gate_id} = ${gateId} and ${within(checked_at, bounds)}
      order by ${key} desc limit ${limit} offset ${offset}`,
    ),
  );
}

export function readLatestCheckOfEachGate(db: Reader, reportId: string): Promise<GateCheckRow[]> {
  const latest = sql`select max(${key}) from ${gateChecks} where ${report_id} = ${reportId} group by ${gate_id}`;
  return db.all(rowsOf(gateChecks, sql`where ${key} in (${latest}) order by ${key} desc`));
}

/** For each gate that was ever checked, or for one. */
export function countGateChecks(db: Reader, bounds: Bounds, gateId?: string) {
  const counts = {
    checks: sql<number>`count(case when ${within(checked_at, bounds)} then 1 end)`,
    passed: sql<number>`count(case when ${passed} = 1 and ${within(checked_at, bounds)} then 1 end)`,
  };
  const which = gateId === undefined ? sql`` : sql`where ${gate_id} = ${gateId}`;
  return db.all(select({ gate_id, ...counts }, sql`from ${gateChecks} ${which} group by ${gate_id}`));
}

/** The newest completed tasks that have every one of these datasets. */
export function readTasksToCheck(db: Reader, datasets: readonly string[], limit: number) {
  const one = alias(runs, 'one');
  const named = sql`from ${runs} where ${runs.task_key} = ${tasks.key} and ${runs.dataset} in ${db.list(datasets)}`;
  return db.all(
    select(
      { id: tasks.id, system: tasks.system },
      sql`from ${runs} ${one} join ${tasks} on ${tasks.key} = ${one.task_key}
      where ${one.dataset} = ${datasets[0]} and ${one.counted} = 1 and ${tasks.status} = 'completed'
        and (select count(*) ${named}) = ${datasets.length}
      order by ${one.started_at} desc limit ${limit}`,
    ),
  );
}

/**
 * The largest finished run on the same dataset, revision and framework. One that was superseded still shows the
 * dataset's size; an archived one does not. A run that states its own plan gives way only to a stated full size.
 */
export function readLargestRun(db: Reader, { dataset, revision, framework, planned }: RunRow) {
  const size = sql<number>`coalesce(${runs.total},
    case when ${runs.planned} > ${runs.recorded} then ${runs.planned} else ${runs.recorded} end)`;
  const isUnarchived = sql`exists (select 1 from ${tasks} where ${tasks.key} = ${runs.task_key} and ${tasks.archived} = 0)`;
  return db.get(
    select(
      { task_id: runs.task_id, size },
      sql`from ${runs} where ${runs.dataset} = ${dataset} and ${runs.finished} = 1
        ${planned === null ? sql`` : sql`and ${runs.total} is not null`} and (${runs.counted} = 1 or ${isUnarchived})
        and coalesce(${runs.revision}, '') = ${revision ?? ''} and coalesce(${runs.framework}, '') = ${framework ?? ''}
      order by size desc, ${runs.task_id} limit 1`,
    ),
  );
}
