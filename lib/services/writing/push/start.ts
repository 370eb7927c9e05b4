import type { Db } from '@/db/executor';
import { learnMetricSets } from '@/db/queries/metrics';
import { refreshRepeated } from '@/db/queries/runs';
import { takeKeys } from '@/db/queries/state';
import { readRunRules } from '@/db/queries/systems';
import { readRecord, readTask } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { runs, taskRecords, tasks } from '@/db/sqlite/schema';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { name } from '@/lib/domain/names';
import type { TaskRecord } from '@/lib/domain/records';
import { redactRecord } from '@/lib/domain/redact';
import { isSameRules, type RunRules } from '@/lib/domain/systems';
import { validate } from '@/lib/domain/validate';
import { tooLarge } from '@/lib/importers/parsing/bytes';
import { canonicalJson } from '@/lib/packing/digest';
import { metricSetRow, NOT_FIGURED, runRow, taskColumns } from '@/lib/services/figures/rows';
import { storable } from '../ingest/storable';
import type { Started } from './answers';
import type { StartBody } from './schemas';

function recordOf(body: StartBody): TaskRecord {
  return storable({
    system: body.system,
    framework: body.framework ?? null,
    scoring: body.scoring || (body.rescore_of ? 'rescore' : ''),
    rescore_of: body.rescore_of,
    status: 'running',
    started_at: body.started_at ? Date.parse(body.started_at) : null,
    step: body.step,
    snapshot: body.snapshot ?? {},
    runs: body.datasets.map(({ name: dataset, ...stated }) => ({ dataset, ...stated })),
    judges: [body.judge ?? []].flat(),
  });
}

/** What finishing adds to a record is no part of its start. An older version may have redacted less of it. */
function isSameStart(stored: TaskRecord, given: TaskRecord): boolean {
  const runs = stored.runs.map((run) => ({ ...run, reported: undefined }));
  return (
    canonicalJson(redactRecord({ ...stored, runs, status: 'running', finished_at: null })) === canonicalJson(given)
  );
}

/** Every run repeats the settings in the snapshot, and the judges. */
function checkSize({ runs, snapshot, judges }: TaskRecord): void {
  if (runs.length > LIMITS.datasetsPerPush)
    throw new Problem('too_large', `A pushed task has more than the limit of ${LIMITS.datasetsPerPush} datasets.`);
  if (runs.length * JSON.stringify([snapshot, judges]).length > LIMITS.settingsBytes)
    throw tooLarge('The snapshot, counted once for each dataset,', LIMITS.settingsBytes);
}

/** With no keys yet. They take a while to make for a large task, so they are made before the store is locked. */
function rowsOf(id: string, record: TaskRecord, rules: RunRules) {
  const task: TaskRow = {
    ...taskColumns(record, Date.now(), rules.systems),
    ...{ key: 0, id, source_key: null, origin: 'push', digest: null, archived: 0, superseded_by: null },
  };
  const sets = record.runs.map((run) => metricSetRow(record, run.dataset, []));
  const rows = record.runs.map((run, at) =>
    runRow(task, record, run, { ...NOT_FIGURED, samples: 0, key: 0, metric_set_key: sets[at]!.key }, rules),
  );
  return { task, sets, rows };
}

export async function startTask(db: Db, id: string, body: StartBody): Promise<Started> {
  validate(name, id, 'the task id');
  const record = recordOf(body);
  checkSize(record);
  const ahead = await readRunRules(db);
  const planned = rowsOf(id, record, ahead);
  return db.write(async (tx) => {
    const stored = await readTask(tx, id);
    if (stored) {
      if (stored.origin !== 'push' || !isSameStart((await readRecord(tx, stored.key))!, record)) {
        throw new Problem('conflict', `Task ${id} exists with another configuration. Choose a new id.`);
      }
      return { task_id: id, report_id: id, status: stored.status, created: false };
    }
    if (record.rescore_of && !(await readTask(tx, record.rescore_of))) {
      throw new Problem('invalid', `rescore_of: there is no task ${record.rescore_of}`, { field: 'rescore_of' });
    }
    const key = await takeKeys(tx, 1 + record.runs.length);
    const rules = await readRunRules(tx);
    const { task, sets, rows: unkeyed } = isSameRules(rules, ahead) ? planned : rowsOf(id, record, rules);
    const rows = unkeyed.map((run, at) => ({ ...run, key: key + 1 + at, task_key: key }));
    await learnMetricSets(tx, sets);
    await tx.insert(tasks, [{ ...task, key }]);
    await tx.insert(taskRecords, [{ task_key: key, record: JSON.stringify(record) }]);
    await tx.insert(runs, rows);
    await refreshRepeated(tx, rows);
    return { task_id: id, report_id: id, status: 'running', created: true };
  });
}
