import {
  DIRECTIONS,
  type Direction,
  type JsonObject,
  type JudgeRecord,
  type MetricInfo,
  type ReportedValue,
  type RunRecord,
  type Snapshot,
} from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asText, compact, member } from '../parsing/json';
import { pinnedRevision, shortPath } from '../recording/model-arguments';
import { answerSettings } from '../recording/settings';
import { isMetric, type Totals } from './samples';

const DECIMALS = 6;
const KIND_DIRECTIONS = new Map<unknown, Direction>([
  ['quality', 'higher'],
  ['cost', 'lower'],
  ['speed', 'lower'],
  ['descriptive', 'neutral'],
]);
/** Parameters that describe or price a system. */
const LABELS = /^(?:family|price_tier|usd_per_\w+|declared|model)$/;

const dataOf = (record: JsonObject) => asObject(asObject(record.fingerprint).data);
const deploymentOf = (record: JsonObject) => asObject(asObject(record.fingerprint).deployment);
const modelOf = (record: JsonObject) => asText(deploymentOf(record).model) ?? asText(asObject(record.params).model);
const revisionOf = (record: JsonObject) => pinnedRevision(asObject(deploymentOf(record).weights).revision);

export function directionOf(stated: unknown): Direction | undefined {
  return DIRECTIONS.find((direction) => direction === stated);
}

/** The summary is rounded, so it stands only for the metrics that the rows do not give. */
function reportedValues(record: JsonObject, totals: Totals): ReportedValue[] {
  const scores = asObject(record.scores);
  const items = asCount(record.n_items);
  const rows = Math.max(0, ...[...totals.values()].map(({ count }) => count));
  return Object.entries(scores).flatMap(([metric, stated]) => {
    const total = totals.get(metric);
    const value = asNumber(stated);
    if (!isMetric(metric) || (!total && metric.startsWith('total_')) || (value === null && total)) return [];
    const trimmed = items !== null && rows < items;
    if (total && value !== null && !trimmed && Math.abs(total.sum / total.count - value) <= 10 ** -DECIMALS) return [];
    return { metric, value, n: total && !trimmed ? total.count : items, decimals: DECIMALS };
  });
}

/** Scores against a silver reference are not those against the gold one, so the reference is part of the revision. */
function datasetRevision(record: JsonObject): string | null {
  const { items_sha256, reference_id, reference_tier } = dataOf(record);
  const tier = asText(record.reference_tier ?? reference_tier);
  const reference = tier === null || tier === 'gold' ? null : (asText(reference_id) ?? tier);
  return [asText(items_sha256)?.slice(0, 12), reference].filter(Boolean).join(', ') || null;
}

export function runOf(record: JsonObject, dataset: string, totals: Totals): RunRecord {
  const stated = { ...asObject(record.params), ...asObject(asObject(record.fingerprint).settings) };
  const { id, provider, weights } = deploymentOf(record);
  const { revision: _, revision_source: __, ...loaded } = asObject(weights);
  const { prompt_sha256, ...declared } = asObject(stated.declared);
  const references = asText(dataOf(record).references_sha256);
  const total = asCount(dataOf(record).n_items);
  return {
    dataset,
    revision: datasetRevision(record),
    total,
    planned: total ?? asCount(record.n_items),
    settings: compact({
      model: shortPath(modelOf(record)),
      // The model may be an alias, which a gateway routes to this one.
      upstream: id === modelOf(record) ? null : shortPath(id),
      revision: revisionOf(record)?.slice(0, 12),
      ...answerSettings(compact({ ...loaded, provider, declared, adapter: record.adapter })),
      ...answerSettings(Object.fromEntries(Object.entries(stated).filter(([key]) => !LABELS.test(key)))),
      prompt_hash: asText(prompt_sha256)?.slice(0, 6),
    }),
    // The same items may have had their right answers corrected.
    test: compact({ references: references?.slice(0, 12) }),
    primary_metric: asText(record.primary_metric),
    reported: reportedValues(record, totals),
  };
}

export function snapshotOf(record: JsonObject): Snapshot {
  const { adapter, build, fingerprint, goal, derived, params } = record;
  return {
    model: modelOf(record),
    model_revision: revisionOf(record),
    framework_version: asText(asObject(asObject(asObject(fingerprint).instrument).harness).version),
    prompt: asObject(params).prompt ?? asObject(params).prompt_file ?? null,
    engine_args: asObject(params),
    ...compact({ run_id: record.run_id, adapter, goal, build, fingerprint, derived }),
  };
}

/** A panel's judges each have a metric of their own, and share the others. */
export function judgesOf(derived: JsonObject | null, metrics: string[]): JudgeRecord[] {
  if (derived?.kind !== 'judge') return [];
  const { judges, validated, scorer_id } = asObject(derived.with);
  const panel = asArray(judges).map(asObject);
  const judged = metrics.filter((metric) => metric.startsWith('judge_'));
  const isOf = (judge: JsonObject, metric: string) =>
    metric.replace(/_unvalidated$/, '') === `judge_${asText(judge.id)}`;
  return (panel.length > 0 ? panel : [{}]).map((judge: JsonObject) => ({
    model: asText(judge.model) ?? asText(judge.id),
    rubric: asText(scorer_id),
    validated: validated === true,
    metrics: judged.filter((metric) => isOf(judge, metric) || !panel.some((other) => isOf(other, metric))),
  }));
}

export function metricsOf(record: JsonObject, ids: string[], judges: JudgeRecord[]): MetricInfo[] {
  return ids.map((id) => ({
    id,
    name: id,
    framework: null,
    variant: null,
    kind: judges.some((judge) => judge.metrics.includes(id)) ? 'llm_judge' : null,
    // evh ranks by its primary metric with higher as better unless told otherwise.
    direction:
      directionOf(member(record.metric_directions, id)) ??
      KIND_DIRECTIONS.get(member(record.metric_kinds, id)) ??
      (id === record.primary_metric ? 'higher' : null),
    description: asText(member(record.metric_descriptions, id)),
  }));
}
