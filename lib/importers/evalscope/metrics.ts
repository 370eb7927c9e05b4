import { frameworkMetric } from '@/lib/domain/metric-id';
import type { Direction, JsonObject, MetricInfo } from '@/lib/domain/records';
import { asObject, asText } from '../parsing/json';

const DIRECTIONS = new Map<unknown, Direction>([
  ['higher_is_better', 'higher'],
  ['lower_is_better', 'lower'],
  ['none', 'neutral'],
]);
const RENAMED = new Map(
  Object.entries({ acc: 'accuracy', bertscore: 'bert_score', f1_score: 'f1', em: 'exact_match' }),
);
const STATISTICS = new Map(Object.entries({ recall: 'r', precision: 'p', f1: 'f' }));
/** pass@8, pass^8 and vote@8 are worked out from an item's repeats together. pass@1 is their plain mean. */
const OVER_REPEATS = /(?:pass[@^]|pass_at_|pass_hat_|vote@)(?!1$)\d+$/i;

export interface Metric extends MetricInfo {
  /** The key of the per-sample score behind it, as `canonical` spells it. Null where the rows have none. */
  rowKey: string | null;
  /** Its `num` counts questions, where the others count generations. */
  countsQuestions: boolean;
}

/** A row's key as the newest reports spell it. */
export function canonical(key: string): string {
  const snake = key
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, '_')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, '_')
    .replace(/^_|_$/g, '');
  return RENAMED.get(snake) ?? snake;
}

/** A metric of a report up to 1.10, whose name may start with its aggregation. */
export function namedMetric(name: string): Metric {
  const overRepeats = OVER_REPEATS.test(name);
  const rowKey = canonical(name.replace(/^(?:clipped_)?mean_/, '').replace(/(?<=.)_pass[@^]1$/, ''));
  return { ...frameworkMetric('evalscope', name), rowKey: overRepeats ? null : rowKey, countsQuestions: false };
}

function rowKeyOf(name: string, { k, ngram, variant, statistic, original_name, ...others }: JsonObject): string | null {
  if ((k !== undefined && k !== 1) || Object.keys(others).length > 0) return null;
  const parts = [original_name ?? name, ngram ?? variant, STATISTICS.get(asText(statistic) ?? '')];
  return canonical(parts.flatMap((part) => asText(part) ?? []).join('_'));
}

/** A metric of `schema_version: 2`, which name, aggregation and dimensions identify together. */
export function identifiedMetric(identity: JsonObject, semantics: JsonObject = {}): Metric {
  const name = asText(identity.name) ?? 'score';
  const aggregation = asText(identity.aggregation) ?? 'mean';
  const dimensions = Object.entries(asObject(identity.dimensions)).sort(([a], [b]) => (a < b ? -1 : 1));
  const parts = [aggregation, ...dimensions.map(([key, value]) => `${key}=${value}`)].slice(
    aggregation === 'mean' ? 1 : 0,
  );
  return {
    ...frameworkMetric('evalscope', name, parts.join(',') || null),
    aggregation,
    direction: DIRECTIONS.get(semantics.direction) ?? (semantics.kind === 'diagnostic' ? 'neutral' : null),
    rowKey: aggregation === 'vote_at_k' ? null : rowKeyOf(name, Object.fromEntries(dimensions)),
    countsQuestions: /^(?:pass_at|pass_hat|vote_at)_k$/.test(aggregation),
  };
}
