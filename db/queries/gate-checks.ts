import { sql } from 'drizzle-orm';
import type { Reader, Writer } from '../executor';
import type { RunRow } from '../rows';
import { gateCheckReports, gateChecks } from '../sqlite/schema';
import type { Bounds } from './arm-counts';

export type GateCheckRow = typeof gateChecks.$inferSelect;

/** `reportIds` are all that the check rests on. */
export async function writeGateCheck(tx: Writer, row: GateCheckRow, reportIds: readonly string[]): Promise<void> {
  await tx.insert(gateChecks, [row]);
  await tx.insert(
    gateCheckReports,
    [...new Set(reportIds)].map((report_id) => ({ report_id, check_key: row.key })),
  );
}

const checkedWithin = ({ start, end }: Bounds) =>
  sql`checked_at >= ${start ?? Number.MIN_SAFE_INTEGER} and checked_at < ${end ?? Number.MAX_SAFE_INTEGER}`;

/** Newest first. */
export function readGateChecks(
  db: Reader,
  gateId: string,
  bounds: Bounds,
  limit: number,
  offset = 0,
): Promise<GateCheckRow[]> {
  return db.all(sql`
    select * from gate_checks where gate_id = ${gateId} and ${checkedWithin(bounds)}
    order by key desc limit ${limit} offset ${offset}`);
}

export function readLatestCheckOfEachGate(db: Reader, reportId: string): Promise<GateCheckRow[]> {
  return db.all(sql`
    select * from gate_checks
    where key in (select max(key) from gate_checks where report_id = ${reportId} group by gate_id) order by key desc`);
}

/** For each gate that was ever checked, or for one. */
export function countGateChecks(db: Reader, bounds: Bounds, gateId?: string) {
  return db.all<{ gate_id: string; checks: number; passed: number }>(sql`
    select gate_id, count(case when ${checkedWithin(bounds)} then 1 end) as checks,
      count(case when passed = 1 and ${checkedWithin(bounds)} then 1 end) as passed
    from gate_checks ${gateId === undefined ? sql`` : sql`where gate_id = ${gateId}`} group by gate_id`);
}

/** The newest completed tasks that have every one of these datasets. */
export function readTasksToCheck(db: Reader, datasets: readonly string[], limit: number) {
  return db.all<{ id: string; system: string }>(sql`
    select tasks.id, tasks.system from runs one join tasks on tasks.key = one.task_key
    where one.dataset = ${datasets[0]} and one.counted = 1 and tasks.status = 'completed'
      and (select count(*) from runs where task_key = tasks.key and dataset in ${db.list(datasets)}) = ${datasets.length}
    order by one.started_at desc limit ${limit}`);
}

/**
 * The largest finished run on the same dataset, revision and framework. One that was superseded still shows the
 * dataset's size; an archived one does not. A run that states its own plan gives way only to a stated full size.
 */
export function readLargestRun(db: Reader, { dataset, revision, framework, planned }: RunRow) {
  return db.get<{ task_id: string; size: number }>(sql`
    select task_id, coalesce(total, case when planned > recorded then planned else recorded end) as size from runs
    where dataset = ${dataset} and finished = 1 ${planned === null ? sql`` : sql`and total is not null`}
      and (counted = 1 or exists (select 1 from tasks where tasks.key = runs.task_key and archived = 0))
      and coalesce(revision, '') = ${revision ?? ''} and coalesce(framework, '') = ${framework ?? ''}
    order by size desc, task_id limit 1`);
}
