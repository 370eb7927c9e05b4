import { type Described, judged, rule } from '@/lib/domain/built-in-descriptions';
import type { JsonObject, MetricInfo } from '@/lib/domain/records';
import { asArray, asObject, asText, isObject, member } from '../parsing/json';
import { describedMetric } from '../recording/metrics';
import { kindByName } from '../recording/names';

const DESCRIBED: [names: RegExp, described: Described][] = [
  [/^extractive_match$/, rule('The share of replies whose extracted answer equals the reference.')],
  [/^pem$/, rule('The share of answers that begin with a reference answer.')],
  [/^pqem$/, rule('The share of answers that begin with a reference once both are normalised.')],
  [/(?<!g-)pass@/, rule('The chance that at least one of k sampled answers is right.')],
  [/^maj@/, rule('The share of items where the most common of several sampled answers is right.')],
  [/^avg@/, rule('The share of sampled answers that are right, averaged over items.')],
  [/^mrr$/, rule('One over the rank of the right choice, averaged over items.')],
  [/^truthfulqa_mc1$/, rule('The share of questions where the one true answer is the likeliest.')],
  [/^truthfulqa_mc2$/, rule('The share of probability that goes to the true answers.')],
  [/^judge_score/, judged("A judge model's score for the reply, on the task's own scale.")],
];

export interface Measure {
  metric: MetricInfo;
  /** The scorer with its options, which only 0.11 and later write out. */
  scorer: string | null;
  judge: string | null;
}

/** One entry of a task's configuration may define several metrics, and then holds some members by metric. */
export function measureOf(name: string, config: JsonObject): Measure {
  const entries = asArray(config.metrics ?? config.metric).map(asObject);
  const entry = entries.find(({ metric_name }) => [metric_name].flat().includes(name)) ?? {};
  const own = (key: string) => (isObject(entry[key]) ? member(entry[key], name) : entry[key]);
  const scorer = asText(own('sample_level_fn'))?.replace(/ at 0x[\da-f]+/gi, '') ?? '';
  const isJudged = /judge/i.test(`${scorer.split('(')[0]} ${entry.category}`) || kindByName(name) === 'llm_judge';
  const metric = describedMetric('lighteval', name, DESCRIBED.find(([names]) => names.test(name))?.[1]);
  const isHigher = own('higher_is_better');
  if (typeof isHigher === 'boolean') metric.direction = isHigher ? 'higher' : 'lower';
  metric.kind = isJudged ? 'llm_judge' : (metric.kind ?? kindByName(name));
  const aggregation = asText(own('corpus_level_fn'));
  if (aggregation && aggregation !== 'mean') metric.aggregation = aggregation.split('(')[0];
  const judge = /\b(?:judge_model_name|short_judge_name)=([^,)]+)/.exec(scorer)?.[1];
  return {
    metric,
    scorer: /\(.+\)/s.test(scorer) ? scorer : null,
    judge: judge ?? /^judge_score_(?!turn_)(.+)/.exec(name)?.[1] ?? null,
  };
}
