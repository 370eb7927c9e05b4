import { builtInMetric } from './built-in-metrics';
import type { MetricDefinition } from './definitions';
import { parseMetricId, pluginOf, USAGE_METRICS } from './metric-id';
import type { Direction, MetricInfo, MetricKind } from './records';
import { isNamedAsScore } from './scale';
import type { Validation } from './validation';

/** How the project reads a metric today. None of this is part of a report's digest. */
export interface MetricReading extends Validation {
  id: string;
  name: string;
  framework: string | null;
  variant: string | null;
  plugin: string | null;
  kind: MetricKind | null;
  better: Direction | null;
  aggregation: string;
  description: string | null;
  fails_below: number | null;
  fails_above: number | null;
}

interface Authorities {
  definition?: MetricDefinition;
  source?: MetricInfo;
  /** When reading one run: the judge that it records for this metric, or null. */
  judged?: { validated: boolean } | null;
}

/** The project's word comes first, then Steelyard's, then the source's. No description can hide a recorded judge. */
export function readMetric(id: string, { definition, source = parseMetricId(id), judged }: Authorities): MetricReading {
  // An importer that describes its framework's metric knows more than a description that goes by the name alone.
  const builtIn = source.framework !== null && source.description ? null : builtInMetric(source);
  // One name can be a judge's score in one run and a rule's in another.
  const sourceKind = judged === null && source.kind === 'llm_judge' ? null : source.kind;
  // Only a judge is validated or not. A framework records its own judges.
  const isOwnJudge = (definition?.validated ?? definition?.human_ratings) !== undefined && source.framework === null;
  // A built-in description knows only the name, such as `accuracy`, and not who gave the scores.
  const knownKind = sourceKind === 'llm_judge' ? sourceKind : (builtIn?.kind ?? sourceKind);
  const kind = judged ? 'llm_judge' : (definition?.kind ?? knownKind ?? (isOwnJudge ? 'llm_judge' : null));
  return {
    id,
    name: source.name,
    framework: source.framework,
    variant: source.variant,
    plugin: pluginOf(source),
    kind,
    better: definition?.better ?? builtIn?.better ?? source.direction ?? null,
    aggregation: source.aggregation ?? 'mean',
    description: definition?.description ?? builtIn?.description ?? source.description ?? null,
    fails_below: definition?.fails_below ?? null,
    fails_above: definition?.fails_above ?? null,
    validated: kind === 'llm_judge' ? (definition?.validated ?? judged?.validated ?? false) : null,
  };
}

type Candidate = Pick<MetricReading, 'id' | 'name' | 'framework' | 'better'>;

/** A direction that the project gives to a metric promotes it only over one that does not seem to measure quality. */
function measureOfQuality(metrics: readonly Candidate[]): Candidate | undefined {
  const rising = metrics.filter(({ better }) => better === 'higher');
  const first = metrics.find(({ id, better }) => !USAGE_METRICS.includes(id) && better !== 'neutral');
  const holdsItsPlace = first && (isNamedAsScore(first.id) || builtInMetric(first));
  return (
    rising.find((metric) => builtInMetric(metric)?.better === 'higher') ??
    (holdsItsPlace ? first : (rising[0] ?? first ?? metrics.find(({ id }) => !USAGE_METRICS.includes(id))))
  );
}

/** `preferred` is a goal's deciding metric, then the source's headline. Failing those, a measure of quality. */
export function primaryMetric(metrics: readonly Candidate[], preferred: readonly (string | null)[]): string | null {
  const chosen = preferred.find((id) => metrics.some((metric) => metric.id === id));
  return chosen ?? (measureOfQuality(metrics) ?? metrics[0])?.id ?? null;
}
