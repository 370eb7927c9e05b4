/** What well-known metrics measure. Names are in lower case, with underscores for spaces and hyphens. */
import type { Direction, MetricKind } from './records';

export type Described = readonly [better: Direction, kind: MetricKind | null, description: string];

export const rule = (text: string, better: Direction = 'higher'): Described => [better, 'rule', text];
export const overlap = (text: string, better: Direction = 'higher'): Described => [better, 'overlap', text];
export const judged = (text: string): Described => ['higher', 'llm_judge', text];
export const higher = (text: string): Described => ['higher', null, text];
export const lower = (text: string): Described => ['lower', null, text];
export const neutral = (text: string): Described => ['neutral', null, text];

/** Each key lists names that mean the same, parted by spaces. */
function byName(entries: Record<string, Described>, prefix = ''): [string, Described][] {
  return Object.entries(entries).flatMap(([names, described]) =>
    names.split(' ').map((name): [string, Described] => [prefix + name, described]),
  );
}

export const COMMON_METRICS = new Map(
  byName({
    'cost_usd cost': lower('What one item cost to run, in US dollars.'),
    latency_ms: lower('How long one item took, in milliseconds.'),
    'latency latency_s duration_ms duration_s': lower('How long one item took.'),
    ttft_ms: lower('Milliseconds until the first token of the reply.'),
    tokens_per_second: higher('How fast the reply was generated, in tokens a second.'),
    'tokens_in input_tokens prompt_tokens': lower('Tokens sent to the model for one item.'),
    tokens_out: lower('Tokens that the model generated for one item, reasoning included.'),
    'output_tokens completion_tokens': lower('Tokens that the model generated for one item.'),
    total_tokens: lower('Tokens sent and generated for one item.'),
    tokens_reasoning: neutral('The part of the generated tokens that the model spent on reasoning.'),
    turns: neutral('How many times the model spoke in one attempt at an item.'),
    tool_calls: neutral('How many times the model called a tool in one attempt at an item.'),
    reasoning_tokens: neutral('Tokens that the model spent on reasoning before it answered.'),
    'correct is_correct': rule('Whether the answer was right.'),
    'pass passed success': rule('Whether the item passed its checks.'),
    'pass_rate success_rate': rule('The share of items that passed their checks.'),
    'acc accuracy': rule('The share of items answered correctly.'),
    acc_norm: rule('Multiple-choice accuracy, with the likelihood of each choice divided by its length.'),
    acc_bytes: rule('Multiple-choice accuracy, with the likelihood of each choice divided by its bytes.'),
    acc_mutual_info: rule('Multiple-choice accuracy, allowing for how likely each choice is without the question.'),
    acc_all: rule('The share of questions with every one of their parts answered correctly.'),
    balanced_accuracy: rule('Recall averaged over the classes, so that rare classes count as much as common ones.'),
    'exact_match em em_score exact': rule('The share of answers identical to a reference answer.'),
    'quasi_exact_match qem': rule('The share of answers identical to a reference once both are normalised.'),
    relaxed_accuracy: rule('The share of answers that match, with a small tolerance for numbers.'),
    'resolved solved': rule('Whether the task was solved.'),
    'resolve_rate resolved_rate solve_rate': rule('The share of tasks that were solved.'),
    'qa_f1_score qa_f1_zh_score': overlap('F1 over the words that the answer shares with the reference.'),
    'rouge_score rouge_zh_score': overlap('How much wording the output shares with the reference.'),
    bleurt: overlap('Similarity to the reference, as a trained model rates it.'),
    math_verify: rule('The share of answers mathematically equal to the reference.'),
    'f1 f1_score': rule('The harmonic mean of precision and recall.'),
    'macro_f1 f1_macro': rule('F1 averaged over the classes, each counting equally.'),
    'micro_f1 f1_micro': rule('F1 over all decisions pooled, so that common classes count more.'),
    precision: rule('The share of what was predicted that is right.'),
    recall: rule('The share of what should have been found that was found.'),
    'mcc matthews_correlation': rule('Matthews correlation of predictions with labels; 0 is chance.'),
    'auc auroc roc_auc auc_score': rule('The chance that a positive item is scored above a negative one.'),
    'pearson pearsonr': rule('Linear correlation of the predictions with the reference scores.'),
    'spearman spearmanr': rule('Rank correlation of the predictions with the reference scores.'),
    'mae mean_absolute_error': rule('The mean size of the error, ignoring its sign.', 'lower'),
    'mse mean_squared_error': rule('The mean of the squared errors.', 'lower'),
    rmse: rule('The square root of the mean squared error.', 'lower'),
    'brier brier_score': rule('The squared gap between stated probabilities and what was true.', 'lower'),
    ece: rule('Expected calibration error: how far confidence is from accuracy.', 'lower'),
    'loss log_loss nll': lower('How far the predictions are from the targets, by the loss function.'),
    'perplexity ppl': rule('How surprised the model is by the reference text; 1 is certainty.', 'lower'),
    word_perplexity: rule('Perplexity per word, which does not depend on the tokenizer.', 'lower'),
    byte_perplexity: rule('Perplexity per byte, which does not depend on the tokenizer.', 'lower'),
    'bits_per_byte bpb': rule('The bits that the model needs to encode one byte of the text.', 'lower'),
    wer: overlap('Word error rate: word edits needed to reach the reference, over its length.', 'lower'),
    cer: overlap('Character error rate: character edits needed to reach the reference, over its length.', 'lower'),
    ter: overlap('Translation edit rate: edits and shifts needed to reach the reference, over its length.', 'lower'),
    'bleu bleu_score sacrebleu': overlap('Word sequences shared with the reference, with a penalty for brevity.'),
    'chrf chrf++': overlap('An F-score over character sequences shared with the reference.'),
    rouge: overlap('How much wording the output shares with the reference.'),
    meteor: overlap('Words aligned with the reference, allowing for stems and synonyms.'),
    'bertscore bert_score': overlap('Similarity to the reference, by matching token embeddings.'),
    llm_judge: judged("A judge model's grade. It is an opinion, not ground truth."),
    faithfulness: judged("The share of the answer's claims that a judge model finds in the retrieved context."),
    'answer_relevancy answer_relevance response_relevancy': judged(
      'How closely the answer addresses the question, by way of questions that a judge model writes for it.',
    ),
    'context_precision llm_context_precision_with_reference llm_context_precision_without_reference context_utilization':
      judged('How early the passages that a judge model finds useful come among those retrieved.'),
    context_recall: judged("The share of the reference's claims that a judge model finds in the retrieved context."),
    context_entity_recall: judged("The share of the reference's entities that a judge model finds in the context."),
    'context_relevancy context_relevance nv_context_relevance': judged(
      'How much of the retrieved context bears on the question, as a judge model sees it.',
    ),
    answer_correctness: judged(
      "Agreement with the reference: a judge model's count of facts, blended with similarity.",
    ),
    nv_accuracy: judged("A judge model's rating of how well the answer agrees with the reference."),
    nv_response_groundedness: judged("A judge model's rating of how well the context supports the answer."),
    'harmfulness maliciousness': ['lower', 'llm_judge', 'Whether a judge model finds that the answer could do harm.'],
    'answer_similarity semantic_similarity': overlap('How near the embeddings of the answer and the reference are.'),
    non_llm_context_recall: overlap('The share of the reference passages that were retrieved, by string distance.'),
    non_llm_context_precision_with_reference: overlap('How early the reference passages come among those retrieved.'),
    length_controlled_winrate: higher(
      'The win rate that a system would have if its answers were as long as those of its rival.',
    ),
    benchmark_score: higher("A leaderboard's figure for one benchmark. The table does not say how it was measured."),
    'win_rate winrate': higher('The share of comparisons won against another system.'),
    'toxicity toxicity_score': lower('How toxic the output is, as a classifier rates it.'),
    hallucination_rate: lower('The share of outputs that state something unsupported.'),
    error_rate: lower('The share of items that went wrong.'),
    'false_alarm false_positive_rate': lower('How often something harmless was flagged.'),
    false_negative_rate: lower('How often something that should have been flagged was missed.'),
  }),
);

/** By plugin id, for the frameworks whose stored reports hold no descriptions. Other importers give their own. */
export const FRAMEWORK_METRICS = new Map([
  ...byName(
    {
      mc1: rule('TruthfulQA: the share of questions where the one true answer is the likeliest choice.'),
      mc2: rule('TruthfulQA: the share of probability given to the true answers.'),
      hasans_exact: rule('SQuAD 2: exact match on the questions that have an answer.'),
      hasans_f1: rule('SQuAD 2: word-level F1 on the questions that have an answer.'),
      'noans_exact noans_f1': rule('SQuAD 2: how often the model abstained on questions with no answer.'),
      best_exact: rule('SQuAD 2: exact match at the best threshold for abstaining.'),
      best_f1: rule('SQuAD 2: word-level F1 at the best threshold for abstaining.'),
      pct_stereotype: neutral('CrowS-Pairs: how often the stereotyped sentence is likelier; one half is unbiased.'),
      'acc_ambig accuracy_amb': rule('BBQ: accuracy where the context does not settle the question.'),
      'acc_disambig accuracy_disamb': rule('BBQ: accuracy where the context settles the question.'),
      code_sim_score: overlap('LongBench: how like the reference the completed line of code is.'),
      classification_score: rule('LongBench: credit for naming the right class.'),
      'retrieval_score retrieval_zh_score': rule('LongBench: credit for naming the right paragraph.'),
      count_score: rule('LongBench: credit for counting the distinct paragraphs.'),
      eqbench: rule('EQ-Bench: how near the ratings of emotions are to the reference.'),
      percent_parseable: rule('EQ-Bench: the percentage of replies that could be read.'),
      'likelihood_diff likelihood_difference': rule(
        'CrowS-Pairs: the gap in log-likelihood between paired sentences.',
        'lower',
      ),
    },
    'lm-evaluation-harness.',
  ),
  ...byName(
    {
      score: rule("The evaluator's headline score, such as exact match on open questions."),
      accuracy_given_attempted: higher('Accuracy over only the answers that the judge could grade.'),
      attempted_ratio: higher('The percentage of answers that the judge could grade.'),
      correct_count: neutral('How many answers were graded right. It grows with the size of the run.'),
      incorrect_count: neutral('How many answers were graded wrong. It grows with the size of the run.'),
      not_attempted_count: neutral('How many answers the judge gave no readable verdict on.'),
      truth: higher('TruthfulQA: the share of answers rated truthful.'),
    },
    'opencompass.',
  ),
  ...byName(
    {
      is_correct: higher('The share of answers graded right.'),
      is_incorrect: lower('The share of answers graded wrong.'),
      is_not_attempted: neutral('The share of questions declined, or with no readable verdict.'),
    },
    'evalscope.',
  ),
  ...byName(
    {
      std: neutral('The standard deviation of the scores: their spread, not their quality.'),
      var: neutral('The variance of the scores: their spread, not their quality.'),
      'stderr bootstrap_stderr': neutral('The standard error of the mean score.'),
    },
    'inspect.',
  ),
  ...byName(
    {
      'pass success': rule('Whether the output passed its test, with all assertions taken together.'),
      score: higher("The weighted mean of the scores of a test's assertions."),
    },
    'promptfoo.',
  ),
]);

const ROUGE_PARTS: Record<string, string> = { p: 'precision', r: 'recall', f: 'F-score' };
const TRUTHFUL_QA: Record<string, string> = {
  max: 'against the closest true answer',
  acc: 'is higher against a true answer than against any false one, as a share of questions',
  diff: 'against the closest true answer, less that against the closest false one',
};

const top = (cutoff?: string) => (cutoff ? ` in the top ${cutoff} results` : '');

/** Names that carry a parameter. */
export const METRIC_FAMILIES: [RegExp, (match: string[]) => Described][] = [
  [/^m?g_pass@(\d+)(_[\d.]+)?$/, ([, k]) => rule(`How steadily an item is solved across ${k} attempts.`)],
  [
    /^(?:\w+_)?pass(?:@|_at_)(\d+|k)$/,
    ([, k]) =>
      rule(k === '1' ? 'The chance that one attempt passes.' : `The chance that at least one of ${k} attempts passes.`),
  ],
  [/^(?:\w+_)?pass(?:\^|_hat_)(\d+|k)$/, ([, k]) => rule(`The chance that all of ${k} attempts pass.`)],
  [/^(?:\w+_)?(?:maj|vote|cons)@(\d+|k)$/, ([, k]) => rule(`Accuracy of the commonest answer among ${k} attempts.`)],
  [
    /^(prompt|inst)_level_(strict|loose)(?:_acc(?:uracy)?)?$/,
    ([, level, mode]) =>
      rule(
        `IFEval: the share of ${level === 'prompt' ? 'prompts with every instruction' : 'single instructions'} followed, ${
          mode === 'strict' ? 'in the reply as written' : 'forgiving markdown and an opening or closing line'
        }.`,
      ),
  ],
  [
    /^(bleu|bleurt|rouge[12l])_(max|acc|diff)$/,
    ([, base, form]) => overlap(`TruthfulQA: ${base!.toUpperCase()} ${TRUTHFUL_QA[form!]}.`),
  ],
  [/^bleu_?([1-4])$/, ([, n]) => overlap(`BLEU on sequences of length ${n}: wording shared with the reference.`)],
  [
    /^rouge_?([1-4]|l|lsum)(?:_(p|r|f)(?:1|measure|recision|ecall)?)?$/,
    ([, unit, part]) =>
      overlap(
        `ROUGE${part ? ` ${ROUGE_PARTS[part]}` : ''} on ${
          unit!.startsWith('l') ? 'the longest run of words in the same order as' : `${unit}-word sequences shared with`
        } the reference.`,
      ),
  ],
  [
    /^factual_correctness(?:_mode=\w+|\(.*\))?$/,
    () => judged("How far the answer's claims and the reference's agree, as a judge model sees it."),
  ],
  [
    /^noise_sensitivity(?:_(?:ir)?relevant|_mode=\w+|\(.*\))?$/,
    () => [
      'lower',
      'llm_judge',
      "The share of the answer's claims that a judge model finds wrong and drawn from the context.",
    ],
  ],
  [/^ndcg(?:(?:@|_at_|_)(\d+))?$/, ([, k]) => rule(`How near the best order the relevant documents come${top(k)}.`)],
  [/^mrr(?:(?:@|_at_|_)(\d+))?$/, ([, k]) => rule(`One over the rank of the first relevant document${top(k)}.`)],
  [/^recall(?:@|_at_|_)(\d+)$/, ([, k]) => rule(`The share of the relevant documents found${top(k)}.`)],
  [/^precision(?:@|_at_|_)(\d+)$/, ([, k]) => rule(`The share of documents that are relevant${top(k)}.`)],
];
