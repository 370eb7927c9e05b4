import { frameworkMetric } from '@/lib/domain/metric-id';
import type { Json, JsonObject, MetricInfo, ReportedValue } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asText, isObject, member } from '../parsing/json';
import { kindByName } from '../recording/names';
import { isVitals, type Log } from './log';

const SPREAD = /(?:^|[/_])(?:stderr|std|stddev|var|variance|ci|ci_(?:lower|upper|low|high|wilson))\d*$/;
const STDERR = /(?:^|[/_])stderr\d*$/;
const MEAN = /^(?:\w+\/)?(?:accuracy|mean)$/;
const GRADES = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0 }));
const WORDS = new Map(Object.entries({ yes: 1, true: 1, no: 0, false: 0 }));
export const MODEL_PARAMS = ['model', 'grader_model', 'judge_model', 'grader', 'judge_llm', 'judge'];

/** One metric, and how to get a sample's score on it. */
export interface Measure {
  metric: MetricInfo;
  scorer: string;
  /** The key to take from a scorer's dictionary of values. */
  key?: string;
  reported?: ReportedValue;
  /** False where the reported value is no mean of the scorer's values. */
  perSample: boolean;
  /** Under any reducer but the mean, every epoch carries its item's reduced value. */
  reduced?: Map<string, Json>;
  /** Set for a metric over the samples with one value in their metadata. */
  group?: { key: string; name: string };
}

/** Inspect's default conversion, except that a word which it does not know is unscored here, where Inspect takes 0. */
export function scoreOf(given: Json | undefined, key?: string): number | null {
  const value = key === undefined ? given : member(given, key);
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string') return asNumber(value);
  return GRADES.get(value) ?? WORDS.get(value.toLowerCase()) ?? asNumber(value);
}

export const modelParam = (params: JsonObject) => MODEL_PARAMS.map((name) => params[name]).find(Boolean);

/** One entry of a score's `metrics`. A grouped metric has one for each group, which names the function in `params`. */
function figureOf(metricKey: string, given: Json) {
  const entry = asObject(given);
  const params = asObject(entry.params ?? entry.options);
  const groupKey = asText(params.group_key);
  const name = asText(entry.name) ?? metricKey;
  const inner = asObject(params.metric);
  const computed = groupKey === null ? name : (asText(inner.name) ?? asText(params.metric) ?? '');
  return {
    metricKey,
    computed,
    params,
    value: asNumber(entry.value),
    group: groupKey === null || name === (params.all_label ?? 'all') ? undefined : { key: groupKey, name },
    cluster: asText(params.cluster ?? asObject(inner.params).cluster),
    isSpread: [metricKey, computed, asText(entry.group) ?? ''].some((text) => SPREAD.test(text)),
  };
}

/** The measures of a log: those that its results report, and a plain mean for any other value that a sample has. */
export class Measures {
  readonly all = new Map<string, Measure>();
  /** By scorer. */
  readonly params = new Map<string, JsonObject>();
  /** By metric id, what a metric's own function was given, such as a threshold. */
  readonly options: JsonObject = {};
  /** The key of the samples' metadata by which the task clusters its standard errors. */
  cluster: string | null = null;
  private readonly declared: JsonObject[];
  private readonly covered = new Set<string>();

  constructor(private readonly log: Log) {
    const results = asObject(log.header.results);
    this.declared = asArray(asObject(log.header.eval).scorers).map(asObject);
    for (const { name, options } of this.declared) this.params.set(asText(name) ?? '', asObject(options));
    // A log that did not finish has only declared its metrics.
    const metrics = [asObject(log.header.eval).metrics, ...this.declared.map((scorer) => scorer.metrics)];
    for (const metric of metrics.flatMap(asArray)) this.cluster ??= figureOf('', metric).cluster;
    // The earliest logs have one scorer, beside its metrics.
    const early = isObject(results.scorer)
      ? [{ ...results.scorer, metrics: results.metrics ?? results.scorer.metrics }]
      : [];
    for (const score of Array.isArray(results.scores) ? results.scores : early) this.addReported(asObject(score));
  }

  /** Makes sure that a scorer's value in some sample has a measure, as a log that did not finish reports none. */
  cover(scorer: string, value: Json | undefined): void {
    for (const key of isObject(value) ? Object.keys(value) : [undefined]) {
      const given = key === undefined ? value : member(value, key);
      if (this.covered.has(`${scorer}\n${key}`) || scoreOf(given) === null) continue;
      const declared = JSON.stringify(this.declared.find((entry) => entry.name === scorer)?.metrics ?? null);
      const isAccuracy = declared === 'null' ? typeof given !== 'number' : declared.includes('accuracy"');
      const variant = key === undefined ? scorer : `${scorer}.${key}`;
      const names = isAccuracy ? ['accuracy', 'mean'] : ['mean', 'score'];
      const metric = names
        .map((name) => this.metric(name, variant, scorer, 'mean'))
        .find(({ id }) => !this.all.has(id));
      if (metric) this.all.set(metric.id, { metric, scorer, key, perSample: true });
      this.covered.add(`${scorer}\n${key}`);
    }
  }

  /** The measure that best stands for a scorer. */
  headlineOf(scorer: string): Measure | undefined {
    const own = [...this.all.values()].filter((measure) => measure.scorer === scorer);
    return own.find(({ perSample, group }) => perSample && !group) ?? own[0];
  }

  isJudge(scorer: string): boolean {
    return kindByName(scorer) === 'llm_judge' || modelParam(this.params.get(scorer) ?? {}) !== undefined;
  }

  private metric(name: string, variant: string, scorer: string, aggregation: string): MetricInfo {
    return {
      ...frameworkMetric('inspect', name, variant),
      kind: this.isJudge(scorer) ? 'llm_judge' : kindByName(variant),
      aggregation,
    };
  }

  private addReported(score: JsonObject): void {
    const name = asText(score.name) ?? 'score';
    const scorer = asText(score.scorer) ?? name;
    const key = name === scorer ? undefined : name;
    const reducer = asText(score.reducer) ?? 'mean';
    if (Object.keys(asObject(score.params)).length > 0) this.params.set(scorer, asObject(score.params));
    const reduced = this.log.reductions.find((other) => other.scorer === scorer && other.reducer === reducer)?.values;
    const items = [...(reduced?.values() ?? [])].flatMap((value) => scoreOf(value, key) ?? []);
    const mean = items.reduce((sum, item) => sum + item, 0) / items.length;

    const figures = Object.entries(asObject(score.metrics)).map(([metricKey, given]) => figureOf(metricKey, given));
    // Where a task states both, the clustered standard error is the one that it means.
    const stderrs = figures
      .filter(({ computed }) => STDERR.test(computed))
      .sort((a, b) => Number(a.cluster === null) - Number(b.cluster === null));
    this.cluster ??= stderrs[0]?.cluster ?? null;

    for (const { metricKey, computed, params, value, group, isSpread } of figures) {
      if (isSpread) continue;
      const isOverall = group === undefined;
      // A task's own metric is often a mean under another name. At one half, its opposite would match as well.
      const isMean =
        MEAN.test(computed) || (isOverall && value !== null && value !== 0.5 && Math.abs(value - mean) < 1e-9);
      // R's vitals writes accuracy as a percentage, which must not be ranked with Inspect's shares.
      const percent = computed === 'accuracy' && (isVitals(this.log.header) || ((value ?? 0) > 1 && !(mean > 1)));
      const variant = [
        key === undefined ? scorer : `${scorer}.${key}`,
        reducer === 'mean' ? [] : reducer,
        percent ? 'percent' : [],
      ];
      const metric = this.metric(metricKey, variant.flat().join('/'), scorer, isMean ? 'mean' : 'custom');
      if (this.all.has(metric.id)) continue;

      let caveat: string | undefined;
      if (!isMean) caveat = "The task computes it with a function of its own, not as a mean of the samples' scores.";
      else if (reducer !== 'mean' && !reduced)
        caveat = `Epochs are reduced by ${reducer}, and the log lacks the reduced values.`;
      else if (isOverall && params.all === 'groups') caveat = 'It is the mean of the groups, whatever their sizes.';
      else if (params.to_float) caveat = 'The task turns grades into numbers in a way of its own.';
      const n = isOverall ? items.length || asCount(score.scored_samples) : null;
      const stated = stderrs.find((other) => other.group?.key === group?.key && other.group?.name === group?.name);
      // Inspect's standard error is that of the plain mean of the items' scores.
      const stderr = isMean && !percent && params.all !== 'groups' ? stated?.value : undefined;
      if (params.group_key === undefined) this.options[metric.id] = params;
      this.all.set(metric.id, {
        metric,
        scorer,
        key,
        reported: { metric: metric.id, value, n, stderr, caveat, scale: percent ? 100 : undefined },
        perSample: isMean,
        reduced: reducer === 'mean' ? undefined : reduced,
        group,
      });
      if (isMean && isOverall) this.covered.add(`${scorer}\n${key}`);
    }
  }
}
