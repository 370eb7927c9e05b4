/** The rows that lists and rankings read, made from a task's record. */
import { hash } from 'node:crypto';
import type { MetricRow, MetricSetRow, RunRow, TaskRow } from '@/db/rows';
import { type JudgedMetrics, judgesOn, settingsOf, UNNAMED_JUDGE } from '@/lib/domain/arm';
import { parseMetricId } from '@/lib/domain/metric-id';
import type { JsonObject, JudgeRecord, RunRecord, TaskRecord } from '@/lib/domain/records';
import { withoutIgnored } from '@/lib/domain/settings';
import type { RunRules, Systems } from '@/lib/domain/systems';
import { canonicalJson, contentKey } from '@/lib/packing/digest';
import { nameColumns, statedInName } from './naming';

function judgeLabel({ model, rubric }: JudgeRecord): string {
  return `${model ?? UNNAMED_JUDGE}${rubric ? ` (rubric ${hash('sha256', rubric).slice(0, 6)})` : ''}`;
}

function isFinished(record: TaskRecord, run: RunRecord): boolean {
  return run.finished ?? record.status === 'completed';
}

/** The metrics that the record describes come first, in its order. */
export function metricSetRow(record: TaskRecord, dataset: string, ids: readonly string[]): MetricSetRow {
  const present = new Set(ids);
  const described = (record.metrics ?? []).map(({ id }) => id).filter((id) => present.has(id));
  const metrics = JSON.stringify([...new Set([...described, ...ids])]);
  const set = { dataset, framework: record.framework, rescored: Number(Boolean(record.scoring)), metrics };
  return { key: contentKey(JSON.stringify(set)), ...set };
}

export function metricRows(record: TaskRecord, ids: Iterable<string>): MetricRow[] {
  const described = new Map(record.metrics?.map((metric) => [metric.id, metric]));
  const judged = new Set(record.judges?.flatMap((judge) => judge.metrics));
  return [...new Set(ids)].map((id) => {
    const { name, framework, variant, kind, direction, aggregation, description } =
      described.get(id) ?? parseMetricId(id);
    return {
      ...{ id, name, framework, variant },
      kind: kind ?? (judged.has(id) ? 'llm_judge' : null),
      direction: direction ?? null,
      aggregation: aggregation ?? 'mean',
      description: description ?? null,
    };
  });
}

type Contents = Pick<
  RunRow,
  'key' | 'samples' | 'recorded' | 'errored' | 'item_set_key' | 'metric_set_key' | 'broken' | 'cost_estimated'
>;

/** What a run does not have while its samples are being pushed. */
export const NOT_FIGURED = { recorded: null, errored: null, item_set_key: null, broken: null, cost_estimated: 0 };

/** A run's own settings, and those in the recorded name of a system that the project calls otherwise. */
export function armSettings(record: TaskRecord, run: RunRecord, systems: Systems): JsonObject {
  const { step, version } = statedInName(systems, record.system);
  const settings = settingsOf({ ...record, step: record.step ?? step }, run);
  return version === undefined ? settings : { ...settings, named_version: version };
}

export function runRow(
  task: TaskRow,
  record: TaskRecord,
  run: RunRecord,
  contents: Contents,
  { ignored, systems }: RunRules,
): RunRow {
  const judged: JudgedMetrics = Object.create(null);
  const judges = judgesOn(record.judges, run.dataset);
  for (const judge of judges) {
    for (const metric of judge.metrics) {
      const other = judged[metric];
      judged[metric] = {
        judge: other ? `${other.judge}, ${judgeLabel(judge)}` : judgeLabel(judge),
        validated: (other?.validated ?? true) && (judge.validated ?? false),
      };
    }
  }
  const arm = {
    system: task.system,
    dataset: run.dataset,
    revision: run.revision ?? null,
    framework: task.framework,
    scoring: task.scoring,
    judge: [...new Set(judges.map(judgeLabel))].sort().join(', '),
    settings: canonicalJson(withoutIgnored(armSettings(record, run, systems), ignored)),
  };
  const stated = canonicalJson(withoutIgnored(run.test ?? {}, ignored));
  const test = stated === '{}' ? null : stated;
  return {
    ...arm,
    ...contents,
    test,
    arm_key: contentKey(JSON.stringify({ ...arm, test: test ?? undefined })),
    task_key: task.key,
    task_id: task.id,
    started_at: task.started_at,
    counted: Number(!task.archived && task.superseded_by === null),
    repeated: 0,
    finished: Number(isFinished(record, run)),
    limited: Number(run.limited || (run.planned ?? Infinity) < (run.total ?? 0)),
    custom_prompt: Number(run.custom_prompt ?? false),
    total: run.total ?? null,
    planned: run.planned ?? null,
    primary_metric: run.primary_metric ?? null,
    judged_metrics: judges.length > 0 ? JSON.stringify(judged) : null,
  };
}

/** What a task's row takes from its record. `heardAt` dates it where the record states no time. */
export function taskColumns(record: TaskRecord, heardAt: number, systems: Systems = new Map()) {
  return {
    ...nameColumns(systems, record.system),
    framework: record.framework,
    scoring: record.scoring ?? '',
    status: record.status,
    started_at: Math.round(record.started_at ?? record.finished_at ?? heardAt),
    finished_at: record.finished_at == null ? null : Math.round(record.finished_at),
    heard_at: Math.round(heardAt),
  };
}
