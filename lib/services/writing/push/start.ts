import type { Db } from '@/db/executor';
import { learnMetricSets } from '@/db/queries/metrics';
import { refreshRepeated } from '@/db/queries/runs';
import { takeKeys } from '@/db/queries/state';
import { readRunRules } from '@/db/queries/systems';
import { readRecord, readTask } from '@/db/queries/tasks';
import type { TaskRow } from '@/db/rows';
import { runs, taskRecords, tasks } from '@/db/sqlite/schema';
import { Problem } from '@/lib/domain/errors';
import { name } from '@/lib/domain/names';
import type { TaskRecord } from '@/lib/domain/records';
import { redactRecord } from '@/lib/domain/redact';
import { validate } from '@/lib/domain/validate';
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

export async function startTask(db: Db, id: string, body: StartBody): Promise<Started> {
  validate(name, id, 'the task id');
  const record = recordOf(body);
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
    const task: TaskRow = {
      ...taskColumns(record, Date.now(), rules.systems),
      ...{ key, id, source_key: null, origin: 'push', digest: null, archived: 0, superseded_by: null },
    };
    const sets = record.runs.map((run) => metricSetRow(record, run.dataset, []));
    const rows = record.runs.map((run, at) =>
      runRow(
        task,
        record,
        run,
        { ...NOT_FIGURED, samples: 0, key: key + 1 + at, metric_set_key: sets[at]!.key },
        rules,
      ),
    );
    await learnMetricSets(tx, sets);
    await tx.insert(tasks, [task]);
    await tx.insert(taskRecords, [{ task_key: key, record: JSON.stringify(record) }]);
    await tx.insert(runs, rows);
    await refreshRepeated(tx, rows);
    return { task_id: id, report_id: id, status: 'running', created: true };
  });
}
