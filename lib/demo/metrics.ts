import type { MetricDefinition } from '@/lib/domain/definitions';

type Extra = Omit<MetricDefinition, 'description' | 'better'>;
const describe =
  (better: MetricDefinition['better']) =>
  (description: string, extra?: Extra): MetricDefinition => ({ description, better, ...extra });
const [higher, lower, neutral] = [describe('higher'), describe('lower'), describe('neutral')];

const OVERLAP = { kind: 'overlap' } as const;
const judge = (description: string) =>
  higher(`${description} Its validation and any labels are synthetic: no person rated these made-up texts.`, {
    kind: 'llm_judge',
    validated: true,
  });
const trialJudge = (description: string) =>
  higher(`${description} Nobody has checked this judge, so it cannot back a recommendation.`, {
    kind: 'llm_judge',
    validated: false,
  });

const ANSWERS = {
  correct: higher('Whether the answer matched the expected label.'),
  solved: higher('Whether the reply gave the sum or the fix that was called for.'),
  correct_after_repair: neutral('Right answers that had to be dug out of a longer or decorated reply.'),
  parsed: higher('Whether an answer could be extracted from the reply at all.'),
  confidence: neutral('How sure a local classifier was of its own answer, from 0 to 1.'),
  answer_words: neutral('Length of the reply in words.'),
  reasoning_tokens: neutral('Tokens used for thinking ahead of the visible reply.'),
  truncated: neutral('Whether the reply hit its token allowance and stopped early.'),
  input_truncated: neutral('Whether the text was too long for a local model, which then read only its start.'),
  fmt_verbose: neutral('Replies of three words or more to a question that wanted one.'),
  fmt_markdown: neutral('Replies that begin with Markdown styling.'),
  fmt_bullets: neutral('Summaries laid out as a list.'),
  fmt_label: neutral('Summaries that announce themselves with a heading word.'),
  fmt_narration: neutral('Summaries in which the model talks about its task.'),
  fmt_overlong: neutral('Summaries longer than 40 words.'),
  fmt_paragraphs: neutral('Summaries split by a blank line.'),
};

const SUMMARIES = {
  coverage: higher('How much of the reference turns up, in order, early in the summary.', {
    ...OVERLAP,
    fails_below: 0.4,
  }),
  concision: higher('How much of the summary is also in the reference. Filler drags it down.', OVERLAP),
  rouge1: higher('Balance of precision and recall over the words shared with the reference.', OVERLAP),
  rougeLsum: higher('Like rouge1, but shared words count only when they come in the same order.', OVERLAP),
  grounding: higher('The part of the summary whose words can be found in the article.', OVERLAP),
  compression: neutral('Length of the summary as a fraction of the article.'),
  length_vs_reference: neutral('Length of the summary as a multiple of the reference.'),
  summary_words: neutral('Length of the summary in words.'),
  reference_words: neutral('Length of the reference in words.'),
  overlap_f1: higher('A rough count of shared words, used only to see that the harness runs.', OVERLAP),
  output_words: neutral('Length of the smoke test’s output in words.'),
};

const JUDGES = {
  judge_score: judge('The panel’s average grade, from 1 to 5.'),
  judge_gemma_l: judge('The grade from the panel’s large open judge.'),
  judge_qwen_s: judge('The grade from the panel’s small, generous judge.'),
  judge_anthropic_l: judge('The grade from the stricter of two hosted judges.'),
  judge_openai_l: judge('The grade from the milder of two hosted judges.'),
  judge_won: judge('How many of its eight match-ups a summary won, as a fraction.'),
  judge_score_unvalidated: trialJudge('The average grade in a first try of the panel.'),
  judge_gemma_l_unvalidated: trialJudge('The large open judge’s grade in a first try.'),
  judge_qwen_s_unvalidated: trialJudge('The small judge’s grade in a first try.'),
};

const ENTITIES = {
  f1: higher('Balance of precision and recall over entities, which need both the right words and the right type.', {
    fails_below: 0.5,
  }),
  precision: higher('Of the entities given, the part that was fully right.'),
  recall: higher('Of the entities expected, the part that was given with its type.'),
  tp: neutral('Entities given with the right words and type.'),
  fp: neutral('Entities given that were wrong in words or type.'),
  fn: neutral('Expected entities that were left out or given the wrong type.'),
  untyped_f1: higher('What f1 would be if any type were accepted.'),
  untyped_tp: neutral('Entities given with the right words, whatever their type.'),
  untyped_fp: neutral('Phrases given that are no entity.'),
  untyped_fn: neutral('Expected entities that were left out altogether.'),
  type_penalty: neutral('How much of f1 was lost to wrong types alone.'),
  n_gold: neutral('Entities that the sentence holds.'),
  n_predicted: neutral('Entities that the system gave.'),
};

const RETRIEVAL = {
  ndcg_10: higher('Credit for placing the right abstract near the top: 1 for first, nothing past tenth.', {
    fails_below: 0.3,
  }),
  mrr_10: higher('One over the place of the right abstract, and nothing past tenth.'),
  recall_10: higher('How many of the right abstracts made the top ten, as a fraction.'),
  recall_100: higher('How many of the right abstracts made the top hundred, as a fraction.'),
  found_any: neutral('Whether a right abstract was returned at any place.'),
  rank_of_first: neutral('The place of the first right abstract. A miss is written as 0, so its mean misleads.'),
  n_relevant: neutral('Abstracts that bear on the claim.'),
  n_returned: neutral('Different abstracts in the returned list.'),
  duplicate_ids: neutral('Abstracts listed more than once.'),
  unknown_ids: neutral('Listed abstracts that do not exist in the collection.'),
  llm_parsed: neutral('Whether the reranking model’s order was usable; if not, the search order stays.'),
  llm_named_unknown: neutral('Abstracts that the reranking model cited without having been shown them.'),
};

const RATERS = {
  tau: higher('Kendall correlation of a rater’s grades with made-up reference grades, over four aspects.'),
  rho: higher('Spearman correlation of a rater’s grades with made-up reference grades, over four aspects.'),
  ...Object.fromEntries(
    ['coherence', 'consistency', 'fluency', 'relevance'].flatMap((aspect) => [
      [`tau_${aspect}`, higher(`The part of tau that concerns ${aspect}.`)],
      [`rho_${aspect}`, higher(`The part of rho that concerns ${aspect}.`)],
    ]),
  ),
  tie_rate: neutral('How often a rater gave two summaries the same grade.'),
  pair_agreement: higher('How often a rater, shown two summaries, chose the better-graded one. Guessing gets half.'),
  n_pairs: neutral('Pairs of summaries behind pair_agreement.'),
  top1: higher('Whether a rater, asked for the best summary, named it.'),
  top1_chance: neutral('What guessing would get on top1.'),
};

const TRIAGE = {
  triage_cost: lower('Penalty points for a decision: five for missing a real problem, one for a needless alert.', {
    fails_above: 0,
  }),
  triage_cost_p3: lower('The penalty if a miss were worth three points.'),
  triage_cost_p10: lower('The penalty if a miss were worth ten points.'),
  false_alarm: lower('Harmless signals that were not waved through.'),
  false_dismiss: lower('Real problems that nobody was told about.'),
  escalated: lower('Signals that were sent to the person on call.'),
  deferred: lower('Signals that kept being put off until time ran out.'),
  no_decision: lower('Signals left without an answer, which counts as a mistake.'),
  model_correct: higher('Whether the model’s proposal was right, ahead of the safety rules.'),
  model_escalated: lower('Proposals to call a person, ahead of the safety rules.'),
  model_false_alarm: lower('Needless alerts proposed, ahead of the safety rules.'),
  model_false_dismiss: lower('Real problems that the model would have dropped without the safety rules.'),
  model_triage_cost: lower('The penalty that the proposal would have earned without the safety rules.'),
  n_probes: higher('Checks that the model ran before deciding.'),
  table_miss: lower('Whether the model wanted a check for which no result was recorded.'),
  key_match: higher('Whether the rewrite groups a signal under the same key as the code it replaces.'),
  class_match: higher('Whether the rewrite puts a signal in the same class as the code it replaces.'),
};

/** Cost, latency and token counts are left to Steelyard's built-in descriptions. */
export const DEMO_METRICS = { ...ANSWERS, ...SUMMARIES, ...JUDGES, ...ENTITIES, ...RETRIEVAL, ...RATERS, ...TRIAGE };
