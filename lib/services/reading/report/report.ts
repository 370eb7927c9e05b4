import type { Reader } from '@/db/executor';
import type { Json, JsonObject, Snapshot } from '@/lib/domain/records';
import { redactJson } from '@/lib/domain/redact';
import { sourceOfRescore } from '../judges/same-outputs';
import { taskState } from '../task/find';
import { type OpenMetric, type OpenRun, type OpenTask, openTask } from '../task/open-task';
import { withSubsetValues } from '../task/subset-values';
import { judgesOf } from './judges';
import type { Coverage, Report, ReportMetric, ReportSnapshot } from './types';

const PIECE_ENTRIES = 1000;

function identityOf(dataset: string, { reading }: OpenMetric) {
  const { id, name, variant, plugin, kind, better, aggregation } = reading;
  return { id, name, variant, dataset, subset: null, plugin, kind, direction: better, aggregation };
}

/** Gives the standard error that the source states for a metric on a subset, or on the dataset. */
function statedErrors({ record }: OpenRun) {
  const stated = (record.reported ?? []).filter(({ stderr }) => stderr != null);
  const errors = new Map(stated.map(({ metric, subset, stderr }) => [`${metric}\n${subset ?? ''}`, stderr]));
  return (metric: string, subset = '') => (errors.size > 0 ? (errors.get(`${metric}\n${subset}`) ?? null) : null);
}

/** The dataset's own value on each metric. */
function ownEntries(open: OpenRun): ReportMetric[] {
  const stderrOf = statedErrors(open);
  return [...open.metrics.values()].map((metric) => {
    const { reading, summary, detail } = metric;
    const { id, better, description } = reading;
    const [errorsAs0 = null, errorsAs1 = null] = detail.with_errors ?? [];
    return Object.assign(identityOf(open.run.dataset, metric), {
      value: summary.value,
      n: summary.n,
      ci: summary.ci_low === null ? null : [summary.ci_low, summary.ci_high!],
      stderr: stderrOf(id),
      description,
      reported: detail.reported ?? false,
      usable: summary.usable === 1,
      scale: summary.scale,
      fraction: summary.usable && detail.ones !== undefined && !detail.uneven ? [detail.ones, detail.scored] : null,
      value_errors_as_wrong: better === 'higher' ? errorsAs0 : better === 'lower' ? errorsAs1 : null,
      note: detail.note ?? null,
    } satisfies Partial<ReportMetric>);
  });
}

/** Every entry of the report's `metrics`, a piece at a time. A metric's subsets follow its own value. */
export async function* allEntries(db: Reader, { runs }: OpenTask): AsyncGenerator<ReportMetric[]> {
  for (const open of runs) {
    const stderrOf = statedErrors(open);
    const own = ownEntries(open).values();
    let piece: ReportMetric[] = [];
    for await (const [metric, subsets] of withSubsetValues(db, open, [...open.metrics.values()])) {
      piece.push(own.next().value!);
      for (const { parent, ...figure } of subsets) {
        const rest = { stderr: stderrOf(metric.reading.id, figure.subset), parent_subset: parent };
        if (piece.push(Object.assign(identityOf(open.run.dataset, metric), figure, rest)) < PIECE_ENTRIES) continue;
        yield piece;
        piece = [];
      }
    }
    if (piece.length > 0) yield piece;
  }
}

function coverageOf({ run, primary, record: { cluster } }: OpenRun): Coverage {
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

/** The report with each dataset's own values, and none of its subsets'. */
export async function outlineOf(db: Reader, opened: OpenTask): Promise<Report> {
  const { task, record, runs } = opened;
  const metrics = runs.flatMap(ownEntries);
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
    coverage: runs.map(coverageOf),
    metrics,
    judge: judges[0] ? { ...judges[0], ...(judges.length > 1 && { panel: judges }) } : null,
    notes,
  };
}

export async function getReport(db: Reader, id: string): Promise<Report> {
  const opened = await openTask(db, id);
  const metrics: ReportMetric[] = [];
  for await (const piece of allEntries(db, opened)) metrics.push(...piece);
  return { ...(await outlineOf(db, opened)), metrics };
}
