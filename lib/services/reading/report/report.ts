import type { Reader } from '@/db/executor';
import { groupBy } from '@/lib/domain/group-by';
import type { Json, JsonObject, ReportedValue, RunRecord, Snapshot } from '@/lib/domain/records';
import { redactJson } from '@/lib/domain/redact';
import { recordOfRun } from '@/lib/services/figures/stored';
import type { SubsetValue } from '@/lib/services/figures/types';
import { sourceOfRescore } from '../judges/same-outputs';
import { taskState } from '../task/find';
import { type OpenMetric, type OpenRun, type OpenTask, openTask } from '../task/open-task';
import { judgesOf } from './judges';
import type { Coverage, Report, ReportMetric, ReportSnapshot } from './types';

function metricEntries(
  dataset: string,
  { reading, summary, detail }: OpenMetric,
  reported: ReportedValue[] = [],
): ReportMetric[] {
  const stderrs = new Map(reported.map(({ subset, stderr }) => [subset ?? '', stderr]));
  const { id, name, variant, plugin, kind, better, aggregation, description } = reading;
  const identity = { id, name, variant, dataset, subset: null, plugin, kind, direction: better, aggregation };
  const [errorsAs0 = null, errorsAs1 = null] = detail.with_errors ?? [];
  const own: ReportMetric = {
    ...identity,
    value: summary.value,
    n: summary.n,
    ci: summary.ci_low === null ? null : [summary.ci_low, summary.ci_high!],
    stderr: stderrs.get('') ?? null,
    description,
    reported: detail.reported ?? false,
    usable: summary.usable === 1,
    scale: summary.scale,
    fraction: summary.usable && detail.ones !== undefined && !detail.uneven ? [detail.ones, detail.scored] : null,
    value_errors_as_wrong: better === 'higher' ? errorsAs0 : better === 'lower' ? errorsAs1 : null,
    note: detail.note ?? null,
  };
  const subsets: SubsetValue[] = JSON.parse(summary.subsets ?? '[]');
  return [
    own,
    ...subsets.map(({ parent, ...figure }) => ({
      ...identity,
      ...figure,
      stderr: stderrs.get(figure.subset) ?? null,
      parent_subset: parent,
    })),
  ];
}

function coverageOf({ run, primary }: OpenRun, { cluster }: RunRecord): Coverage {
  const { dataset, total, planned, recorded, errored, samples } = run;
  return {
    ...{ dataset, total, planned, recorded, errored },
    missing: planned === null ? null : Math.max(0, planned - recorded),
    samples,
    finished: run.finished === 1,
    limited: run.limited === 1,
    custom_prompt: run.custom_prompt === 1,
    cluster: cluster ?? null,
    primary_metric: primary,
  };
}

/** It is redacted again, for a report that was stored under earlier rules. */
function snapshotOf({ record, runs }: OpenTask): ReportSnapshot {
  const { model, model_revision, framework_version, prompt, plugins, engine_args, framework, datasets, ...other } =
    redactJson((record.snapshot ?? {}) as JsonObject) as Snapshot;
  const used = runs.flatMap((run) => [...run.metrics.values()].flatMap(({ reading }) => reading.plugin ?? []));
  return {
    model: model ?? null,
    model_revision: model_revision ?? null,
    framework: record.framework ?? (typeof framework === 'string' ? framework : null),
    framework_version: framework_version ?? null,
    datasets: runs.map(({ run }) => ({
      name: run.dataset,
      revision: run.revision,
      settings: redactJson(JSON.parse(run.settings)),
      ...(run.test !== null && { test: JSON.parse(run.test) }),
    })),
    prompt: prompt ?? null,
    plugins: plugins ?? [...new Set(used)],
    engine_args: engine_args ?? null,
    ...(datasets !== undefined && { stated_datasets: datasets }),
    ...(other as Record<string, Json>),
  };
}

export async function reportOf(db: Reader, opened: OpenTask): Promise<Report> {
  const { task, record, runs } = opened;
  const metrics = runs.flatMap(({ run, metrics }) => {
    const reported = groupBy(recordOfRun(record, run.dataset).reported ?? [], ({ metric }) => metric);
    return [...metrics].flatMap(([id, metric]) => metricEntries(run.dataset, metric, reported.get(id)));
  });
  const judges = judgesOf(opened, metrics);
  const notes = [...(record.notes ?? [])];
  if (judges.some((judge) => judge.counts_unparsed && judge.parse_success_rate !== 1)) {
    notes.push("The framework's reported value counts the judge's unparsed verdicts as wrong, not as missing.");
  }
  return {
    report_id: task.id,
    task_id: task.id,
    ...taskState(task),
    origin: task.origin,
    rescore_of: (await sourceOfRescore(db, record.rescore_of))?.id ?? null,
    step: record.step ?? null,
    snapshot: snapshotOf(opened),
    coverage: runs.map((open) => coverageOf(open, recordOfRun(record, open.run.dataset))),
    metrics,
    judge: judges[0] ? { ...judges[0], ...(judges.length > 1 && { panel: judges }) } : null,
    notes,
  };
}

export async function getReport(db: Reader, id: string): Promise<Report> {
  return reportOf(db, await openTask(db, id));
}
