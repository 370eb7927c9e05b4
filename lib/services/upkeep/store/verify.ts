import type { Reader } from '@/db/executor';
import { readRuns } from '@/db/queries/runs';
import { readRunRules } from '@/db/queries/systems';
import { eachTask, readRecord } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { isProblem, messageOf } from '@/lib/domain/errors';
import type { RunRules } from '@/lib/domain/systems';
import { taskDigest } from '@/lib/packing/digest';
import { taskColumns } from '@/lib/services/figures/rows';
import { requireTask } from '@/lib/services/reading/task/find';
import { requireAgreement, verifyRun } from './verify-run';

export interface Verification {
  ok: boolean;
  /** Sealed reports that were checked. A running task has no digest yet. */
  verified: number;
  faults: { id: string; reason: string }[];
}

async function faultOf(db: Reader, task: TaskRow, rules: RunRules): Promise<string | null> {
  try {
    const record = await readRecord(db, task.key);
    if (!record) return 'its record is missing';
    // Where the record states no time, the task has that of its files or of its push.
    const columns = taskColumns(
      {
        ...record,
        finished_at: record.finished_at ?? task.finished_at,
        started_at: record.started_at ?? task.started_at,
      },
      task.heard_at,
      rules.systems,
    );
    requireAgreement('names, status and times', task, columns);
    const digests = new Map<string, string>();
    for (const run of await readRuns(db, [task.key]))
      digests.set(run.dataset, await verifyRun(db, task, record, run, rules));
    const digest = taskDigest(record, digests);
    return digest === task.digest ? null : `its digest is ${task.digest}, but what is stored gives ${digest}`;
  } catch (error) {
    if (!isProblem(error)) return messageOf(error);
    if (error.code === 'conflict') return 'some of its samples are missing';
    throw error;
  }
}

/** Checks these reports, or all. */
export async function verify(db: Reader, ids: string[] = []): Promise<Verification> {
  const faults: Verification['faults'] = [];
  const rules = await readRunRules(db);
  let verified = 0;
  for await (const task of ids.length > 0 ? await Promise.all(ids.map((id) => requireTask(db, id))) : eachTask(db)) {
    if (task.status === 'running') continue;
    verified++;
    const reason = await faultOf(db, task, rules);
    if (reason) faults.push({ id: task.id, reason });
  }
  return { ok: faults.length === 0, verified, faults };
}
