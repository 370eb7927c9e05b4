import { Problem } from '@/lib/domain/errors';
import { checkMetricCount } from '@/lib/domain/limits';
import { name } from '@/lib/domain/names';
import type { RunRecord, TaskRecord } from '@/lib/domain/records';
import { redactName, redactRecord } from '@/lib/domain/redact';
import { validate } from '@/lib/domain/validate';
import type { ImportEvent } from '@/lib/importers/format';
import { taskDigest } from '@/lib/packing/digest';
import type { SortedRun } from '@/lib/packing/sorted-run';
import { type DerivedRun, deriveRun } from '@/lib/services/figures/derive-run';
import { shortened } from './admit';
import { StagedRun, type Staging } from './staging';
import { storable } from './storable';

export type TaskEvent = Extract<ImportEvent, { type: 'task' }>;

/** A task that has passed every check, with its digest, and needs only to be published. */
export interface PreparedTask extends Omit<TaskEvent, 'type' | 'task'> {
  digest: string;
  runs: { record: RunRecord; staged: StagedRun; derived: DerivedRun }[];
}

function checkRun(
  sorted: SortedRun,
  staged: StagedRun,
  system: string,
  dataset: string,
  mend = 'Give each item an id of its own in the evaluation, and run it again.',
): void {
  for (const metric of sorted.metrics) validate(name, metric, `the metric name ${shortened(metric)}`);
  for (const [subset] of sorted.itemSet.subsets)
    if (subset) validate(name, subset, `the subset name ${shortened(subset)}`);
  if (!sorted.twice) return;
  const { item, subset, positions } = sorted.twice;
  const rows = staged.rows.flatMap((batch) => [...batch]);
  const where = rows.length === sorted.size ? `rows ${rows[positions[0]]} and ${rows[positions[1]]}: ` : '';
  throw new Problem(
    'invalid',
    `${where}item ${shortened(item)}${subset ? ` of subset ${subset}` : ''} is given twice for ${system} on ${dataset}. ${mend}`,
  );
}

/** An export's reader has checked its records, and a sealed one must stay as it is to keep its digest. */
function recordToStore(given: TaskRecord, { restored }: TaskEvent): TaskRecord {
  if (!restored) return storable(given);
  return restored.digest ? given : redactRecord(given);
}

/** The name under which a task's samples meet its record. */
export const datasetToStore = (given: string, restored: TaskEvent['restored']) =>
  restored?.digest ? given : redactName(given);

export async function prepareTask(
  event: TaskEvent,
  samples: Map<string, StagedRun>,
  staging: Staging,
): Promise<PreparedTask> {
  const listed = new Set(event.record.runs.map((run) => datasetToStore(run.dataset, event.restored)));
  if (listed.size < event.record.runs.length) throw new Problem('invalid', 'a task lists one dataset twice');
  const unlisted = [...samples.keys()].filter((dataset) => !listed.has(dataset)).map((dataset) => ({ dataset }));
  const given: TaskRecord = { ...event.record, runs: [...event.record.runs, ...unlisted] };
  const record = recordToStore(given, event);
  if ('id' in event.identity && !event.restored) validate(name, event.identity.id, 'the task id');

  const runs: PreparedTask['runs'] = [];
  for (const run of record.runs) {
    const staged = samples.get(run.dataset) ?? new StagedRun();
    const sorted = await staging.sorted(staged);
    checkRun(sorted, staged, record.system, run.dataset, event.twiceMend);
    staged.rows = [];
    runs.push({
      record: run,
      staged,
      derived: await deriveRun(run, sorted, staging.lineHashes(staged), (figures) =>
        staging.addFigures(staged, figures),
      ),
    });
  }
  checkMetricCount(new Set(runs.flatMap((run) => run.derived.metrics)).size);
  const digest = taskDigest(record, new Map(runs.map((run) => [run.record.dataset, run.derived.digest])));
  if (event.restored?.digest && event.restored.digest !== digest) {
    throw new Problem(
      'invalid',
      `the task of ${record.system} does not match its digest, so the export was changed or damaged`,
    );
  }
  return { ...event, record, digest, runs };
}
