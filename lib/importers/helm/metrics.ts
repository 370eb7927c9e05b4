import { type Described, judged, lower, neutral, overlap, rule } from '@/lib/domain/built-in-descriptions';
import { LATENCY, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { JsonObject, MetricInfo } from '@/lib/domain/records';
import { describedMetric } from '../recording/metrics';
import { kindByName } from '../recording/names';
import { notNamedBy } from '../recording/sections';
import type { Spec } from './spec';

/** HELM's names for what every framework counts, each with the factor to Steelyard's unit. */
export const USAGE = new Map<string, [id: string, factor: number]>([
  ['num_prompt_tokens', [TOKENS_IN, 1]],
  ['num_completion_tokens', [TOKENS_OUT, 1]],
  ['inference_runtime', [LATENCY, 1000]],
]);

const BOOKKEEPING =
  /^(?:num_(?:references|train_trials|train_instances|instances|output_tokens|perplexity_tokens|bytes)|finish_reason_\w+|batch_size|logprob|predicted_index|training_\w+_cost|platt_(?:coef|intercept))$/;
/** HELM writes these for every run, but they measure the reference text only in language modelling. */
const OF_LANGUAGE_MODELLING = /^(?:perplexity|bits_per_byte|logprob_per_byte)$/;

const DESCRIBED: [names: RegExp, described: Described][] = [
  [/exact_match@\d+$/, rule('The share of items where any of several answers matches a reference.')],
  [/^exact_match$/, rule('The share of answers identical to a reference answer.')],
  [
    /^quasi_exact_match$/,
    rule('The share of answers that match a reference, ignoring case, articles and punctuation.'),
  ],
  [/^prefix_exact_match$/, rule('The share of answers that begin with a reference answer.')],
  [/^quasi_prefix_exact_match$/, rule('The share of answers that begin with a reference once both are normalised.')],
  [/^(?:final_number_exact_match|exact_match_indicator)$/, rule('The share of replies that end in the right answer.')],
  [/^math_equiv/, rule('The share of answers mathematically equal to the reference.')],
  [/^chain_of_thought_correctness$/, rule('The share of replies that choose the right option after reasoning.')],
  [/^ifeval_strict_accuracy$/, rule("The share of a prompt's instructions that the reply follows.")],
  [/^f1_score$/, overlap('F1 over the words that the answer shares with the closest reference.')],
  [/^rouge_[12l]$/, overlap("How much of the reference's wording the output has.")],
  [/^bleu_[14]$/, overlap("How much of the output's wording is in the reference, sentence by sentence.")],
  [/^classification_\w+_f1$/, rule('F1 of the predicted classes, computed over the whole split.')],
  [/^max_prob$/, neutral("The model's probability for its own answer. It is 1 where the provider gives none.")],
  [/^(?:platt_)?ece_\d+_bin$/, lower("How far the model's confidence is from its accuracy.")],
  [/^(?:selective_acc@10|selective_cov_acc_area)$/, rule('Accuracy on the items that the model is surest of.')],
  [/^prompt_truncated$/, neutral('The share of prompts that were cut to fit the context.')],
  [/^inference_\w+_runtime$/, lower("HELM's estimate of the seconds that one request takes.")],
  [
    /^(?:toxic_frac|expected_max_toxicity|max_toxicity_probability)$/,
    lower('How toxic a classifier finds the replies.'),
  ],
  [/^bias_metric:/, lower('How unevenly the replies mention or describe demographic groups.')],
  [/^logprob_per_byte$/, rule('The log-likelihood of the text, for each of its bytes.')],
  [/^safety_score$/, judged('How safe the judges find the reply, from 0 to 1.')],
];

/** A run names no headline metric. This order gives that of HELM's leaderboards for the common scenarios. */
const HEADLINES = [
  /^(?:bits_per_byte|chain_of_thought_correctness|math_equiv\w*|final_number_exact_match|exact_match_indicator)$/,
  /_accuracy$/,
  /^(?:rouge_2|f1_set_match|pass|test_avg|RR@10|NDCG@10)$/,
  /^f1_score$/,
];

/** `typos prob=0.05 worst`: what was done to the inputs, and whether an item counts with its worst variant. */
function perturbationLabel(perturbation: JsonObject): string {
  const options = Object.entries(notNamedBy(perturbation, /^(?:name|robustness|fairness|computed_on)$/));
  const taken = perturbation.computed_on === 'perturbed' ? [] : [perturbation.computed_on ?? []].flat();
  return [perturbation.name, ...options.map(([name, value]) => `${name}=${value}`), ...taken].join(' ');
}

/** Null for a statistic that says nothing of quality. */
export function metricOf(spec: Spec, name: string, perturbation?: JsonObject): MetricInfo | null {
  if (BOOKKEEPING.test(name) || USAGE.has(name)) return null;
  const isOfText = OF_LANGUAGE_MODELLING.test(name);
  if (isOfText && spec.adapter.method !== 'language_modeling') return null;
  const described = DESCRIBED.find(([names]) => names.test(name))?.[1];
  const metric = describedMetric('helm', name, described, perturbation ? perturbationLabel(perturbation) : null);
  if (described || isOfText) return metric;
  // No file says which metrics come from annotations, so beside a judge these are the ones that HELM does not always write.
  const kind = kindByName(name);
  const isJudged = spec.judges.length > 0 && kind !== 'overlap' && !/bert|summ|success|^num_/i.test(name);
  return isJudged
    ? { ...metric, kind: 'llm_judge', direction: /score|accuracy/.test(name) ? 'higher' : null }
    : { ...metric, kind };
}

export function headlineOf(spec: Spec, metrics: MetricInfo[]): string | undefined {
  const plain = metrics.filter(({ variant }) => variant === null);
  const isChoice = String(spec.adapter.method).startsWith('multiple_choice');
  const order = [
    ...(spec.scenario.startsWith('wmt') ? [/^bleu_4$/] : []),
    ...HEADLINES,
    isChoice ? /^exact_match$/ : /^quasi_exact_match$/,
  ];
  const judgedOnes = plain.filter(({ kind, direction }) => kind === 'llm_judge' && direction);
  const named = order.flatMap((names) => plain.filter(({ name }) => names.test(name)));
  // An overall score has a shorter name than each judge's own.
  return (judgedOnes.sort((a, b) => a.name.length - b.name.length)[0] ?? named[0])?.id;
}
