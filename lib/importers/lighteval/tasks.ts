/** The entries of a results file, and what makes each the same test and the same arm as another. */
import type { JsonObject, ReportedValue, RunRecord } from '@/lib/domain/records';
import { asCount, asNumber, asObject, asText, compact, member } from '../parsing/json';
import { mergedSettings, pinnedRevision } from '../recording/model-arguments';
import { acrossParts, beside, namedBy, notNamedBy } from '../recording/sections';
import { fingerprint, taskSettings } from '../recording/settings';
import { sumOf } from '../recording/tally';
import { type Measure, measureOf } from './metrics';

const AVERAGE = ':_average';
const OF_TEST = /^(?:hf_(?:repo|subset|filter|data_files)|evaluation_splits|must_remove_duplicate_docs|output_regex)$/;
/** Stated elsewhere, or used only when Inspect runs the task. */
const IDLE =
  /^(?:name|full_name|suite|metrics?|hf_revision|hf_avail_splits|\w+_num_docs|num_fewshots|trust_dataset|frozen|solver|scorer|filter|sample_fields|sample_to_fewshot)$/;
const OF_ENGINE =
  /^(?:model_name|generation_parameters|api_key|concurrent_requests|api_(?:max_retry|retry_\w+)|is_async)$/;

export interface Task {
  /** As the file has it: `suite|name:subset|shots`, without the suite from 0.12. */
  key: string;
  suite: string | null;
  name: string;
  shots: string | null;
  config: JsonObject;
  summary: JsonObject;
  scores: (Measure & { value: number | null; stderr: number | null })[];
}

export function readTasks(document: JsonObject): Task[] {
  return Object.entries(asObject(document.results)).flatMap(([key, figures]) => {
    if (key === 'all') return [];
    const [, suite = null, name = key, shots = null] = /^(?:([^|]+)\|)?([^|]+)\|(\d+)$/.exec(key) ?? [];
    // Until 0.10 a configuration's key has no number of shots.
    const config = asObject(member(document.config_tasks, key) ?? member(document.config_tasks, `${suite}|${name}`));
    const scores = Object.entries(asObject(figures))
      .filter(([metric, value]) => !metric.endsWith('_stderr') && (value === null || typeof value === 'number'))
      .map(([metric, value]) => ({
        ...measureOf(metric, config),
        value: asNumber(value),
        stderr: asNumber(member(figures, `${metric}_stderr`)),
      }));
    const summary = asObject(member(document.summary_tasks, key));
    return scores.length > 0 ? { key, suite, name, shots, config, summary, scores } : [];
  });
}

export const isAverage = (task: Task) => task.name.endsWith(AVERAGE);

export const revisionOf = (general: JsonObject) =>
  pinnedRevision(asObject(general.model_config).revision) ?? pinnedRevision(general.model_sha);

function modelSettings(general: JsonObject): JsonObject {
  const model = asObject(general.model_config);
  const sampling = asObject(model.generation_parameters ?? general.generation_parameters);
  const stated = mergedSettings(compact({ dtype: general.model_dtype }), notNamedBy(model, OF_ENGINE), sampling);
  return compact({ ...stated, revision: revisionOf(general) });
}

function testOf({ config, suite, scores }: Task): JsonObject {
  const scorers = compact(Object.fromEntries(scores.map(({ metric, scorer }) => [metric.name, scorer])));
  const stated = Object.entries(namedBy(config, OF_TEST)).filter(([, value]) => value !== false);
  const test = stated.map(([name, value]) => [name, Array.isArray(value) ? value.join(', ') : value]);
  return taskSettings(compact({ ...Object.fromEntries(test), scorers, suite: config.hf_repo ? null : suite }));
}

function settingsOf({ config, shots, summary }: Task, general: JsonObject): JsonObject {
  // Until 0.10 a chat template or system prompt leaves no trace but this, and a limit changes it too.
  const prompts = general.model_config || general.max_samples ? null : asObject(summary.hashes).hash_full_prompts;
  const own = compact({ ...notNamedBy(notNamedBy(config, IDLE), OF_TEST), num_fewshot: asCount(shots), prompts });
  return beside(modelSettings(general), 'task', taskSettings(own));
}

/** `documents` is the number that its details hold, if they were read. */
export function runOf(task: Task, general: JsonObject, documents: number | undefined): RunRecord {
  const total = asCount(task.config.original_num_docs);
  const n = asCount(task.config.effective_num_docs) ?? documents ?? null;
  const limit = asCount(general.max_samples);
  const limited = Boolean(limit) && (n === null || (total === null ? n >= limit! : n < total));
  return {
    dataset: task.name,
    revision: pinnedRevision(task.config.hf_revision),
    total: total ?? (limited ? null : n),
    planned: n,
    limited,
    custom_prompt: asText(asObject(general.model_config).system_prompt) !== null,
    settings: settingsOf(task, general),
    test: testOf(task),
    primary_metric: task.scores.find(({ value }) => value !== null)?.metric.id,
    reported: task.scores.map(({ metric, value, stderr }) => ({
      ...{ metric: metric.id, value, n, stderr },
      ...(metric.aggregation && { caveat: `lighteval computes it with ${metric.aggregation}, not as a mean.` }),
    })),
  };
}

export function partsOf(average: Task, tasks: Task[]): Task[] {
  const benchmark = average.name.slice(0, -AVERAGE.length);
  return tasks.filter(
    (task) =>
      !isAverage(task) &&
      task.name.split(':')[0] === benchmark &&
      task.suite === average.suite &&
      task.shots === average.shots,
  );
}

/** lighteval states the mean of the parts' standard errors, which is not the error of their mean. */
export function averageRunOf(average: Task, parts: RunRecord[]): RunRecord {
  const across = (section: 'settings' | 'test') => acrossParts(parts.map((part) => [part.dataset, part[section]!]));
  const reported = average.scores.map(({ metric, value }): ReportedValue => {
    const errors = parts.map((part) => part.reported!.find((figure) => figure.metric === metric.id)?.stderr);
    const variance = sumOf(errors.map((error) => error && error ** 2));
    return { metric: metric.id, value, stderr: variance === null ? null : Math.sqrt(variance) / parts.length };
  });
  return {
    dataset: average.name,
    limited: parts.some((part) => part.limited),
    settings: across('settings'),
    test: { ...across('test'), parts: fingerprint(parts.map((part) => [part.dataset, part.revision ?? null]).sort()) },
    primary_metric: reported[0]!.metric,
    reported,
  };
}
