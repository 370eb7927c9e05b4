import { frameworkMetric } from '@/lib/domain/metric-id';
import type { Json, JsonObject, MetricInfo, ReportedValue } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asText, isObject, member } from '../parsing/json';
import { kindByName } from '../recording/names';
import { isVitals, type Log } from './log';

const SPREAD = /(?:^|[/_])(?:stderr|std|stddev|var|variance|ci|ci_(?:lower|upper|low|high|wilson))\d*$/;
const MEAN = /^(?:\w+\/)?(?:accuracy|mean)$/;
const GRADES = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0 }));
const WORDS = new Map(Object.entries({ yes: 1, true: 1, no: 0, false: 0 }));
const MODEL_PARAMS = ['model', 'grader_model', 'judge_model', 'grader', 'judge_llm', 'judge'];

/** One metric, and how to get a sample's score on it. */
export interface Measure {
  metric: MetricInfo;
  scorer: string;
  /** The key to take from a scorer's dictionary of values. */
  key?: string;
  reported?: ReportedValue;
  /** False where the reported value is no mean of the scorer's values. */
  perSample: boolean;
  /** What a value that is neither a grade nor a number counts as. */
  unreadable: 0 | null;
  /** Under any reducer but the mean, every epoch carries its item's reduced value. */
  reduced?: Map<string, Json>;
  /** Set for a metric over the samples with one value in their metadata. */
  group?: { key: string; name: string };
}

/** Inspect's default conversion. Null is unscored. */
export function scoreOf(
  given: Json | undefined,
  { key, unreadable }: Pick<Measure, 'key' | 'unreadable'>,
): number | null {
  const value = key === undefined ? given : member(given, key);
  if (typeof value === 'boolean') return Number(value);
  if (typeof value !== 'string') return asNumber(value);
  return GRADES.get(value) ?? WORDS.get(value.toLowerCase()) ?? asNumber(value) ?? unreadable;
}

export const modelParam = (params: JsonObject) => MODEL_PARAMS.map((name) => params[name]).find(Boolean);

/** The measures of a log: those that its results report, and a plain mean for any other value that a sample has. */
export class Measures {
  readonly all = new Map<string, Measure>();
  /** By scorer. */
  readonly params = new Map<string, JsonObject>();
  private readonly declared: JsonObject[];
  private readonly covered = new Set<string>();

  constructor(private readonly log: Log) {
    const results = asObject(log.header.results);
    this.declared = asArray(asObject(log.header.eval).scorers).map(asObject);
    for (const { name, options } of this.declared) this.params.set(asText(name) ?? '', asObject(options));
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
      if (this.covered.has(`${scorer}\n${key}`) || scoreOf(given, { unreadable: null }) === null) continue;
      const declared = JSON.stringify(this.declared.find((entry) => entry.name === scorer)?.metrics ?? null);
      const isAccuracy = declared === 'null' ? typeof given !== 'number' : declared.includes('accuracy"');
      const variant = key === undefined ? scorer : `${scorer}.${key}`;
      const names = isAccuracy ? ['accuracy', 'mean'] : ['mean', 'score'];
      const metric = names
        .map((name) => this.metric(name, variant, scorer, 'mean'))
        .find(({ id }) => !this.all.has(id));
      if (metric) this.all.set(metric.id, { metric, scorer, key, perSample: true, unreadable: null });
      this.covered.add(`${scorer}\n${key}`);
    }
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
    const items = [...(reduced?.values() ?? [])].flatMap((value) => scoreOf(value, { key, unreadable: 0 }) ?? []);
    const mean = items.reduce((sum, item) => sum + item, 0) / items.length;

    for (const [metricKey, given] of Object.entries(asObject(score.metrics))) {
      const entry = asObject(given);
      const params = asObject(entry.params ?? entry.options);
      const groupKey = asText(params.group_key);
      const own = asText(entry.name) ?? metricKey;
      const computed = groupKey === null ? own : (asText(asObject(params.metric).name) ?? asText(params.metric) ?? '');
      if ([metricKey, computed, asText(entry.group) ?? ''].some((text) => SPREAD.test(text))) continue;

      const value = asNumber(entry.value);
      const isOverall = groupKey === null || own === (params.all_label ?? 'all');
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
      this.all.set(metric.id, {
        metric,
        scorer,
        key,
        reported: { metric: metric.id, value, n, caveat, scale: percent ? 100 : undefined },
        perSample: isMean,
        unreadable: params.to_float ? null : 0,
        reduced: reducer === 'mean' ? undefined : reduced,
        group: isOverall ? undefined : { key: groupKey, name: own },
      });
      if (isMean && isOverall) this.covered.add(`${scorer}\n${key}`);
    }
  }
}
